"""Chooses the words that a model knows, their spellings, and what unknown words look like."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foresay.compiled.ngrams import WHOLE
from foresay.compiled.unknown_words import LETTER_CLASSES, letter_classes
from foresay.compiler.corpus import Corpus
from foresay.compiler.recipe import Recipe
from foresay.compiler.tally import Ints, tally
from foresay.safety.decency import may_be_compiled
from foresay.text.tokens import END, START, UNKNOWN, is_word_key, key_of, shows_spelling

_OPENING_WEIGHT = 1e-6  # a sentence's first word decides a spelling only if nothing else does


@dataclass
class Vocabulary:
    keys: list[str]  # sorted
    stream: Ints  # the corpus, as indexes of `keys`
    arrays: dict[str, NDArray[Any]]


def choose_vocabulary(corpus: Corpus, recipe: Recipe) -> Vocabulary:
    spelled_keys = [key_of(spelling) for spelling in corpus.spellings]
    keys = sorted(set(spelled_keys))
    index = {key: i for i, key in enumerate(keys)}
    key_of_spelling = np.array([index[key] for key in spelled_keys], np.int32)
    seen = tally(key_of_spelling[corpus.stream], len(keys), corpus.voices, corpus.voice_sources)

    min_count, min_weight = recipe.limits(1, len(corpus.stream))
    special = [index[key] for key in (UNKNOWN, START, END)]
    eligible = seen.public & (seen.counts >= min_count) & (seen.weighted >= min_weight)
    eligible[special] = False
    ranked = np.flatnonzero(eligible)[np.argsort(-seen.weighted[eligible], kind="stable")]
    known = np.zeros(len(keys), bool)
    known[special + [i for i in ranked if may_be_compiled(keys[i])][: recipe.vocabulary]] = True

    ids = (np.cumsum(known) - 1).astype(np.int32)
    id_of_spelling = np.where(known, ids, ids[index[UNKNOWN]])[key_of_spelling]
    kept = [keys[i] for i in np.flatnonzero(known)]
    rare = [keys[i] for i in np.flatnonzero(~known | (seen.counts == 1))]
    arrays: dict[str, NDArray[Any]] = {
        "keys": np.frombuffer("\0".join(kept).encode(), np.uint8),
        "letters": _letter_trigrams([key[1:] for key in rare if is_word_key(key)]),
        **_spellings(corpus, kept, id_of_spelling),
    }
    return Vocabulary(kept, id_of_spelling[corpus.stream], arrays)


def _spellings(corpus: Corpus, keys: list[str], ids: Ints) -> dict[str, NDArray[Any]]:
    """Each word's commonest spelling, where that is not its key, and that spelling's share."""
    opens = np.roll(corpus.stream == corpus.spellings.index(START), 1)
    telling = np.array([shows_spelling(spelling, START) for spelling in corpus.spellings])
    weights = np.array([source.weight for source in corpus.voice_sources], float)[corpus.voices]
    unsure = opens & ~telling[corpus.stream]
    weights[unsure] *= _OPENING_WEIGHT
    votes = np.bincount(corpus.stream, weights, len(ids))
    sure = np.bincount(corpus.stream[~unsure], minlength=len(ids)) > 0

    by_word = np.lexsort((-votes, ids))
    winners = by_word[np.searchsorted(ids[by_word], np.arange(len(keys)))]
    shares = votes[winners] / np.maximum(np.bincount(ids, votes), 1e-30)
    unusual = []
    for key, winner in zip(keys, winners, strict=True):
        spelling = corpus.spellings[winner].replace("’", "'")
        differs = is_word_key(key) and sure[winner] and spelling != key[1:]
        unusual.append(spelling.encode() if differs else b"")
    return {
        "spellings": np.frombuffer(b"".join(unusual), np.uint8),
        "spelling_starts": np.cumsum([0, *map(len, unusual)]).astype(np.uint32),
        "spelling_shares": np.rint(255 * shares).astype(np.uint8),
    }


def _letter_trigrams(words: list[str]) -> NDArray[np.uint32]:
    """P(letter | the two before) among rare words, each order smoothed towards the one below."""
    size = LETTER_CLASSES
    letters = np.array([c for word in words for c in (0, 0, *letter_classes(word), 0)], np.int64)
    triples = (letters[:-2] * size + letters[1:-1]) * size + letters[2:]
    inside = (letters[1:-1] > 0) | (letters[2:] > 0)
    counts = np.bincount(triples[inside], minlength=size**3).reshape(size, size, size)
    chances = np.full(size, 1 / size)
    for level in (counts.sum((0, 1)), counts.sum(0), counts):
        chances = (level + size * chances) / (level.sum(-1, keepdims=True) + size)
    return np.asarray(np.ceil(WHOLE * chances), np.uint32).ravel()
