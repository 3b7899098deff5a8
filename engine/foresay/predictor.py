"""The engine's front door: text in, ghost out."""

import os
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from foresay.compiled.model import Model
from foresay.ghost.gate import shipped_gate
from foresay.ghost.language import is_foreign
from foresay.ghost.writer import GhostWriter
from foresay.safety.secrets import without_secrets
from foresay.views.slot import Slot
from foresay.views.words import Word, likeliest_words

if TYPE_CHECKING:
    from foresay.store import Entry
    from foresay.views.explanation import Explanation


class Predictor(GhostWriter):
    """Ghosts from `suggest`, and the other views of the same evidence."""

    @classmethod
    def load(cls, model: str | os.PathLike[str] | None = None) -> "Predictor":
        """The shipped model, or the one in the file `model`, with an empty history in memory."""
        return cls(Model(model), shipped_gate())

    def learn(self, text: str) -> None:
        """Add a finished text to the history in memory, without its secret lines."""
        if kept := without_secrets(text).strip():
            self.history.add_text(kept)
            self.refresh()  # now, or the next key would pay for it

    def next_words(self, before: str, k: int = 3) -> list[Word]:
        """The `k` likeliest words at the cursor. A mistyped last letter is forgiven."""
        with self.model.damage_named:
            slot = Slot.at(before, self)
            if not slot or is_foreign(self.draft.keys, self.model):
                return []
            return list(islice(likeliest_words(slot), max(k, 0)))

    def explain(
        self, before: str, after: str = "", entries: "Iterable[Entry]" = (), places: bool = True
    ) -> "Explanation":
        """Why `suggest` answers as it does.

        `places` searches the stored `entries` and the model's source files for the guess.
        """
        from foresay.views.explaining import explain  # reads files, and is seldom needed

        return explain(self, before, after, entries if places else None)
