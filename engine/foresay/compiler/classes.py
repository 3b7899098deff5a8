"""Groups words that keep the same company, and counts which group follows which.

This is the exchange method (Kneser and Ney 1993), with many words moved at each pass.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from foresay.compiled.classes import STEPS_PER_NAT
from foresay.compiler.corpus import Corpus
from foresay.compiler.tally import Floats, sums
from foresay.compiler.vocabulary import Vocabulary

CLASSES = 160
_ANCHORS = 60  # the commonest tokens stay in classes of their own
_PASSES = 8
_PAIR_ROWS = 2_200  # the commonest pairs of classes; the rest go by their second alone
_SMOOTHING = 40  # tokens' worth of the shorter context
_BLOCK = 1_024  # words scored at once, which then stay in the processor's cache

_Ids = NDArray[np.intp]
_Side = tuple[_Ids, _Ids, _Ids]  # words in order, a neighbour of each on one side, and their count


def word_classes(corpus: Corpus, vocabulary: Vocabulary) -> dict[str, NDArray[Any]]:
    """The arrays of `foresay.compiled.classes.Classes`."""
    stream = vocabulary.stream
    size = min(CLASSES, len(vocabulary.keys))
    class_of = _cluster(stream, len(vocabulary.keys), size)

    weights = np.array([source.weight for source in corpus.voice_sources], float) ** 2
    weights = weights[corpus.voices[2:]]
    weights /= weights.mean()
    classes = class_of.astype(np.int32)[stream]
    pairs = classes[:-2] * size + classes[1:-1]
    triples = sums(pairs * size + classes[2:], weights, size**3).reshape(-1, size)
    after_one = triples.reshape(size, size, size).sum(0)
    overall = (after_one.sum(0) + 1) / (after_one.sum() + size)
    after_one = _smoothed(after_one, overall)
    common = np.argsort(-triples.sum(1), kind="stable")[:_PAIR_ROWS]
    common = common[triples[common].any(1)]
    chances = np.vstack([after_one, _smoothed(triples[common], after_one[common % size])])
    rows = np.arange(size**2) % size
    rows[common] = size + np.arange(len(common))

    seen = np.bincount(stream, minlength=len(class_of))
    spaced = np.array([key.startswith(" ") for key in vocabulary.keys])
    spaces = np.bincount(class_of, seen * spaced, size) / (np.bincount(class_of, seen, size) + 1e-9)
    lifts = np.c_[128 + STEPS_PER_NAT * np.log(chances / overall), 255 * (chances * spaces).sum(1)]
    return {
        "class_of": class_of.astype(np.uint8),
        "class_rows": rows.astype(np.uint16),
        "class_lifts": np.rint(lifts.clip(0, 255)).astype(np.uint8).ravel(),
    }


def _smoothed(counts: Floats, shorter: Floats) -> Floats:
    chances: Floats = (counts + _SMOOTHING * shorter) / (counts.sum(1, keepdims=True) + _SMOOTHING)
    return chances


def _cluster(stream: NDArray[np.int32], words: int, size: int) -> NDArray[np.intp]:
    codes, counts = np.unique(stream[:-1].astype(np.int64) * words + stream[1:], return_counts=True)
    first, second = np.divmod(codes, words)
    by_second = np.argsort(second, kind="stable")
    sides = [(first, second, counts), (second[by_second], first[by_second], counts[by_second])]
    halves = [[_every_other(side, parity) for side in sides] for parity in (0, 1)]
    commonest = np.argsort(-np.bincount(stream, minlength=words), kind="stable")
    class_of = np.full(words, size - 1)
    class_of[commonest[:size]] = np.arange(size)

    for turn in range(_PASSES):
        links = sums(class_of[first] * size + class_of[second], counts, size**2)
        links = links.reshape(size, size) + 0.5
        # Whole numbers multiply exactly, so every machine's BLAS gives the same classes.
        fits = [np.rint(256 * np.log(side / side.sum(1)[:, None])).T for side in (links, links.T)]
        moved = class_of.copy()
        # Later passes move every other word, so that neighbours do not swap for ever.
        for parity in (0, 1) if turn < 2 else (turn % 2,):
            _move(moved[parity::2], halves[parity], fits, class_of)
        moved[commonest[:_ANCHORS]] = class_of[commonest[:_ANCHORS]]
        class_of = moved
    return class_of


def _every_other(side: _Side, parity: int) -> _Side:
    word, neighbour, count = side
    kept = word % 2 == parity
    return word[kept] // 2, neighbour[kept], count[kept]


def _move(moving: _Ids, sides: list[_Side], fits: list[Floats], class_of: _Ids) -> None:
    """Puts each of the `moving` words in the class that best fits its neighbours' classes."""
    size = len(fits[0])
    for low in range(0, len(moving), _BLOCK):
        height = min(_BLOCK, len(moving) - low)
        scores = np.zeros((height, size))
        for (word, neighbour, count), fit in zip(sides, fits, strict=True):
            part = slice(*np.searchsorted(word, [low, low + height]))
            cells = (word[part] - low) * size + class_of[neighbour[part]]
            scores += np.bincount(cells, count[part], height * size).reshape(-1, size) @ fit
        moving[low : low + height] = scores.argmax(1)
