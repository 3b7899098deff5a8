"""Types sessions against a model on every core, and gathers each measure into one report."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TypedDict

from foresay.compiled.model import Model
from foresay.ghost.writer import DEFAULT_THRESHOLD
from foresay.measuring.curve import Curve, Point
from foresay.measuring.sessions import Session
from foresay.measuring.words import WordFigures, WordScore
from foresay.measuring.workers import map_on_all_cores
from foresay.views.summary import fingerprint

RELIABILITY_THRESHOLD = 0.5
# Each part of a warm session first learns the parts before it, so they must stay few.
_PARTS = 32
_SMALLEST_PART = 5_000  # characters


class Evaluation(TypedDict):
    """Figures are in percent, but for thresholds, perplexity and the reliability table."""

    fingerprint: str
    warm: bool
    sessions: int
    texts: int
    characters: int
    default_threshold: float
    thresholds: list[Point]
    at_90: Point
    reliability: list[dict[str, float]]
    words: WordFigures


def evaluate(
    sessions: Sequence[Session],
    model: Path | None = None,
    more_thresholds: Sequence[float] = (),
    progress: bool = False,
) -> Evaluation:
    measured = fingerprint(Model(model))
    thresholds = [RELIABILITY_THRESHOLD, DEFAULT_THRESHOLD, *more_thresholds]
    characters = sum(session.characters for session in sessions)
    size = max(characters // _PARTS, _SMALLEST_PART)
    parts = [part for session in sessions for part in session.parts(size)]
    curve, words = Curve(thresholds), WordScore()
    work = partial(_type, model=model, thresholds=thresholds)
    for its_curve, its_words in map_on_all_cores(work, parts, "typing" if progress else None):
        curve += its_curve
        words += its_words
    return Evaluation(
        fingerprint=measured,
        warm=any(session.warm for session in sessions),
        sessions=len(sessions),
        texts=sum(len(session.texts) for session in sessions),
        characters=characters,
        default_threshold=DEFAULT_THRESHOLD,
        thresholds=[curve.point(threshold) for threshold in curve.scores],
        at_90=curve.at_90(),
        reliability=[band._asdict() for band in curve.scores[RELIABILITY_THRESHOLD].reliability()],
        words=words.figures(),
    )


def _type(
    session: Session, model: Path | None, thresholds: Sequence[float]
) -> tuple[Curve, WordScore]:
    curve, words = Curve(thresholds), WordScore()
    for predictor, text in session.replay(model):
        curve.add(predictor, text)
        words.add(predictor, text)
    return curve, words
