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
from operator import and_, getitem, lshift
from pathlib import Path

from foresay.compiled import container

FORMAT = 1
JUDGED_FROM = 0.25  # a step less probable than this is seldom shown, and not worth the time
SHIPPED = container.ARTIFACTS / "gate.safetensors"


class Gate:
    def __init__(self, path: Path) -> None:
        description, arrays = container.read(path, FORMAT)
        self.facts: list[str] = description["facts"]
        self.mixture_weights: list[float] = description["mixture_weights"]
        self._edges: list[list[float]] = description["edges"]
        self._bias: float = description["bias"]
        self._unit: float = description["unit"]
        width = description["mask_bytes"]
        self._masks = [_integers(arrays[name], width) for name in self.facts]
        self._digits = _integers(arrays["weight_digits"], width)

    def chance(self, facts: Sequence[float]) -> float:
        bins = map(bisect_left, self._edges, facts)
        holding: int = reduce(and_, map(getitem, self._masks, bins))
        ones = [(holding & digit).bit_count() for digit in self._digits]
        weight: int = sum(map(lshift, ones, range(len(ones))))
        return 1 / (1 + exp(-starting_log_odds(facts[0]) - self._bias - self._unit * weight))


def starting_log_odds(probability: float) -> float:
    """What the rules add to: the first fact, the mixture's own probability, toned down."""
    probability = min(max(probability, 0.02), 0.995)
    return 0.7 * log(probability / (1 - probability))


@cache
def shipped_gate() -> Gate:
    return Gate(SHIPPED)


def _integers(packed: memoryview, width: int) -> list[int]:
    data = zlib.decompress(packed)
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
