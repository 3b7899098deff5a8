"""Scores ghosts by typing a text one character at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from foresay.ghost.writer import QUIET, Suggestion
from foresay.predictor import Predictor


class Band(NamedTuple):
    """The ghosts whose confidence fell in one tenth of its range."""

    low: float
    shown: int
    confidence: float  # their mean
    hit_rate: float


def ghosts_while_typing(
    predictor: Predictor, text: str, thresholds: Sequence[float]
) -> list[list[Suggestion]]:
    """For each threshold, the ghost after each prefix of `text`. The empty prefix gets none."""
    ghosts = [[QUIET] for _ in thresholds]
    for at in range(1, len(text)):
        before = text[:at]
        # The thresholds share the predictor's steps, so each further one costs little.
        for shown, threshold in zip(ghosts, thresholds, strict=True):
            shown.append(predictor.suggest(before, "", threshold))
    return ghosts


@dataclass
class Score:
    characters: int = 0
    keys: int = 0  # pressed, if every right ghost is taken with Tab
    positions: int = 0
    met: int = 0  # ghosts at the positions that Tab does not jump over
    taken: int = 0
    # For each tenth of the confidence range.
    shown: list[int] = field(default_factory=lambda: [0] * 10)
    right: list[int] = field(default_factory=lambda: [0] * 10)
    confidence: list[float] = field(default_factory=lambda: [0.0] * 10)

    def add(self, text: str, ghosts: Sequence[Suggestion]) -> None:
        self.characters += len(text)
        self.keys += len(text)
        self.positions += max(len(text) - 1, 0)
        typist_at = 1
        for at, (ghost, confidence) in enumerate(ghosts):
            if not ghost:
                continue
            is_right, band = text.startswith(ghost, at), min(int(10 * confidence), 9)
            self.shown[band] += 1
            self.right[band] += is_right
            self.confidence[band] += confidence
            if at >= typist_at:
                self.met += 1
                if is_right:
                    self.taken += 1
                    self.keys -= len(ghost) - 1
                    typist_at = at + len(ghost) + 1  # one key is typed between two Tabs

    def __iadd__(self, other: "Score") -> "Score":
        for name, theirs in vars(other).items():
            ours = getattr(self, name)
            setattr(self, name, [*map(add, ours, theirs)] if type(ours) is list else ours + theirs)
        return self

    def percentages(self) -> dict[str, float]:
        shown, right, positions = sum(self.shown), sum(self.right), self.positions or 1
        return {
            "saved": 100 * (self.characters - self.keys) / (self.characters or 1),
            "precision": 100 * right / shown if shown else 100.0,
            "precision_as_met": 100 * self.taken / self.met if self.met else 100.0,
            "coverage": 100 * shown / positions,
            "wrong_per_100_keys": 100 * (shown - right) / positions,
        }

    def reliability(self) -> list[Band]:
        return [
            Band(band / 10, shown, self.confidence[band] / shown, self.right[band] / shown)
            for band, shown in enumerate(self.shown)
            if shown
        ]
