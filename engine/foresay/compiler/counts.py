"""Finds the n-grams of each length, and decides which to keep."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foresay.compiler.corpus import Corpus
from foresay.compiler.recipe import Recipe
from foresay.compiler.tally import Ints, Tally, tally
from foresay.compiler.vocabulary import Vocabulary
from foresay.text.tokens import START


@dataclass
class Grams:
    """Every n-gram of one length, sorted by context and then by last word."""

    contexts: Ints  # the n-gram without its last word, as an index of the level below
    suffixes: Ints  # the n-gram without its first word, likewise
    words: Ints
    opens: NDArray[np.bool_]  # begins with START
    kept: NDArray[np.bool_]
    seen: Tally


def count_grams(
    corpus: Corpus, vocabulary: Vocabulary, recipe: Recipe, register: str | None
) -> Iterator[Grams]:
    """One level at a time, shortest first, so that only two are ever in memory."""
    stream, voices, sources = vocabulary.stream, corpus.voices, corpus.voice_sources
    if register:
        chosen = np.array([source.register == register for source in sources])[voices]
        stream, voices = stream[chosen], voices[chosen]
    size = len(vocabulary.keys)
    start = vocabulary.keys.index(START)
    words, root = np.arange(size, dtype=np.int32), np.zeros(size, np.int32)
    seen = tally(stream, size, voices, sources)
    grams = Grams(root, root, words, words == start, np.ones(size, bool), seen)
    yield grams

    gram_at = stream  # the n-gram that ends at each position, or -1 where none fits
    for length in range(2, recipe.order + 1):
        at = np.flatnonzero((gram_at[:-1] >= 0) & (stream[1:] != start)).astype(np.int32) + 1
        codes, inverse = np.unique(
            gram_at[at - 1].astype(np.int64) * size + stream[at], return_inverse=True
        )
        found = inverse.astype(np.int32)
        contexts, words = (part.astype(np.int32) for part in np.divmod(codes, size))
        suffixes = np.empty(len(codes), np.int32)
        suffixes[found] = gram_at[at]
        del codes, inverse
        seen = tally(found, len(words), voices[at], sources)

        min_count, min_weight = recipe.limits(length, len(corpus.stream))
        kept = seen.public & (seen.counts >= min_count)
        kept &= seen.weighted >= (recipe.min_register_weight if register else min_weight)
        kept &= grams.kept[contexts] & grams.kept[suffixes]
        grams = Grams(contexts, suffixes, words, grams.opens[contexts], kept, seen)
        yield grams
        gram_at = np.full(len(stream), -1, np.int32)
        gram_at[at] = found
