"""Estimates the mixture's weights by expectation-maximisation, given what was typed so far."""

from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from foresay.calibration.trials import Trial
from foresay.compiled.model import Model
from foresay.sources.evidence import Evidence
from foresay.sources.mixture import CELLS, FIRST_WRITING_CELL, Mixture
from foresay.sources.ranges import Range
from foresay.text.tokens import END, TOKEN, is_word_key, key_of

_TYPED = (0, 2, 2, 3, 1, 2, 3, 4)  # characters of a word's key already typed, taken in turn
_ROUNDS = 60
_PRIOR_TOKENS = 1.0  # holds a cell that is seldom used near its starting weight

# One row a part: the token's number, 1 for the token itself or 0 for its rivals, cell, mass.
Parts = NDArray[np.float64]


def parts_of(trial: Trial) -> Parts:
    evidence = Evidence(Model(trial.model), [1.0] * CELLS)
    rows, number = array("d"), 0
    for text in trial.replay(evidence):
        tokens = [(match.start(), key_of(match[0])) for match in TOKEN.finditer(text)]
        for start, key in [*tokens, (len(text), END)]:
            evidence.draft.move_to(text[:start])
            if evidence.draft.pending.strip():
                evidence.draft.finish_pending()
            mixture = evidence.mixture()
            typed = _TYPED[number % len(_TYPED)] if is_word_key(key) else 0
            if mixture.exactly(key) > 1e-100:
                token = mixture.between(key, key + "\0", mixture.whole)
                token.unknown = mixture.whole.unknown * evidence.model.prefix(key).unknown_is
                for side, keys in enumerate((mixture.starting(key[:typed]), token)):
                    for mass, cell in _masses(mixture, keys):
                        rows.extend((number, side, cell, mass))
                number += 1
    return np.frombuffer(rows).reshape(-1, 4)


def _masses(mixture: Mixture, keys: Range) -> list[tuple[float, int]]:
    share = keys.unknown / mixture.whole.unknown
    unknown = [(mass * share, cell) for mass, cell in mixture.unknown_parts]
    return unknown + [(mass, term.cell) for mass, _, _, term in keys.heaviest_parts()]


def fit_weights(trials: Iterable[Parts]) -> list[float]:
    """Scales each cell by its share of the right tokens over its share of all their rivals."""
    shifted, tokens = [], 0
    for parts in filter(len, trials):
        shifted.append(parts + np.array([tokens, 0, 0, 0]))
        tokens += int(parts[-1, 0]) + 1
    number, side, cell, mass = np.concatenate(shifted).T
    sums = (2 * number + side).astype(np.intp)
    cells, sided_cells = cell.astype(np.intp), (2 * cell + side).astype(np.intp)
    start = np.where(np.arange(CELLS) < FIRST_WRITING_CELL, 0.5, 0.05)
    weights = start.copy()
    for _ in range(_ROUNDS):
        weighted = mass * weights[cells]
        shares = np.bincount(sided_cells, weighted / np.bincount(sums, weighted)[sums], 2 * CELLS)
        weights *= (shares[1::2] + _PRIOR_TOKENS) / (shares[::2] + _PRIOR_TOKENS * weights / start)
    return [float(f"{weight:.3g}") for weight in weights]
