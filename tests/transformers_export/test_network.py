"""The exported network, run by transformers, against the n-gram model that it came from."""

import random

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, LlamaForCausalLM, pipeline

from foresay.text.tokens import START, key_of, tokenize
from foresay.transformer.pruning import Pruned
from foresay.transformer.weights import LONGEST_INPUT

TOLERANCE = 1e-4  # nats


class Reference:
    """Asks the engine, token by token, what follows the longest context that was kept."""

    def __init__(self, model, budget):
        pruned = Pruned(model, budget)
        self.model, self.tokens, self.contexts = model, pruned.tokens, set(pruned.contexts)
        self.id_of = {model.keys[token]: at for at, token in enumerate(self.tokens)}
        self.predicted = [at for key, at in self.id_of.items() if key != START]
        self.lengths_met = set()

    def ids(self, text):
        return [self.id_of.get(key, 0) for key in (START, *map(key_of, tokenize(text)))]

    def after(self, ids):
        context = tuple(self.model.context([self.model.keys[self.tokens[at]] for at in ids]))
        while context and context not in self.contexts:
            context = context[1:]
        self.lengths_met.add(len(context))
        chances = [self.model.general.probability(context, token) for token in self.tokens]
        chances[0] = 1 - sum(chances[1:])
        return np.log(np.array(chances)[self.predicted])

    def error(self, ids, logits):
        found = torch.log_softmax(logits, -1).numpy()[self.predicted]
        return np.abs(found - self.after(ids)).max()

    def worst_error(self, network, ids, first=0):
        with torch.no_grad():
            logits = network(torch.tensor([ids])).logits[0]
        return max(self.error(ids[: at + 1], logits[at]) for at in range(first, len(ids)))


@pytest.fixture(scope="module")
def reference(model, budget):
    return Reference(model, budget)


@pytest.fixture(scope="module")
def network(exported):
    return AutoModelForCausalLM.from_pretrained(exported[0])


def test_it_is_a_plain_llama_that_fills_its_budget(exported, budget):
    folder, sizes = exported
    network, loading = AutoModelForCausalLM.from_pretrained(folder, output_loading_info=True)
    assert type(network) is LlamaForCausalLM
    assert not any(loading.values())
    assert 0.99 * budget < network.num_parameters() == sizes["parameters"] <= budget


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
def test_log_probabilities_match_on_prose(exported, reference, prose, attention):
    network = AutoModelForCausalLM.from_pretrained(exported[0], attn_implementation=attention)
    texts = [reference.ids(text) for text in random.Random(1).sample(prose, 40)]
    worst = max(reference.worst_error(network, ids) for ids in texts)
    print(f"{sum(map(len, texts))} positions, worst error {worst:.1e}")
    assert worst < TOLERANCE


def test_log_probabilities_match_in_contexts_of_each_length(network, reference):
    chance, ids = random.Random(2), reference.ids("")
    for length in range(1, reference.model.order):
        contexts = sorted(context for context in reference.contexts if len(context) == length)
        for context in chance.choices(contexts, k=40):
            ids += [reference.id_of[reference.model.keys[token]] for token in context]
    worst = reference.worst_error(network, ids)
    print(f"{len(ids)} positions, worst error {worst:.1e}")
    assert worst < TOLERANCE
    assert reference.lengths_met >= {*range(1, reference.model.order)}


def test_the_heads_still_find_their_tokens_at_the_longest_input(network, reference, prose):
    ids = reference.ids("\n".join(prose))[:LONGEST_INPUT]
    assert len(ids) == LONGEST_INPUT
    worst = reference.worst_error(network, ids, first=LONGEST_INPUT - 100)
    print(f"100 positions, worst error {worst:.1e}")
    assert worst < TOLERANCE


def test_generating_from_a_padded_batch_with_the_cache_matches(exported, reference):
    generator = pipeline("text-generation", model=str(exported[0]))
    prompts = ["can", "what is the best way to"]
    batch = generator.tokenizer(prompts, padding=True, return_tensors="pt").to(generator.device)
    output = generator.model.generate(
        **batch, max_new_tokens=4, output_logits=True, return_dict_in_generate=True
    )
    for row, prompt in enumerate(prompts):
        ids, new = reference.ids(prompt), output.sequences[row, batch.input_ids.shape[1] :]
        for logits, token in zip(output.logits, new.tolist(), strict=True):
            assert reference.error(ids, logits[row].cpu()) < TOLERANCE
            ids.append(token)


@pytest.mark.parametrize("order", [1, 2, 3, 8])
def test_a_small_model_of_any_order_is_exported_whole(export_of, order):
    text = "one two three four five six seven eight nine. zero two three four five six seven ten."
    model, folder = export_of(text, order)
    reference = Reference(model, 10**6)
    network = AutoModelForCausalLM.from_pretrained(folder)
    assert reference.worst_error(network, reference.ids(text)) < TOLERANCE
    assert max(reference.lengths_met) == order - 1


def test_the_pipeline_continues_a_prompt_readably(export_of):
    _, folder = export_of("So I parse the JSON (twice), then stop.\nSo.\n\n" * 5)
    generate = pipeline("text-generation", model=str(folder))
    [answer] = generate("So I", do_sample=False, max_new_tokens=20)
    assert answer["generated_text"] == "So I parse the JSON (twice), then stop.\n"
