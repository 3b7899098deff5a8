"""The engine's front door: text in, ghost out."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from foresay.compiled import container
from foresay.compiled.model import Model
from foresay.ghost.facts import facts_about
from foresay.ghost.gate import JUDGED_FROM, Gate, shipped_gate
from foresay.ghost.language import is_foreign
from foresay.ghost.step import Step, next_step
from foresay.ghost.surroundings import Surroundings, is_mid_word, line_after, repeats
from foresay.safety.secrets import holds_secret, without_secrets
from foresay.sources.evidence import Evidence
from foresay.views.slot import Slot, Veto
from foresay.views.words import Word, likeliest_words

if TYPE_CHECKING:
    from foresay.store import Entry
    from foresay.views.explanation import Explanation

DEFAULT_THRESHOLD = 0.8
SHORTEST_GHOST = 2  # Tab is a key too
_LONGEST_GHOST = 100
_STEPS_KEPT = 128
_STOPS = ".?!:"
# A wrong ending spoils the sure part before it, so each further step may take only this share
# of the risk that the threshold allows.
_FURTHER_RISK = 1 / 4
# The shortest ghost saves a single key, so its threshold is raised, to this power.
SHORTEST_POWER = 0.7


class Suggestion(NamedTuple):
    text: str  # "" when quiet
    confidence: float  # the chance that all of it is right


QUIET = Suggestion("", 0.0)


class Predictor(Evidence):
    """Answers depend on the arguments and the evidence alone. Use it from one thread."""

    def __init__(self, model: Model, gate: Gate) -> None:
        super().__init__(model, gate.mixture_weights)
        self.threshold = DEFAULT_THRESHOLD
        self.trailing_space = True
        self.veto: Veto | None = None
        self._gate = gate
        self._surroundings = Surroundings()
        self._steps: dict[tuple[int, str], tuple[Step, float] | None] = {}

    @classmethod
    def load(cls, model: str | os.PathLike[str] | None = None) -> "Predictor":
        """The shipped model, or the one in the file `model`, with an empty history in memory."""
        return cls(Model(model), shipped_gate())

    def learn(self, text: str) -> None:
        """Add a finished text to the history in memory, without its secret lines."""
        if kept := without_secrets(text).strip():
            self.history.add_text(kept)

    def next_words(self, before: str, k: int = 3) -> list[Word]:
        """The `k` likeliest words at the cursor. A mistyped last letter is forgiven."""
        try:
            slot = Slot.at(before, self, self._surroundings, self.veto)
            if not slot or is_foreign(self.draft.keys, self.model):
                return []
            return list(islice(likeliest_words(slot), max(k, 0)))
        except (LookupError, ValueError, ArithmeticError) as error:
            raise container.damaged(self.model.path) from error

    def explain(
        self, before: str, after: str = "", entries: "Iterable[Entry]" = (), places: bool = True
    ) -> "Explanation":
        """Why `suggest` answers as it does.

        `places` searches the stored `entries` and the model's source files for the guess.
        """
        from foresay.views.explaining import explain  # reads files, and is seldom needed

        return explain(self, before, after, entries if places else None)

    def suggest(self, before: str, after: str = "", threshold: float | None = None) -> Suggestion:
        """The ghost for a cursor between `before` and `after`."""
        threshold = self.threshold if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise ValueError(f"the threshold must be from 0 to 1, not {threshold}")
        if is_mid_word(after) or (seen := self._surroundings.read(before)) is None:
            return QUIET
        text, line = seen
        rest_of_line = line_after(after)
        may_end_in_space = self.trailing_space and not rest_of_line
        further = 1 - (1 - threshold) * _FURTHER_RISK

        best, ghost, confidence = QUIET, "", 1.0
        for step, chance in self.steps(text):
            confidence *= chance
            if confidence < threshold or (len(ghost) >= SHORTEST_GHOST and chance < further):
                break
            if rest_of_line and step.choice.rivals.low <= " " and repeats(step.text, rest_of_line):
                break
            # The gate knows nothing of words after the cursor, so before them one word is enough.
            if step.opens_token and ghost.strip() and any(map(str.isalnum, rest_of_line)):
                break
            ghost += step.text
            if self.veto and self.veto(line, ghost):
                break
            if len(ghost) >= SHORTEST_GHOST and (may_end_in_space or ghost[-1] != " "):
                best = Suggestion(ghost, confidence)
        if len(best.text) == SHORTEST_GHOST and best.confidence < threshold**SHORTEST_POWER:
            return QUIET
        # The line is in the draft, so a secret on it could be offered back.
        return QUIET if best.text and holds_secret(line + best.text) else best

    def steps(self, text: str) -> Iterator[tuple[Step, float]]:
        """The likeliest way on from `text`, each step with its chance if those before are right."""
        if len(self._steps) > _STEPS_KEPT:
            self._steps.clear()
        edition, limit = self.edition(), len(text) + _LONGEST_GHOST
        while len(text) < limit:
            # Someone typing along a ghost asks for the same steps again.
            if (place := (edition, text)) not in self._steps:
                self._steps[place] = self._judged_step(text)
            if (judged := self._steps[place]) is None:
                return
            yield judged
            text += judged[0].text
            if text[-1] in _STOPS:
                return

    def _judged_step(self, text: str) -> tuple[Step, float] | None:
        try:
            if (step := next_step(self, text)) is None:
                return None
            if step.probability < JUDGED_FROM:
                return step, step.probability
            return step, self._gate.chance(facts_about(step, self))
        except (LookupError, ValueError, ArithmeticError) as error:
            # The arrays are not read at load, so damage inside them shows only here.
            raise container.damaged(self.model.path) from error
