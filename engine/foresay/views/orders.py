"""A model's plain counts: what followed the context, at each length of context."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from foresay.compiled.ngrams import Run
from foresay.ghost.writer import GhostWriter
from foresay.text.tokens import LAST_CHARACTER
from foresay.views.quoting import quoted_context
from foresay.views.slot import Slot


class Counted(NamedTuple):
    text: str
    seen: int  # times, after the context
    share: float  # of the context's total


class Order(NamedTuple):
    order: int  # the length of the n-grams: 2 is word pairs
    context: str
    total: int  # times the context was seen
    words: list[Counted]  # commonest first, ties in alphabetical order

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"words": [word._asdict() for word in self.words]}


def by_order(writer: GhostWriter, before: str, k: int = 3) -> list[Order]:
    """The `k` commonest words at the cursor for each context the model has, longest first."""
    if (slot := Slot.at(before, writer)) is None:
        return []
    model, draft = writer.model, writer.draft
    with model.damage_named:
        return [
            Order(
                run.order + 1,
                quoted_context(draft, run.order, writer.veto, model),
                run.seen,
                list(islice(_commonest(run, slot), k)),
            )
            for run in model.general.runs(model.context(draft.keys))
        ]


def _commonest(run: Run, slot: Slot) -> Iterator[Counted]:
    keys, words, counts = slot.evidence.model.keys, run.level.words, run.level.counts
    low, high = (
        bisect_left(words, bisect_left(keys, key), run.start, run.end)
        for key in (slot.prefix, slot.prefix + LAST_CHARACTER)
    )
    commonest = sorted(range(low, high), key=counts.__getitem__, reverse=True)
    for word, seen in slot.offered((keys[words[at]], counts[at]) for at in commonest):
        yield Counted(word, seen, seen / run.seen)
