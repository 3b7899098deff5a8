"""Fits the gate's rules to steps whose outcome is known, and packs them as bit masks."""

import zlib
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foresay.compiled import container
from foresay.ghost import gate

SETTINGS = {
    "objective": "binary",
    "num_leaves": 32,
    "learning_rate": 0.15,
    "extra_trees": True,  # splits drawn by a fixed seed carry over better to other people
    "max_bin": 31,
    "min_data_in_leaf": 200,
    "lambda_l2": 100,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
_WEIGHT_DIGITS = 10

Box = dict[int, tuple[float, float]]  # for each fact that it tests: low < value <= high
Rule = tuple[Box, float]
PackedRules = tuple[dict[str, Any], bytes]  # what `gate.Rules` is made from


def fit_rules(outcomes: NDArray[np.float32], trees: int) -> list[list[Rule]]:
    """The leaves of a sequence of small regression trees. In each tree, exactly one holds."""
    import lightgbm

    facts, right = outcomes[:, :-1].copy(), outcomes[:, -1].copy()
    start = [*map(gate.starting_log_odds, facts[:, 0].tolist())]
    booster = lightgbm.train(SETTINGS, lightgbm.Dataset(facts, right, init_score=start), trees)
    return [list(_leaves(tree["tree_structure"], {})) for tree in booster.dump_model()["tree_info"]]


def _leaves(node: dict[str, Any], box: Box) -> Iterator[Rule]:
    if "leaf_value" in node:
        yield box, node["leaf_value"]
        return
    fact, edge = node["split_feature"], float(f"{node['threshold']:.6g}")
    low, high = box.get(fact, (-inf, inf))
    yield from _leaves(node["left_child"], box | {fact: (low, min(high, edge))})
    yield from _leaves(node["right_child"], box | {fact: (max(low, edge), high)})


def pack_rules(names: Sequence[str], trees: list[list[Rule]]) -> PackedRules:
    # Moving each tree's least weight into the bias leaves small unsigned weights.
    floors = [min(weight for _, weight in tree) for tree in trees]
    boxes = [box for tree in trees for box, _ in tree]
    weights = np.array(
        [weight - floor for tree, floor in zip(trees, floors, strict=True) for _, weight in tree]
    )
    unit = float(weights.max()) / (2**_WEIGHT_DIGITS - 1) or 1.0
    edges, masks = [], []
    for fact in range(len(names)):
        low, high = np.array([box.get(fact, (-inf, inf)) for box in boxes]).T
        edges.append(sorted({*low.tolist(), *high.tolist()} - {-inf, inf}))
        tops = np.array([*edges[-1], inf])[:, None]
        masks.append((low < tops) & (tops <= high))
    digits = np.rint(weights / unit).astype(int) >> np.arange(_WEIGHT_DIGITS)[::-1, None] & 1
    bits = np.packbits(np.concatenate([*masks, digits > 0]), axis=1, bitorder="little")
    description = {
        "facts": list(names),
        "edges": edges,
        "bias": sum(floors),
        "unit": unit,
        "mask_bytes": bits.shape[1],
    }
    return description, zlib.compress(bits.tobytes())


def write_gate(
    path: Path, token: PackedRules, space: PackedRules, mixture_weights: Sequence[float]
) -> None:
    description = {"token": token[0], "space": space[0], "mixture_weights": list(mixture_weights)}
    arrays = {
        "token": np.frombuffer(token[1], np.uint8),
        "space": np.frombuffer(space[1], np.uint8),
    }
    container.write(path, gate.FORMAT, description, arrays)
