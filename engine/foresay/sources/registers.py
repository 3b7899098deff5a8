"""Tells which of a model's kinds of writing (prompts, questions, commits) is being typed."""

from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from foresay.compiled.model import Model
from foresay.compiled.ngrams import Ngrams
from foresay.text.tokens import START

SPAN = 26  # the latest tokens that are judged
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
        self._fits = lru_cache(1024)(self._fit)

    def style_of(self, keys: list[str]) -> Style:
        """Bayes' rule on the latest of `keys`."""
        keys = [START, START, *keys][-SPAN:]
        fits = map(self._fits, keys, keys[1:], keys[2:])
        sums: list[float] = [*map(sum, zip(*fits, strict=True))]
        known, unknown, general, *scores = sums
        surprise, unknown = -general / (known or 1), unknown / (known + unknown or 1)
        if not scores:
            return Style([], "", surprise, 0.0, unknown)
        tables = self._model.registers
        ranked = sorted(zip(scores, tables, strict=True), reverse=True)
        best, likeliest = ranked[0]
        odds = [(tables[name], exp(_SHARPNESS * (score - best))) for score, name in ranked]
        total = sum(odd for _, odd in odds if odd > _NEGLIGIBLE)
        shares = [(table, odd / total) for table, odd in odds if odd > _NEGLIGIBLE]
        return Style(shares, likeliest, surprise, (best - general) / (known or 1), unknown)

    def _fit(self, *keys: str) -> list[float]:
        """Is the last key known, is it unknown, and its log probability in each table."""
        model = self._model
        context, word = model.context(keys[:-1]), model.id_of(keys[-1])
        if word == model.unknown or keys[-1] == START:
            return [0, word == model.unknown, 0, *(0 for _ in model.registers)]
        # With the general model as a floor, no single token can rule a register out.
        floor = model.general.probability(context, word) + 1e-12
        special = (table.probability(context, word) for table in model.registers.values())
        return [1, 0, log(floor), *(log((floor + chance) / 2) for chance in special)]
