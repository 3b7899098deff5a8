"""Interpolated smoothing (Chen and Goodman 1998), with source weights and pruning.

    p(w | h) = share(hw)  +  what is left × p(w | h without its first word)

With one source of weight 1 and nothing pruned, each method gives the textbook's model.
"""

import numpy as np
from numpy.typing import NDArray

from foresay.compiler.counts import Grams
from foresay.compiler.recipe import WITTEN_BELL
from foresay.compiler.tally import Floats

_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def discounted_shares(grams: Grams, longer: Grams | None, start: int, smoothing: str) -> Floats:
    """The first term above, for each of `grams`. `longer` is the next level, if there is one."""
    predicted = grams.words != start
    if smoothing == WITTEN_BELL:
        return _witten_bell(grams, predicted)
    return _kneser_ney(grams, longer, predicted)


def _witten_bell(grams: Grams, predicted: NDArray[np.bool_]) -> Floats:
    """c(hw) / (c(h·) + the distinct words seen after h), each of those at its mean weight."""
    weighted = predicted * grams.seen.weighted
    totals = np.bincount(grams.contexts, weighted * (1 + 1 / np.maximum(grams.seen.counts, 1)))
    shares: Floats = weighted / np.maximum(totals[grams.contexts], 1e-30)
    return shares


def _kneser_ney(grams: Grams, longer: Grams | None, predicted: NDArray[np.bool_]) -> Floats:
    """(a(hw) - D(a(hw))) / a(h·), with the three discounts of modified Kneser-Ney."""
    counts, weighted = (predicted * part for part in _adjusted_counts(grams, longer))
    taken = _discounts(counts)[np.minimum(counts, 3).astype(np.intp)]
    totals = np.bincount(grams.contexts, weighted)[grams.contexts]
    shares: Floats = weighted * (1 - taken / np.maximum(counts, 1)) / np.maximum(totals, 1e-30)
    return shares


def _adjusted_counts(grams: Grams, longer: Grams | None) -> tuple[Floats, Floats]:
    """a(hw), plain and weighted: below the top level, the distinct words seen before hw."""
    counts, weighted = grams.seen.counts.astype(np.float64), grams.seen.weighted
    if longer is not None:
        # A pruned n-gram hands its whole count down (Siivola, Hirsimäki and Virpioja 2007).
        votes = np.where(longer.kept, 1, longer.seen.counts)
        weights = np.where(longer.kept, longer.seen.breadth, longer.seen.weighted)
        size = len(counts)
        counts = np.where(grams.opens, counts, np.bincount(longer.suffixes, votes, size))
        weighted = np.where(grams.opens, weighted, np.bincount(longer.suffixes, weights, size))
    return counts, weighted


def _discounts(counts: Floats) -> Floats:
    """D for counts of 0, 1, 2, and 3 or more, from the counts of counts (their equation 26)."""
    n = [np.count_nonzero(counts == count) for count in range(5)]
    if all(n[1:]):
        y = n[1] / (n[1] + 2 * n[2])
        estimates = [count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3)]
        if all(estimate > 0 for estimate in estimates):
            return np.array([0, *estimates])
    return np.array([0, *_FALLBACK_DISCOUNTS])
