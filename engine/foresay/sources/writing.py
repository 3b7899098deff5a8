"""Text as a source of evidence."""

from functools import lru_cache
from sys import intern

from foresay.sources.phrases import ORDERS, Followers, Phrases, contexts_of
from foresay.text.tokens import END, START, key_of, tokenize


def spellings_of(text: str) -> tuple[str, ...]:
    return (START, *tokenize(text), END)


@lru_cache(8192)
def shared_forms(spelling: str) -> tuple[str, str]:
    """The spelling and its key, each held once in memory however often it is written."""
    return intern(spelling), intern(key_of(spelling))


class Writing:
    """Tokens in the order written, and what followed each context among them."""

    LONGEST_CONTEXT = ORDERS[-1]

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.spellings: list[str] = []
        self.places: dict[str, list[int]] = {}  # of each key, oldest first
        self._phrases = Phrases()

    def add_text(self, text: str) -> None:
        for spelling in spellings_of(text):
            self.append(*shared_forms(spelling))

    def append(self, spelling: str, key: str) -> None:
        keys = self.keys
        if key != START:
            at = len(keys)
            self._phrases.add(contexts_of(keys, at, self.LONGEST_CONTEXT), key)
            self.places.setdefault(key, []).append(at)
        keys.append(key)
        self.spellings.append(spelling)

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        """What came after `keys`, whose `contexts` the caller has made once for all sources."""
        return self._phrases.followers(contexts)
