"""Text as a source of evidence."""

from abc import ABC, abstractmethod

from foresay.sources.contexts import Followers
from foresay.text.tokens import END, START, tokenize


def spellings_of(text: str) -> tuple[str, ...]:
    return (START, *tokenize(text), END)


class Writing(ABC):
    """Tokens in the order written, and what followed each context among them."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.spellings: list[str] = []
        self.places: dict[str, list[int]] = {}  # of each key, oldest first

    @abstractmethod
    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        """What came after `keys`, whose `contexts` the caller has made once for all sources."""
