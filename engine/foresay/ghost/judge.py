"""Gives each step its chance of being right, with no more work than the answer needs."""

from typing import NamedTuple

from foresay.ghost.facts import facts_about_space, facts_about_token
from foresay.ghost.gate import JUDGED_FROM, Gate
from foresay.ghost.step import Step, next_step
from foresay.ghost.surroundings import repeats
from foresay.sources.evidence import Evidence
from foresay.text.tokens import START

LONGEST_GHOST = 100
# The gate may raise a step only this far over its ceiling, so most steps need never be judged.
_MOST_RAISED = 0.2
_ROUNDING = 1e-9
# A step this sure is carried along as it is typed, and each letter leaves this share of its risk.
_SURE = 0.85
_RISK_LEFT = 0.7
_LONGEST_CARRIED = 24  # letters of a word: after a jump, each is retraced
_UNTRIED = 1.0  # a step's ceiling before any look at it


class Judged(NamedTuple):
    text: str  # what is left to type of the step
    chance: float  # that it is right, if the steps before it are
    step: Step

    def is_written_in(self, rest_of_line: str) -> bool:
        """Whether it begins a token that already stands after the cursor."""
        has_no_prefix = self.step.choice.rivals.low in (START, " ")
        is_whole = has_no_prefix and self.text == self.step.text
        return is_whole and repeats(self.text, rest_of_line)

    def is_too_much_before(self, rest_of_line: str, ghost: str) -> bool:
        """The gate knows nothing of words after the cursor, so before them one word is enough."""
        return self.step.opens_token and bool(ghost.strip()) and any(map(str.isalnum, rest_of_line))


class Judge:
    """Keeps what it has found ahead of the cursor, since the next key often asks for it again.

    Asked for a step whose chance must reach `needed`, it gives None if that is out of reach.
    """

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._steps: dict[str, Judged | float] = {}  # by the text before: the step, or its ceiling
        self._carried: dict[str, Judged | None] = {}

    def clear(self) -> None:
        self._steps, self._carried = {}, {}

    def first_step(self, evidence: Evidence, text: str, needed: float) -> Judged | None:
        """The step at the cursor."""
        carried = self._carry(evidence, text)
        self._carried = {text: carried}
        reach, steps = len(text) + LONGEST_GHOST, self._steps
        self._steps = {at: steps[at] for at in steps if len(at) <= reach and at.startswith(text)}
        # A strict threshold gets a fresh look, which may be surer than what was carried.
        return (
            carried if carried and carried.chance >= needed else self.step(evidence, text, needed)
        )

    def step(self, evidence: Evidence, text: str, needed: float) -> Judged | None:
        known = self._steps.get(text, _UNTRIED)
        least = max(needed - _MOST_RAISED - _ROUNDING, 0.0)
        if isinstance(known, float) and known >= least:  # it may have failed a higher bar only
            with evidence.model.damage_named:
                found = next_step(evidence, text, least)
                known = self._judged(evidence, found) if isinstance(found, Step) else found
            self._steps[text] = known
        return None if isinstance(known, float) else known

    def _judged(self, evidence: Evidence, step: Step) -> Judged:
        chance = step.probability
        if chance >= JUDGED_FROM and step.is_space:
            chance = self._gate.for_space.chance(facts_about_space(step, evidence))
        elif chance >= JUDGED_FROM:
            chance = self._gate.for_token.chance(facts_about_token(step, evidence))
        return Judged(step.text, min(chance, step.ceiling + _MOST_RAISED), step)

    def _carry(self, evidence: Evidence, text: str) -> Judged | None:
        """The rest of the step from one letter back, if that was sure and foretold the letter."""
        if text in self._carried:
            return self._carried[text]
        before, letter = text[:-1], text[-1:]
        if not (before and letter.isalpha()):
            return None
        if len(text) >= _LONGEST_CARRIED and text[-_LONGEST_CARRIED:].isalpha():
            return None
        earlier = self._carry(evidence, before) or self.step(evidence, before, _SURE)
        if not earlier or earlier.chance < _SURE or earlier.step.opens_token:
            return None
        if earlier.text[0] != letter or earlier.text == letter:
            return None
        return Judged(earlier.text[1:], 1 - (1 - earlier.chance) * _RISK_LEFT, earlier.step)
