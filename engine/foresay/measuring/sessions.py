"""Divides texts into sessions: what one person types, from an empty history."""

import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from foresay.errors import ForesayError
from foresay.predictor import Predictor
from foresay.text.limits import within_limits
from foresay.text.reading import Text, read_texts

LONGEST_TEXT = 100_000  # characters


class Session(NamedTuple):
    texts: Sequence[str]
    warm: bool  # each text is learned once it has been typed
    earlier: Sequence[str] = ()  # learned beforehand, and not typed

    @property
    def characters(self) -> int:
        return sum(map(len, self.texts))

    def replay(self, model: Path | None) -> Iterator[tuple[Predictor, str]]:
        """Each text in turn, with a predictor that knows what came before it."""
        predictor = Predictor.load(model)
        for text in self.earlier:
            predictor.learn(text)
        for text in self.texts:
            yield predictor, text
            if self.warm:
                predictor.learn(text)

    def parts(self, characters: int) -> Iterator["Session"]:
        """Sessions of about that size, which can be typed side by side to the same result."""
        start = size = 0
        for end, text in enumerate(self.texts, 1):
            size += len(text)
            if size >= characters or end == len(self.texts):
                earlier = [*self.earlier, *self.texts[:start]] if self.warm else self.earlier
                yield Session(self.texts[start:end], self.warm, earlier)
                start, size = end, 0


def read_sessions(
    paths: Sequence[str | os.PathLike[str]], field: str = "text", warm: bool | None = None
) -> list[Session]:
    """A session ends where `person` changes. Unless `warm` says, only a named person is warm."""
    texts = within_limits(text for path in paths for text in read_texts(path, field))
    sessions = []
    for person, theirs in itertools.groupby(texts, lambda text: text.record.get("person")):
        learns = person not in (None, "") if warm is None else warm
        sessions.append(Session([_as_typed(text, field) for text in theirs], learns))
    if not sessions:
        raise ForesayError(f"there is no text to measure on in {', '.join(map(str, paths))}")
    return sessions


def _as_typed(text: Text, field: str) -> str:
    """A record is taken to the letter, since each of its characters was a key."""
    typed: str = text.record.get(field, text.text)
    if len(typed) > LONGEST_TEXT:
        raise ForesayError(f"{text.path}:{text.line}: a text of over {LONGEST_TEXT:,} characters")
    return typed
