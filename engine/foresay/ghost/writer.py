"""Grows steps into a ghost, for as long as the threshold allows."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from foresay.compiled.model import Model
from foresay.ghost.gate import Gate
from foresay.ghost.judge import LONGEST_GHOST, Judge, Judged
from foresay.ghost.surroundings import Surroundings, is_mid_word, line_after
from foresay.safety.secrets import holds_secret
from foresay.sources.evidence import Evidence

DEFAULT_THRESHOLD = 0.8
SHORTEST_GHOST = 2  # Tab is a key too
# The shortest ghost saves a single key, so its threshold is raised, to this power.
SHORTEST_POWER = 0.7
_STOPS = ".?!:"
# A wrong ending spoils the sure part before it, so each further step may take only this share
# of the risk that the threshold allows.
_FURTHER_RISK = 0.3

Veto = Callable[[str, str], bool]  # (line, ghost) -> refused


class Suggestion(NamedTuple):
    text: str  # "" when quiet
    confidence: float  # the chance that all of it is right


QUIET = Suggestion("", 0.0)


class GhostWriter(Evidence):
    """Answers depend on the arguments and the evidence alone. Use it from one thread."""

    def __init__(self, model: Model, gate: Gate) -> None:
        super().__init__(model, gate.mixture_weights)
        self.threshold = DEFAULT_THRESHOLD
        self.trailing_space = True
        self.veto: Veto | None = None
        self.surroundings = Surroundings()
        self._judge = Judge(gate)
        # While a ghost is typed along, the line that it completes stays the same.
        self._holds_secret = lru_cache(1)(holds_secret)

    def suggest(self, before: str, after: str = "", threshold: float | None = None) -> Suggestion:
        """The ghost for a cursor between `before` and `after`."""
        threshold = self.threshold if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise ValueError(f"the threshold must be from 0 to 1, not {threshold}")
        if (after and is_mid_word(after)) or (seen := self.surroundings.read(before)) is None:
            return QUIET
        text, line = seen
        rest_of_line = after and line_after(after)
        may_end_in_space = self.trailing_space and not rest_of_line
        further = 1 - (1 - threshold) * _FURTHER_RISK

        best, ghost = QUIET, ""
        for judged, confidence in self.steps(text, threshold, further):
            if rest_of_line and judged.is_written_in(rest_of_line):
                break
            if rest_of_line and judged.is_too_much_before(rest_of_line, ghost):
                break
            ghost += judged.text
            if self.veto and self.veto(line, ghost):
                break
            if len(ghost) >= SHORTEST_GHOST and (may_end_in_space or ghost[-1] != " "):
                best = Suggestion(ghost, confidence)
        if len(best.text) == SHORTEST_GHOST and best.confidence < threshold**SHORTEST_POWER:
            return QUIET
        # The line is in the draft, so a secret on it could be offered back.
        return QUIET if best.text and self._holds_secret(line + best.text) else best

    def steps(
        self, text: str, threshold: float = 0.0, further: float = 0.0
    ) -> Iterator[tuple[Judged, float]]:
        """The likeliest way on from `text`, each step with the confidence so far.

        That must reach `threshold`, and a step that adds to a ghost needs the chance `further`.
        """
        self.refresh()
        ghost, confidence, bar = "", 1.0, 0.0
        judged = self._judge.first_step(self, text, threshold)
        while judged and judged.chance >= bar:
            if (confidence := confidence * judged.chance) < threshold:
                return
            yield judged, confidence
            ghost += judged.text
            if ghost[-1] in _STOPS or len(ghost) >= LONGEST_GHOST:
                return
            bar = further if len(ghost) >= SHORTEST_GHOST else 0.0
            needed = max(bar, threshold / (confidence or 1))
            judged = self._judge.step(self, text + ghost, needed)

    def _drop_findings(self) -> None:
        super()._drop_findings()
        self._judge.clear()
