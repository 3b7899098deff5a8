"""How much text an import or an evaluation takes. Each holds all of its texts in memory."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from foresay.errors import ForesayError

MOST_TEXTS = 500_000
MOST_CHARACTERS = 100_000_000


class _FromFile(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def path(self) -> object: ...


_Text = TypeVar("_Text", bound=_FromFile)


def within_limits(texts: Iterable[_Text]) -> Iterator[_Text]:
    characters = 0
    for number, text in enumerate(texts, 1):
        characters += len(text.text)
        if number > MOST_TEXTS or characters > MOST_CHARACTERS:
            raise ForesayError(
                f"{text.path}: one run takes at most {MOST_TEXTS:,} texts and "
                f"{MOST_CHARACTERS:,} characters, so nothing was done. "
                "Only `foresay compile` takes more"
            )
        yield text
