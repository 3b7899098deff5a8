"""What this person has written. Recent text is seen twice, and so counts for more."""

from collections.abc import Sequence

from foresay.sources.archive import Archive
from foresay.sources.phrases import Phrases, contexts_of
from foresay.sources.writing import Writing
from foresay.text.tokens import START

INDEXED_CHARACTERS = 60_000  # older text goes to the archive; indexing more saves no more keys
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
            super().add_text(text)
        self._slide_latest(0)

    def add_text(self, text: str) -> None:
        end = len(self.keys)
        super().add_text(text)
        self._slide_latest(end)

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

    def _index(self, key: str) -> None:
        keys = self.keys
        repeats = keys[-1] != START and self._phrases.has(keys[-2] + keys[-1], key)
        self.repetition += (repeats - self.repetition) / min(len(keys), _HABIT_TOKENS)
        super()._index(key)
