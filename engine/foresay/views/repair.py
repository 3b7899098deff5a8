"""Mends a context that holds an unknown word, so that the words before it still count."""

import sys
from bisect import bisect_right
from functools import lru_cache

from foresay.compiled.model import Model
from foresay.sources.evidence import Evidence
from foresay.text.tokens import SENTENCE_ENDS, TOKEN, is_word, is_word_key, key_of

_REACH = 200  # characters that hold any context


def repaired(text: str, evidence: Evidence) -> str:
    """`text`, which the draft holds, with the unknown words in the model's context mended.

    One that is last is dropped. Any other gives way to the word likeliest before the next token.
    """
    model = evidence.model
    tokens = list(TOKEN.finditer(text, max(len(text) - _REACH, 0)))
    following = ""
    for token in tokens[: -model.order : -1]:
        key = key_of(token[0])
        if key in SENTENCE_ENDS:
            break
        # A word that the writer has used before has contexts of its own.
        if is_word(token[0]) and not model.count_of(key) and evidence.times_written(key) < 2:
            if not following:
                text = text[: token.start()]
                continue
            if known := likeliest_before(following, model):
                text, key = text[: token.start()] + known[1:] + text[token.end() :], known
        following = key
    return text


@lru_cache(256)
def likeliest_before(key: str, model: Model) -> str:
    """The key of the word seen most often before `key`, or "" if there is none."""
    if (word := model.id_of(key)) == model.unknown:
        return ""
    words, pairs = model.general.levels[:2]
    # Pairs are sorted by their first word, so the second is searched for as bytes.
    width, seconds = pairs.words.itemsize, pairs.words.tobytes()
    if word >> 8 * width:
        return ""
    wanted, best, most, at = word.to_bytes(width, sys.byteorder), "", 0, -1
    while (at := seconds.find(wanted, at + 1)) >= 0:
        if at % width == 0 and pairs.counts[at // width] > most:
            first = model.keys[bisect_right(words.children, at // width) - 1]
            if is_word_key(first):
                best, most = first, pairs.counts[at // width]
    return best
