"""Holds out part of a recipe's texts, and draws from them the sessions that a sweep types."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from foresay.compiler import Recipe, Source
from foresay.compiler.corpus import chosen_texts
from foresay.errors import ForesayError
from foresay.measuring.folds import Folds
from foresay.measuring.sessions import Session
from foresay.text.reading import Text, read_texts

_FOLD = 0  # the first to be filled, so it is never empty
_SHORTEST_SESSION = 4_000  # characters; less, and a writer's history would count for nothing


class Split:
    def __init__(self, recipe: Recipe, scored: Sequence[int] = ()) -> None:
        """`scored` numbers the sources to type from; by default those in JSON Lines, if any."""
        self._scored = [recipe.sources[at] for at in dict.fromkeys(scored)]
        self._scored = self._scored or [*filter(_has_records, recipe.sources)] or [*recipe.sources]
        self._paths = {source.path for source in self._scored}
        self._folds = Folds(recipe.sources)
        if not any(any(chosen_texts(source, self.keeps)) for source in recipe.sources):
            raise ForesayError("too little text, or too few writers, to hold any out")

    def keeps(self, source: Source, text: Text) -> bool:
        """Whether `text` is on the side that is compiled."""
        if source.path in self._paths and not text.record:
            # Folds hold out only records, so a scored paragraph stands as one.
            text = text._replace(record={source.field: text.text})
        return self._folds.of(source, text) != _FOLD

    def sessions(self, characters: int, warm: bool) -> list[Session]:
        """At most `characters` from each scored source."""
        drawn = [s for source in self._scored for s in self._draw(source, characters, warm)]
        if not drawn:
            names = ", ".join(source.name for source in self._scored)
            raise ForesayError(f"too little text in {names} to hold any out")
        return drawn

    def _draw(self, source: Source, characters: int, warm: bool) -> Iterator[Session]:
        writers: defaultdict[str, list[str]] = defaultdict(list)
        for writer, text in chosen_texts(source, lambda *held: not self.keeps(*held)):
            writers[writer].append(text)
        by_size = sorted(writers.values(), key=lambda texts: -sum(map(len, texts)))
        chosen = by_size[: max(characters // _SHORTEST_SESSION, 1)]
        for texts in chosen:
            if not source.group:  # the top of a sorted file is no fair sample
                texts.sort(key=lambda text: zlib.crc32(text.encode()))
            yield Session(
                [*_opening(texts, characters // len(chosen))], warm and bool(source.group)
            )


def _has_records(source: Source) -> bool:
    first = next(read_texts(source.path, source.field), None)
    return bool(first and first.record)


def _opening(texts: Sequence[str], characters: int) -> Iterator[str]:
    for text in texts:
        if characters <= 0:
            return
        yield text[:characters]
        characters -= len(text)
