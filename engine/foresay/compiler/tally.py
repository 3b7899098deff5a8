"""Counts things in the stream: how often, with what weight, and whether they may be shipped."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from foresay.compiler.recipe import Source

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]


@dataclass
class Tally:
    counts: Ints
    weighted: Floats  # each occurrence times its source's weight
    breadth: Floats  # the summed weights of the distinct voices that wrote it
    public: NDArray[np.bool_]  # not the words of one private writer alone


def sums(items: NDArray[np.integer], weights: ArrayLike, size: int) -> Floats:
    """The total weight of each id below `size`."""
    return np.bincount(items, np.asarray(weights, np.float64), size).astype(np.float64, copy=False)


def tally(items: Ints, size: int, voices: Ints, sources: list[Source]) -> Tally:
    """`items` are ids below `size`, and `voices`, which indexes `sources`, says who wrote each."""
    pairs, repeats = np.unique(items.astype(np.int64) * len(sources) + voices, return_counts=True)
    item, voice = np.divmod(pairs, len(sources))
    weight = np.array([source.weight for source in sources], np.float64)[voice]
    is_writer = np.array([source.group is not None for source in sources])[voice]
    is_private = np.array([source.private for source in sources])[voice]
    # One writer's habit says less about the next person than as many uses by different writers.
    damped = np.where(is_writer, np.sqrt(repeats), repeats)
    return Tally(
        counts=np.bincount(items, minlength=size).astype(np.int32),
        weighted=sums(item, weight * damped, size),
        breadth=sums(item, weight, size),
        public=np.bincount(item, np.where(is_private, 1, 2), size) >= 2,
    )
