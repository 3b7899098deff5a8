"""Text as a source of evidence."""

from collections.abc import MutableSequence
from functools import lru_cache
from sys import intern

from foresay.sources.phrases import ORDERS, Followers, Phrases, contexts_of
from foresay.text.tokens import END, START, key_of, tokenize


@lru_cache(8192)
def _shared(spelling: str) -> tuple[str, str]:
    return intern(spelling), intern(key_of(spelling))


class Writing:
    """Tokens in the order written, and what followed each context among them."""

    LONGEST_CONTEXT = ORDERS[-1]

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.spellings: list[str] = []
        self.places: dict[str, MutableSequence[int]] = {}  # of each key, oldest first
        self._phrases = Phrases()

    def add_text(self, text: str) -> None:
        for spelling in (START, *tokenize(text), END):
            self.append(*_shared(spelling))

    def append(self, spelling: str, key: str) -> None:
        if key != START:
            self._index(key)
        self.keys.append(key)
        self.spellings.append(spelling)

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        """What came after `keys`, whose `contexts` the caller has made once for all sources."""
        return self._phrases.followers(contexts)

    def _index(self, key: str) -> None:
        at = len(self.keys)
        self._phrases.add(contexts_of(self.keys, at, self.LONGEST_CONTEXT), key)
        self.places.setdefault(key, []).append(at)
