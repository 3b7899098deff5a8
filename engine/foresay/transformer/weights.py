"""Every weight of the network, from a closed-form rule. Nothing is trained."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from foresay.text.tokens import SENTENCE_ENDS, START
from foresay.transformer.layout import HEAD_SIZE, Layout
from foresay.transformer.pruning import Pruned

LONGEST_INPUT = 4096  # tokens
_ROPE_BASE = 100.0
# RMSNorm divides by sqrt(mean(x²) + epsilon). The stream is stored so small that in float32 the
# mean vanishes beside an epsilon of 1, and each norm's weight scales it back up exactly.
_EPSILON = 1.0
_SMALL = 2.0**-24
_FOCUS = 32.0  # every wrong position's score is more than this below the right one's
_SWITCH = 32.0  # in float32, silu(32) is 32 and silu(-32) is as good as 0

Matrix = NDArray[np.float32]


def llama_config(layout: Layout) -> dict[str, Any]:
    return {
        "architectures": ["LlamaForCausalLM"],
        "model_type": "llama",
        "dtype": "float32",
        "vocab_size": layout.tokens,
        "hidden_size": layout.width,
        "intermediate_size": layout.neurons,
        "num_hidden_layers": 1,
        "num_attention_heads": layout.heads,
        "num_key_value_heads": layout.heads,
        "head_dim": HEAD_SIZE,
        "hidden_act": "silu",
        "max_position_embeddings": LONGEST_INPUT,
        "rope_theta": _ROPE_BASE,
        "rms_norm_eps": _EPSILON,
        "tie_word_embeddings": False,
    }


def llama_weights(pruned: Pruned) -> dict[str, Matrix]:
    layout = pruned.layout
    # A token's code is its id in binary, as ±1. Two different codes agree by at most `bits` - 2.
    codes = 2 * (np.arange(layout.tokens)[:, None] >> np.arange(layout.bits) & 1) - 1
    norm = np.full(layout.width, 1 / _SMALL, np.float32)
    layer = {
        "input_layernorm": norm,
        "post_attention_layernorm": norm,
        **{f"self_attn.{name}_proj": matrix for name, matrix in _attention(layout).items()},
        **{f"mlp.{name}_proj": matrix for name, matrix in _mlp(pruned, codes).items()},
    }
    return {
        "model.embed_tokens.weight": _embedding(pruned, codes),
        **{f"model.layers.0.{name}.weight": matrix for name, matrix in layer.items()},
        "model.norm.weight": norm,
        "lm_head.weight": _output(pruned),
    }


def _embedding(pruned: Pruned, codes: NDArray[np.intp]) -> Matrix:
    """Each sentence starts afresh, so the tokens that end one take the code of START."""
    layout, model = pruned.layout, pruned.model
    start = pruned.exported_id[model.id_of(START)]
    ends = np.array([model.keys[token] in SENTENCE_ENDS for token in pruned.tokens])
    embedding = np.zeros((layout.tokens, layout.width), np.float32)
    embedding[:, layout.constant] = _SMALL
    embedding[:, layout.slot(0)] = _SMALL * np.where(ends[:, None], codes[start], codes)
    return embedding


def _attention(layout: Layout) -> dict[str, Matrix]:
    """Head h scores the token d places back by the sum of cos(frequency × (d - h - 1)).

    Where a text is too short to have that place, the head copies START, which no context
    has anywhere but first.
    """
    frequencies = _ROPE_BASE ** -np.arange(0, 1, 2 / HEAD_SIZE)
    query, key, value = np.zeros((3, layout.heads, HEAD_SIZE, layout.width), np.float32)
    output = np.zeros((layout.width, layout.heads, HEAD_SIZE), np.float32)
    for head in range(layout.heads):
        phases = frequencies * (head + 1)
        query[head, :, layout.constant] = np.r_[np.cos(phases), -np.sin(phases)]
        key[head, : HEAD_SIZE // 2, layout.constant] = _FOCUS * np.sqrt(HEAD_SIZE)
        value[head, : layout.bits, layout.slot(0)] = np.eye(layout.bits)
        output[layout.slot(head + 1), head, : layout.bits] = _SMALL * np.eye(layout.bits)
    return {
        "q": query.reshape(-1, layout.width),
        "k": key.reshape(-1, layout.width),
        "v": value.reshape(-1, layout.width),
        "o": output.reshape(layout.width, -1),
    }


def _mlp(pruned: Pruned, codes: NDArray[np.intp]) -> dict[str, Matrix]:
    """A context's neuron gives 1 if every bit of its tokens agrees with the slots, and else 0."""
    layout = pruned.layout
    gate, up = np.zeros((2, layout.neurons, layout.width), np.float32)
    down = np.zeros((layout.width, layout.neurons), np.float32)
    up[:, layout.constant] = 1 / _SWITCH
    for neuron, context in enumerate(pruned.contexts):
        for back, token in enumerate(reversed(context)):
            gate[neuron, layout.slot(back)] = _SWITCH * codes[pruned.exported_id[token]]
        gate[neuron, layout.constant] = _SWITCH * (1 - len(context) * layout.bits)
        # The neurons of a context's endings fire with it, so the sum telescopes.
        gain = pruned.log_probabilities(context) - pruned.log_probabilities(context[1:])
        down[: layout.tokens, neuron] = _SMALL * gain
    return {"gate": gate, "up": up, "down": down}


def _output(pruned: Pruned) -> Matrix:
    """The logits that the neurons summed, plus the log-probabilities with no context."""
    output = np.eye(pruned.layout.tokens, pruned.layout.width, dtype=np.float32)
    output[:, pruned.layout.constant] = pruned.log_probabilities(())
    return output
