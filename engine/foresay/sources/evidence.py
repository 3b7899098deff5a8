"""Everything that can be drawn on at the cursor."""

from collections.abc import Sequence

from foresay.compiled.model import Model
from foresay.sources.draft import Draft
from foresay.sources.history import History
from foresay.sources.mixture import BACKGROUND, DRAFT, HISTORY, LATEST, Mixture
from foresay.sources.passages import Passages
from foresay.sources.phrases import contexts_of
from foresay.sources.registers import SPAN, Registers
from foresay.sources.writing import Writing

_MIXTURES_KEPT = 32


class Evidence:
    def __init__(self, model: Model, weights: Sequence[float]) -> None:
        self.model = model
        self.draft = Draft()
        self.history = History()
        self.documents = Passages()
        self.project = Passages()
        self.registers = Registers(model)
        self._weights = weights
        self._mixtures: dict[tuple[int, str], Mixture] = {}
        self._edition = 0
        self._state: tuple[object, ...] = ()

    def writings(self) -> list[tuple[int, Writing]]:
        """Each source of text, with the role that its weights go by."""
        return [
            (DRAFT, self.draft),
            (HISTORY, self.history),
            (HISTORY, self.history.archive),
            (BACKGROUND, self.documents),
            (BACKGROUND, self.project),
        ]

    def times_written(self, key: str) -> int:
        return sum(len(writing.places.get(key, ())) for _, writing in self.writings())

    def edition(self) -> int:
        """A number that changes when a source is replaced or added to."""
        state = (self.history, len(self.history.keys), self.documents, self.project)
        if state != self._state:
            self._state = state
            self._edition += 1
        return self._edition

    def mixture(self) -> Mixture:
        """The distribution of the token after the draft's last finished one."""
        place = (self.edition(), self.draft.settled)
        if (mixture := self._mixtures.get(place)) is None:
            if len(self._mixtures) >= _MIXTURES_KEPT:
                self._mixtures.clear()
            keys = self.draft.keys
            contexts = contexts_of(keys, len(keys))
            followers = [(role, text.followers(keys, contexts)) for role, text in self.writings()]
            followers.append((LATEST, self.history.latest.followers(contexts)))
            style = self.registers.style_of(self.history.keys[-SPAN:] + keys[-SPAN:])
            mixture = self._mixtures[place] = Mixture(
                self.model, self.model.context(keys), style, followers, self._weights
            )
        return mixture
