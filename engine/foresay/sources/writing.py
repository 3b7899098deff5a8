"""Text as a source of evidence."""

from foresay.sources.phrases import Followers, Phrases, contexts_of
from foresay.text.tokens import END, START, tokenize


def spellings_of(text: str) -> tuple[str, ...]:
    return (START, *tokenize(text), END)


class Writing:
    """Tokens in the order written, and what followed each context among them."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.spellings: list[str] = []
        self.places: dict[str, list[int]] = {}  # of each key, oldest first
        self._phrases = Phrases()

    def append(self, spelling: str, key: str) -> None:
        keys = self.keys
        if key != START:
            at = len(keys)
            self._phrases.add(contexts_of(keys, at), key)
            self.places.setdefault(key, []).append(at)
        keys.append(key)
        self.spellings.append(spelling)

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        """What came after `keys`, whose `contexts` the caller has made once for all sources."""
        return self._phrases.followers(contexts)
