"""What a part reports: rows of figures, some of which have a target."""

from collections.abc import Sequence
from statistics import median
from typing import Literal, NamedTuple

Unit = Literal["seconds", "bytes", "bytes/s", "ratio", "share"]


class Figure(NamedTuple):
    name: str
    value: float
    unit: Unit
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool | None:
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least


class Row(NamedTuple):
    what: str
    input: str
    figures: Sequence[Figure] = ()
    needs: str = ""  # what is missing, when nothing could be measured

    @property
    def result(self) -> str:
        if self.needs:
            return "not measured"
        verdicts = [figure.is_met for figure in self.figures if figure.is_met is not None]
        if not verdicts:
            return ""
        return "met" if all(verdicts) else "missed"


def typical(times: Sequence[float], at_most: float | None = None) -> Figure:
    return Figure("median" if len(times) > 1 else "time", median(times), "seconds", at_most)


def p99(times: Sequence[float], at_most: float | None = None) -> Figure:
    return Figure("p99", sorted(times)[len(times) * 99 // 100], "seconds", at_most)


def latency(times: Sequence[float]) -> list[Figure]:
    return [typical(times), p99(times)]


def ratio(times: Sequence[float], base: Sequence[float], at_most: float | None = None) -> Figure:
    return Figure("ratio", median(times) / median(base), "ratio", at_most)
