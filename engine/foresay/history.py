"""What this person has written. Recent text is seen twice, and so counts for more."""

from collections.abc import Sequence

from foresay.archive import Archive
from foresay.phrases import Phrases, contexts_of
from foresay.tokens import START
from foresay.writing import Writing

INDEXED_CHARACTERS = 200_000  # older text goes to the archive
_LATEST_TOKENS = 250
_HABIT_TOKENS = 500


class History(Writing):
    def __init__(self, texts: Sequence[str] = ()) -> None:
        """`texts` are oldest first, and already free of secrets."""
        super().__init__()
        self.latest = Phrases()
        self.repetition = 0.0  # how often, lately, two tokens went on as they had before
        first, room = len(texts), INDEXED_CHARACTERS
        while first and room > 0:
            first -= 1
            room -= len(texts[first])
        self.archive = Archive(texts[:first])
        for text in texts[first:]:
            self.add_text(text)

    def append(self, spelling: str, key: str) -> None:
        keys, at = self.keys, len(self.keys)
        if key != START:
            contexts = contexts_of(keys, at)
            self.latest.add(contexts, key)
            repeats = any(key in seen for seen in self._phrases.followers(contexts[2:3]))
            self.repetition += (repeats - self.repetition) / min(at, _HABIT_TOKENS)
        if (old := at - _LATEST_TOKENS) >= 0 and keys[old] != START:
            self.latest.remove(contexts_of(keys, old), keys[old])
        super().append(spelling, key)
