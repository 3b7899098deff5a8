"""Keys saved against precision, over a ladder of thresholds."""

from collections.abc import Sequence
from itertools import pairwise

from foresay.measuring.scoring import Score, ghosts_while_typing
from foresay.predictor import Predictor

LADDER = (0.3, 0.45, 0.55, 0.62, 0.68, 0.74, 0.8, 0.85, 0.9, 0.94, 0.97, 0.99)
_FIRST_RUNG = LADDER.index(0.74)
PRECISION = 90  # percent, at which models are compared

Point = dict[str, float]  # a threshold, and `Score.percentages` there


class Curve:
    def __init__(self, more_thresholds: Sequence[float] = ()) -> None:
        self.scores = {threshold: Score() for threshold in sorted({*LADDER, *more_thresholds})}

    def add(self, predictor: Predictor, text: str) -> None:
        typed = ghosts_while_typing(predictor, text, [*self.scores])
        for score, ghosts in zip(self.scores.values(), typed, strict=True):
            score.add(text, ghosts)

    def __iadd__(self, other: "Curve") -> "Curve":
        for threshold, score in other.scores.items():
            self.scores[threshold] += score
        return self

    def point(self, threshold: float) -> Point:
        return {"threshold": threshold, **self.scores[threshold].percentages()}

    def at_90(self) -> Point:
        """Between the two rungs that bracket 90% precision; failing that, the ladder's end."""
        is_short = self.point(LADDER[_FIRST_RUNG])["precision"] < PRECISION
        points = [self.point(rung) for rung in LADDER[_FIRST_RUNG :: 1 if is_short else -1]]
        for here, there in pairwise(points):
            if (there["precision"] < PRECISION) != is_short:
                share = (PRECISION - here["precision"]) / (there["precision"] - here["precision"])
                between = {name: here[name] + share * (there[name] - here[name]) for name in here}
                return between | {"precision": float(PRECISION)}  # without rounding error
        return points[-1]
