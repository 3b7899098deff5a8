"""Chooses the tokens and contexts that fit a budget, and gives their probabilities."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from foresay.compiled.model import Model
from foresay.errors import ForesayError
from foresay.text.tokens import END, SENTENCE_ENDS, UNKNOWN, is_word_key
from foresay.transformer.layout import Layout
from foresay.views.summary import ngram_at

_CONTEXTS_PER_WORD = 8
_NEVER = 1e-30  # the probability of START, whose logarithm must be finite

Context = tuple[int, ...]  # the model's ids, oldest first


class Pruned:
    """The commonest tokens and contexts. A dropped token's probability goes to UNKNOWN."""

    def __init__(self, model: Model, parameters: int, words: int | None = None) -> None:
        self.model = model
        ranked, essential = _ranked_tokens(model)
        is_word = [is_word_key(model.keys[token]) for token in ranked]
        words_among = np.r_[0, np.cumsum(is_word)].tolist()  # the first n tokens
        places = _ranked_places(model)

        def cost(tokens: int) -> int:
            contexts = 1 if words else min(_CONTEXTS_PER_WORD * words_among[tokens], len(places))
            return Layout(tokens, contexts, model.order).parameters

        least = words_among.index(min(words or 1, words_among[-1]), essential)
        if cost(least) > parameters:
            raise ForesayError(
                f"{parameters:,} parameters are too few: "
                f"{words_among[least]:,} of this model's words need {cost(least):,}"
            )
        sizes = range(least, least + 1 if words else len(ranked) + 1)
        size = sizes[bisect_right(sizes, parameters, key=cost) - 1]
        room = bisect_right(
            range(1, len(places) + 1),
            parameters,
            key=lambda contexts: Layout(size, contexts, model.order).parameters,
        )

        self.tokens: list[int] = sorted(ranked[:size])  # the model's id for each exported one
        self.words: int = words_among[size]
        self.contexts = list(islice(self._within_vocabulary(places), room))
        self.layout = Layout(size, len(self.contexts), model.order)
        self.exported_id = np.full(len(model.keys), self.tokens.index(model.unknown))
        self.exported_id[self.tokens] = np.arange(size)
        self._shares = lru_cache(1024)(self._shares_of_run)

    def log_probabilities(self, context: Context) -> NDArray[np.float64]:
        chances = np.zeros(len(self.tokens))
        for run in self.model.general.runs(context):
            chances += run.weight * self._shares(run.order, run.start, run.end)
        return np.log(np.maximum(chances, _NEVER))

    def _shares_of_run(self, order: int, start: int, end: int) -> NDArray[np.float64]:
        level = self.model.general.levels[order]
        shares = np.diff(np.array(level.cumulative[start:end], np.float64), prepend=0)
        followers = self.exported_id[np.asarray(level.words[start:end])]
        return np.bincount(followers, shares, len(self.tokens)).astype(np.float64)

    def _within_vocabulary(self, places: NDArray[np.intp]) -> Iterator[Context]:
        known = set(self.tokens)
        for length, place in places:
            if known.issuperset(context := ngram_at(self.model, length, place)):
                yield context


def _ranked_tokens(model: Model) -> tuple[list[int], int]:
    """Those that shape a text, then the rest from the commonest; and how many come first."""
    essential = sorted({model.id_of(key) for key in (UNKNOWN, END, *SENTENCE_ENDS)})
    commonest = np.argsort(-np.array(model.general.levels[0].counts, np.int64), kind="stable")
    return list(dict.fromkeys(essential + commonest.tolist())), len(essential)


def _ranked_places(model: Model) -> NDArray[np.intp]:
    """The length and place of each n-gram that has followers, from the commonest.

    Ties go to the shorter, so a context always comes after its own endings.
    """
    rows = [np.zeros((0, 3), np.intp)]
    for length, level in enumerate(model.general.levels[:-1], 1):
        places = np.flatnonzero(np.diff(np.asarray(level.children)))
        rows.append(np.c_[np.asarray(level.counts)[places], np.full(len(places), length), places])
    table = np.concatenate(rows)
    return table[np.argsort(-table[:, 0], kind="stable"), 1:]
