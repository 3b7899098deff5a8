"""Runs the stages: trials, the mixture's weights, the steps' outcomes, the gate's rules."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from foresay.calibration.outcomes import Outcomes, outcomes_of
from foresay.calibration.rules import fit_rules, pack_rules, write_gate
from foresay.calibration.trials import Trial, trials_of_fold
from foresay.calibration.weights import fit_weights, parts_of
from foresay.compiled.model import Model
from foresay.compiler import Recipe
from foresay.errors import ForesayError
from foresay.ghost.facts import SPACE_FACTS, TOKEN_FACTS
from foresay.ghost.gate import Gate
from foresay.measuring.folds import FOLDS, Folds
from foresay.measuring.scoring import Score, ghosts_while_typing
from foresay.measuring.workers import map_on_all_cores
from foresay.predictor import Predictor

_TOKEN_TREES, _SPACE_TREES = 280, 100


def calibrate(
    recipe: Recipe, output: Path, check_at: Sequence[float] = ()
) -> dict[tuple[str, float], Score]:
    """Write a gate. For each threshold in `check_at`, score each kind of trial as well.

    Those scores are cross-validated: a trial is typed against rules fitted on the other folds.
    """
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare = partial(trials_of_fold, recipe, Folds(recipe.sources), folder=folder)
        trials = [
            *itertools.chain.from_iterable(map_on_all_cores(prepare, range(FOLDS), "compiling"))
        ]
        if not trials:
            raise ForesayError("calibration needs a JSON Lines source with texts to leave out")
        weights = fit_weights(map_on_all_cores(parts_of, trials, "weighing"))
        outcomes = [*map_on_all_cores(partial(outcomes_of, weights=weights), trials, "typing")]
        _fit(output, outcomes, weights)

        scores: defaultdict[tuple[str, float], Score] = defaultdict(Score)
        for fold in range(FOLDS) if check_at else ():
            others = [rows for rows, t in zip(outcomes, trials, strict=True) if t.fold != fold]
            _fit(folder / "gate", others, weights)
            own = [trial for trial in trials if trial.fold == fold]
            check = partial(_check, gate=folder / "gate", thresholds=check_at)
            for trial, theirs in zip(own, map_on_all_cores(check, own, "checking"), strict=True):
                for threshold, score in zip(check_at, theirs, strict=True):
                    scores[trial.kind, threshold] += score
        return dict(scores)


def _fit(path: Path, outcomes: list[Outcomes], weights: list[float]) -> None:
    tokens, spaces = map(np.concatenate, zip(*outcomes, strict=True))
    for_token = pack_rules(TOKEN_FACTS, fit_rules(tokens, _TOKEN_TREES))
    for_space = pack_rules(SPACE_FACTS, fit_rules(spaces, _SPACE_TREES))
    write_gate(path, for_token, for_space, weights)


def _check(trial: Trial, gate: Path, thresholds: Sequence[float]) -> list[Score]:
    predictor = Predictor(Model(trial.model), Gate(gate))
    scores = [Score() for _ in thresholds]
    for text in trial.replay(predictor):
        typed = ghosts_while_typing(predictor, text, thresholds)
        for score, ghosts in zip(scores, typed, strict=True):
            score.add(text, ghosts)
    return scores
