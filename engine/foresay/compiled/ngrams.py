"""One smoothed n-gram model, as a trie in flat arrays that is queried in place."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

WHOLE = 2**32 - 1  # probability 1, in the file's fixed point


class Level:
    """Every n-gram of one length, sorted, so that those with one context are a run."""

    __slots__ = ("children", "counts", "cumulative", "words")

    def __init__(self, arrays: dict[str, memoryview], name: str) -> None:
        self.words = arrays[f"{name}.words"]  # the id of the last token
        self.cumulative = arrays[f"{name}.cumulative"]  # discounted probability, summed in a run
        self.counts = arrays[f"{name}.counts"]  # times seen
        self.children = arrays[f"{name}.children"]  # where its own run begins in the next level


class Run(NamedTuple):
    """The tokens seen after one context."""

    order: int  # tokens of context
    level: Level
    start: int
    end: int
    seen: int  # times the context was seen
    weight: float  # turns a difference of `cumulative` into probability


Span = tuple[int, Level, int, int, int]  # a Run without its weight, and cheaper to make


class Ngrams(NamedTuple):
    levels: list[Level]
    tokens: int

    def spans(self, context: Sequence[int]) -> list[Span]:
        """Where the followers of each known ending of `context` stand, shortest ending first."""
        levels = self.levels
        spans = [(0, levels[0], 0, len(levels[0].words), self.tokens)]
        for order in range(1, len(context) + 1):
            node, parent = context[-order], levels[0]
            for depth in range(1, order):
                children, parent = parent.children, levels[depth]
                word, end = context[depth - order], children[node + 1]
                node = bisect_left(parent.words, word, children[node], end)
                if node == end or parent.words[node] != word:
                    return spans  # an n-gram is kept only if its ending is
            start, end = parent.children[node], parent.children[node + 1]
            if start == end:
                break
            spans.append((order, levels[order], start, end, parent.counts[node]))
        return spans

    def runs(self, context: Sequence[int]) -> list[Run]:
        """The run of each known ending of `context`, longest first. Their masses sum to 1."""
        runs, left = [], 1 / WHOLE
        for order, level, start, end, seen in reversed(self.spans(context)):
            runs.append(Run(order, level, start, end, seen, left))
            left *= 1 - level.cumulative[end - 1] / WHOLE
        return runs

    def probability(self, context: Sequence[int], word: int) -> float:
        chance = 0.0
        for order, level, start, end, _ in self.spans(context):
            words, cumulative = level.words, level.cumulative
            chance *= 1 - cumulative[end - 1] / WHOLE
            at = bisect_left(words, word, start, end) if order else word
            if at < end and words[at] == word:
                chance += cumulative[at] - (cumulative[at - 1] if at > start else 0)
        return chance / WHOLE
