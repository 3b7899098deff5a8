"""Everything that can be drawn on at the cursor."""

from collections.abc import Sequence

from foresay.compiled.model import Model
from foresay.sources.archive import Archive
from foresay.sources.contexts import contexts_of
from foresay.sources.draft import Draft
from foresay.sources.history import History
from foresay.sources.mixture import BACKGROUND, DRAFT, HISTORY, LATEST, Mixture
from foresay.sources.passages import Passages
from foresay.sources.registers import SPAN, Registers
from foresay.sources.writing import Writing

_MIXTURES_KEPT = 6


class Evidence:
    def __init__(self, model: Model, weights: Sequence[float]) -> None:
        self.model = model
        self.draft = Draft()
        self.history = History()
        self.documents = Passages()
        self.project = Passages()
        self.registers = Registers(model)
        self._weights = weights
        self._mixtures: dict[tuple[str, int], Mixture] = {}
        self._state: tuple[object, ...] = ()

    def writings(self) -> list[tuple[int, Writing | Archive]]:
        """Each source of text, with the role that its weights go by."""
        return [
            (DRAFT, self.draft),
            (HISTORY, self.history),
            (HISTORY, self.history.archive),
            (BACKGROUND, self.documents),
            (BACKGROUND, self.project),
        ]

    def times_written(self, key: str) -> int:
        return sum(len(source.places.get(key) or ()) for _, source in self.writings())

    def refresh(self) -> None:
        """Drops what was worked out from a source that has since been replaced or added to."""
        state = (self.history, len(self.history.keys), self.documents, self.project)
        if state != self._state:
            self._state = state
            self._drop_findings()

    def mixture(self) -> Mixture:
        """The distribution of the token after the draft's last finished one."""
        self.refresh()
        # The text alone would not do: `tests'` is one token at the end, and two before a mark.
        place = self.draft.settled, len(self.draft.keys)
        if (mixture := self._mixtures.get(place)) is None:
            if len(self._mixtures) >= _MIXTURES_KEPT:
                del self._mixtures[next(iter(self._mixtures))]
            keys = self.draft.keys
            contexts = contexts_of(keys, len(keys))
            followers = [(role, text.followers(keys, contexts)) for role, text in self.writings()]
            followers.append((LATEST, self.history.latest.followers(contexts)))
            style = self.registers.style_of(self.history.keys[-SPAN:] + keys[-SPAN:])
            mixture = self._mixtures[place] = Mixture(
                self.model, self.model.context(keys), style, followers, self._weights
            )
        return mixture

    def _drop_findings(self) -> None:
        self._mixtures.clear()
