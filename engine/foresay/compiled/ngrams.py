"""One smoothed n-gram model, as a trie in flat arrays that is queried in place."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

WHOLE = 2**32 - 1  # probability 1, in the file's fixed point


class Level(NamedTuple):
    """Every n-gram of one length, sorted, so that those with one context are a run."""

    words: memoryview  # the id of the last token
    cumulative: memoryview  # discounted probability, summed along the run
    counts: memoryview  # times seen
    children: memoryview  # where its own run begins in the next level


class Run(NamedTuple):
    """The tokens seen after one context."""

    order: int  # tokens of context
    level: Level
    start: int
    end: int
    seen: int  # times the context was seen
    weight: float  # turns a difference of `cumulative` into probability

    def probability(self, word: int) -> float:
        """What this run adds to the probability of `word`."""
        _, (words, cumulative, _, _), start, end, _, weight = self
        at = bisect_left(words, word, start, end)
        if at == end or words[at] != word:
            return 0.0
        return weight * (cumulative[at] - (cumulative[at - 1] if at > start else 0))

    def unknown(self) -> float:
        """What it adds to the unknown word, whose id is 0."""
        words, cumulative, _, _ = self.level
        return 0.0 if words[self.start] else self.weight * cumulative[self.start]


class Ngrams(NamedTuple):
    levels: list[Level]
    tokens: int

    def runs(self, context: Sequence[int]) -> list[Run]:
        """The run of each known ending of `context`, longest first. Their masses sum to 1."""
        runs, left = [], 1 / WHOLE
        levels = self.levels
        for order in range(len(context), 0, -1):
            node = context[-order]
            for depth in range(1, order):
                children, words = levels[depth - 1].children, levels[depth].words
                word, end = context[depth - order], children[node + 1]
                node = bisect_left(words, word, children[node], end)
                if node == end or words[node] != word:
                    break
            else:
                parent, level = levels[order - 1], levels[order]
                start, end = parent.children[node], parent.children[node + 1]
                if start < end:
                    runs.append(Run(order, level, start, end, parent.counts[node], left))
                    left *= 1 - level.cumulative[end - 1] / WHOLE
        runs.append(Run(0, levels[0], 0, len(levels[0].words), self.tokens, left))
        return runs

    def probability(self, context: Sequence[int], word: int) -> float:
        return sum(run.probability(word) for run in self.runs(context))
