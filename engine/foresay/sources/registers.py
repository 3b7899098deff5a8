"""Tells which of a model's kinds of writing (prompts, questions, commits) is being typed."""

from functools import lru_cache, partial
from math import exp, log
from typing import NamedTuple

from foresay.compiled.model import Model
from foresay.compiled.ngrams import Ngrams
from foresay.text.tokens import START

SPAN = 25  # the latest tokens, each judged after the one before it
_SHARPNESS = 0.7  # below 1, because the tokens are not independent witnesses
_NEGLIGIBLE = 0.25  # of the likeliest register; leaving these out saves time and costs nothing


class Style(NamedTuple):
    """How the latest tokens look to the model."""

    registers: list[tuple[Ngrams, float]]  # with their shares, likeliest first
    likeliest: str  # the first one's name, or ""
    surprise: float  # nats a known token
    advantage: float  # nats a token by which the likeliest register does better
    unknown: float  # the share of tokens outside the vocabulary


class Registers:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._fits = lru_cache(2048)(partial(_fit, model))

    def style_of(self, keys: list[str]) -> Style:
        """Bayes' rule on the latest of `keys`."""
        keys = [START, *keys][-SPAN:]
        fits = map(self._fits, keys, keys[1:])
        sums: list[float] = [*map(sum, zip(*fits, strict=True))]
        known, unknown, general, *scores = sums
        surprise, unknown = -general / (known or 1), unknown / (known + unknown or 1)
        if not scores:
            return Style([], "", surprise, 0.0, unknown)
        best, tables = max(scores), self._model.registers
        ranked = sorted(zip(scores, tables, strict=True), reverse=True)
        odds, total = [], 0.0
        for score, name in ranked:
            if (odd := exp(_SHARPNESS * (score - best))) > _NEGLIGIBLE:
                odds.append((tables[name], odd))
                total += odd
        shares = [(table, odd / total) for table, odd in odds]
        return Style(shares, ranked[0][1], surprise, (best - general) / (known or 1), unknown)


def _fit(model: Model, previous: str, key: str) -> list[float]:
    """Is `key` known, is it unknown, and its log probability in each table."""
    context, word = model.context([previous]), model.id_of(key)
    if word == model.unknown or key == START:
        return [0.0, float(word == model.unknown), 0.0, *[0.0] * len(model.registers)]
    # With the general model as a floor, no single token can rule a register out.
    floor = model.general.probability(context, word) + 1e-12
    fit = [1.0, 0.0, log(floor)]
    for table in model.registers.values():
        fit.append(log((floor + table.probability(context, word)) / 2))
    return fit
