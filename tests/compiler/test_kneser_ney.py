"""The compiled probabilities, against a slow model written straight from the equations."""

import random
from collections import Counter

import pytest

from foresay.text.tokens import END, START, UNKNOWN, key_of, tokenize


def invented_texts(seed, count=400):
    chance = random.Random(seed)
    words = [a + b for a in "bcdfghjk" for b in ("a", "e", "i", "o", "u", "ay", "ee", "oo")]
    odds = [1 / rank**1.6 for rank in range(1, len(words) + 1)]
    return [" ".join(chance.choices(words, odds, k=chance.randint(1, 9))) for _ in range(count)]


class Textbook:
    def __init__(self, texts, order):
        self.counts = Counter()
        seen = Counter()
        for text in texts:
            keys = (START, *map(key_of, tokenize(text)), END)
            for end in range(2, len(keys) + 1):
                seen.update(keys[end - n : end] for n in range(1, min(order, end) + 1))
        for gram, count in seen.items():
            if len(gram) == order or gram[0] == START:
                self.counts[gram] = count
            if len(gram) > 1:
                self.counts[gram[1:]] += 1
        self.discounts = {n: self.estimate(n) for n in range(1, order + 1)}

    def estimate(self, length):
        n = Counter(count for gram, count in self.counts.items() if len(gram) == length)
        if not all(n[k] for k in (1, 2, 3, 4)):
            return [0, 0.5, 1, 1.5]
        y = n[1] / (n[1] + 2 * n[2])
        found = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        return [0, *found] if min(found) > 0 else [0, 0.5, 1, 1.5]

    def distribution(self, context):
        shorter = self.distribution(context[1:]) if context else Counter({UNKNOWN: 1})
        after = {gram[-1]: count for gram, count in self.counts.items() if gram[:-1] == context}
        if not after:
            return shorter
        total, discounts = sum(after.values()), self.discounts[len(context) + 1]
        freed = sum(discounts[min(count, 3)] for count in after.values()) / total
        mixed = Counter({key: freed * chance for key, chance in shorter.items()})
        for key, count in after.items():
            mixed[key] += (count - discounts[min(count, 3)]) / total
        return mixed


def contexts(order):
    for text in invented_texts(1, 12) + invented_texts(2, 12):
        keys = (START, *map(key_of, tokenize(text)))
        for end in range(1, len(keys) + 1):
            yield keys[max(end - order + 1, 0) : end] if order > 1 else ()


def chances(model, ngrams, context):
    ids = model.context(context)
    return [ngrams.probability(ids, word) for word in range(len(model.keys))]


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_probabilities_are_the_textbooks(source, compiled, order):
    model = compiled(source(invented_texts(1)), order=order)
    textbook = Textbook(invented_texts(1), order)
    assert order < 3 or textbook.discounts[3] != [0, 0.5, 1, 1.5]
    for context in contexts(order):
        expected = textbook.distribution(context)
        found = chances(model, model.general, context)
        assert found == pytest.approx([expected[key] for key in model.keys], abs=1e-7)


def test_probabilities_sum_to_one_when_weighted_cut_and_pruned(source, compiled):
    writers = [(str(i % 5), text) for i, text in enumerate(invented_texts(3))]
    model = compiled(
        source(invented_texts(1), weight=0.5),
        source(writers, weight=7, group="person", private=True, register="ours"),
        vocabulary=20,
        min_count=(2, 2, 3),
        min_weight=(1, 4),
    )
    assert len(model.keys) == 20 + 3
    for ngrams in (model.general, model.registers["ours"]):
        for context in contexts(5):
            assert sum(chances(model, ngrams, context)) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize(("weight", "winner"), [(5, " left"), (0.2, " right")])
def test_the_heavier_source_wins(source, compiled, weight, winner):
    model = compiled(source(["turn left"] * 3, weight=weight), source(["turn right"] * 3))
    found = chances(model, model.general, [START, " turn"])
    assert model.keys[found.index(max(found))] == winner
