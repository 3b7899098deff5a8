"""What this person has written. Recent text is seen twice, and so counts for more."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from foresay.sources.archive import Archive
from foresay.sources.contexts import contexts_of
from foresay.sources.indexed import IndexedWriting
from foresay.sources.phrases import Phrases
from foresay.text.tokens import START

INDEXED_CHARACTERS = 60_000  # older text goes to the archive; indexing more saves no more keys
_LATEST_TOKENS = 250
_HABIT_TOKENS = 500

_Text = TypeVar("_Text")


def newest(
    newest_first: Iterable[_Text], characters: int, length: Callable[[_Text], int]
) -> list[_Text]:
    """Just enough texts to hold so many characters, oldest first."""
    taken = []
    for text in newest_first:
        taken.append(text)
        if (characters := characters - length(text)) <= 0:
            break
    return taken[::-1]


def split_recent(texts: Sequence[str]) -> tuple[Sequence[str], list[str]]:
    """The texts for the archive, and those to be indexed."""
    recent = newest(reversed(texts), INDEXED_CHARACTERS, len)
    return texts[: len(texts) - len(recent)], recent


class History(IndexedWriting):
    def __init__(
        self, texts: Sequence[str] = (), archive: Archive | None = None, lazy: bool = False
    ) -> None:
        """`texts` are oldest first, free of secrets, and newer than any `archive`."""
        if archive is None:
            older, texts = split_recent(texts)
            archive = Archive.of(older)
        super().__init__(texts, lazy)
        self.archive = archive
        self.latest = Phrases()
        self.repetition = 0.0  # how often, lately, two tokens went on as they had before
        self._triples: set[str] = set()
        self._catch_up(0)

    def add_text(self, text: str) -> None:
        end = len(self.keys)
        super().add_text(text)
        self._catch_up(end)

    def _catch_up(self, old_end: int) -> None:
        self._count_repeats(old_end)
        self._slide_latest(old_end)

    def _count_repeats(self, old_end: int) -> None:
        keys, triples, repetition = self.keys, self._triples, self.repetition
        for at in range(old_end, len(keys)):
            if keys[at] != START:
                triple = f"{keys[at - 2]}{keys[at - 1]}\0{keys[at]}"
                repeats = triple in triples
                if keys[at - 1] != START:
                    triples.add(triple)
                repetition += (repeats - repetition) / (at if at < _HABIT_TOKENS else _HABIT_TOKENS)
        self.repetition = repetition

    def _slide_latest(self, old_end: int) -> None:
        keys = self.keys
        old_start, start = (max(end - _LATEST_TOKENS, 0) for end in (old_end, len(keys)))
        for change, places in (
            (self.latest.remove, range(old_start, min(start, old_end))),
            (self.latest.add, range(max(start, old_end), len(keys))),
        ):
            for at in places:
                if keys[at] != START:
                    change(contexts_of(keys, at), keys[at])
