"""A trial is an iterator of times in seconds, each measured when it is asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from time import perf_counter
from typing import TypeVar

Trial = Iterator[float]
_T = TypeVar("_T")
_TURNS = 60


def timed(action: Callable[..., object], *arguments: object) -> float:
    started = perf_counter()
    action(*arguments)
    return perf_counter() - started


def each_timed(action: Callable[[_T], object], arguments: Iterable[_T]) -> Trial:
    return (timed(action, argument) for argument in arguments)


def take(trial: Trial, count: int) -> list[float]:
    return list(islice(trial, count))


def in_turns(trials: Mapping[_T, Trial], count: int) -> dict[_T, list[float]]:
    """`count` times from each trial. They take turns, so that a busy machine slows all alike."""
    times: dict[_T, list[float]] = {name: [] for name in trials}
    stretch = max(1, count // _TURNS)
    for done in range(0, count, stretch):
        for name, trial in trials.items():
            times[name] += take(trial, min(stretch, count - done))
    return times
