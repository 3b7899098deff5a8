"""Tells which of a model's kinds of writing (prompts, questions, commits) is being typed."""

from functools import lru_cache
from math import exp, log

from foresay.model import Model
from foresay.ngrams import Ngrams
from foresay.tokens import START

SPAN = 26  # the latest tokens that are judged
_SHARPNESS = 0.7  # below 1, because the tokens are not independent witnesses
_NEGLIGIBLE = 0.25  # of the likeliest register; leaving these out saves time and costs nothing


class Registers:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._tables = list(model.registers.values())
        self._fits = lru_cache(4096)(self._fit)

    def shares(self, keys: list[str]) -> list[tuple[Ngrams, float]]:
        """Bayes' rule on the latest of `keys`, likeliest first."""
        if not self._tables:
            return []
        keys = [START, START, *keys][-SPAN:]
        scores = list(map(sum, zip(*map(self._fits, keys, keys[1:], keys[2:]), strict=True)))
        best = max(scores)
        odds = [exp(_SHARPNESS * (score - best)) for score in scores]
        likely = [pair for pair in zip(self._tables, odds, strict=True) if pair[1] > _NEGLIGIBLE]
        total = sum(odd for _, odd in likely)
        return sorted(((table, odd / total) for table, odd in likely), key=lambda pair: -pair[1])

    def _fit(self, *keys: str) -> list[float]:
        """How well each register foresaw the last of `keys`, which no single token can settle."""
        model = self._model
        context, word = model.context(keys[:-1]), model.id_of(keys[-1])
        if word == model.unknown:
            return [0.0] * len(self._tables)
        floor = model.general.probability(context, word) + 1e-12
        return [log(floor + table.probability(context, word)) for table in self._tables]
