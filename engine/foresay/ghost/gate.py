"""Turns the facts about a step into the chance that it is right.

The gate is a sum of rules, each a box in the space of facts with a weight in log-odds. Every rule
is one bit of a long integer: a fact's value picks the mask of rules that allow it, the masks are
ANDed, and the weights of what is left are summed a binary digit at a time. No Python loop runs
over the rules, so thousands cost a few microseconds.
"""

import zlib
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, reduce
from math import exp, log
from operator import and_, getitem
from pathlib import Path
from typing import Any

from foresay.compiled import container

FORMAT = 1
JUDGED_FROM = 0.25  # a less probable step is seldom shown, and keeps its probability as its chance
SHIPPED = container.ARTIFACTS / "gate.safetensors"


class Gate:
    """A space has rules of its own: fewer facts bear on it, and most ghosts have to judge one."""

    def __init__(self, path: Path) -> None:
        description, arrays = container.read(path, FORMAT)
        self.mixture_weights: list[float] = description["mixture_weights"]
        self.for_token = Rules(description["token"], arrays["token"])
        self.for_space = Rules(description["space"], arrays["space"])


class Rules:
    def __init__(self, description: dict[str, Any], packed: bytes | memoryview) -> None:
        """`packed` holds a mask for each bin of each fact, then the weights' digits, high first."""
        self.facts: list[str] = description["facts"]
        self._edges: list[list[float]] = description["edges"]
        self._bias: float = description["bias"]
        self._unit: float = description["unit"]
        data, width = zlib.decompress(packed), description["mask_bytes"]
        masks = (
            int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)
        )
        self._masks = [[next(masks) for _ in range(len(edges) + 1)] for edges in self._edges]
        self._digits = list(masks)

    def chance(self, facts: Sequence[float]) -> float:
        bins = map(bisect_left, self._edges, facts)
        holding: int = reduce(and_, map(getitem, self._masks, bins))
        weight = 0
        for digit in self._digits:
            weight = 2 * weight + (holding & digit).bit_count()
        return 1 / (1 + exp(-starting_log_odds(facts[0]) - self._bias - self._unit * weight))


def starting_log_odds(probability: float) -> float:
    """What the rules add to: the first fact, the mixture's own probability, toned down."""
    probability = 0.02 if probability < 0.02 else 0.995 if probability > 0.995 else probability
    return 0.7 * log(probability / (1 - probability))


@cache
def shipped_gate() -> Gate:
    return Gate(SHIPPED)
