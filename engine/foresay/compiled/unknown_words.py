"""How words outside the vocabulary are spelled: trigrams over a small alphabet."""

from foresay.compiled.ngrams import WHOLE
from foresay.text.tokens import is_word_key

LETTER_CLASSES = 30
_PAIRS = LETTER_CLASSES**2
_CLASS_OF = {c: i for i, c in enumerate(b"abcdefghijklmnopqrstuvwxyz_", 1)}
_CLASS_OF |= dict.fromkeys(b"0123456789", 28)
_TO_CLASSES = bytes(_CLASS_OF.get(byte, LETTER_CLASSES - 1) for byte in range(256))


def letter_classes(word: str) -> bytes:
    """`word` in that alphabet, where 0 is the edge of a word."""
    return word.encode("ascii", "replace").translate(_TO_CLASSES)


def chances_of(trigrams: memoryview, key: str) -> tuple[float, float]:
    """That an unknown word starts with `key`, and that it is `key`."""
    if not is_word_key(key):
        return float(key == " "), 0.0
    chance, pair = 1.0, 0
    for letter in letter_classes(key[1:]):
        triple = pair * LETTER_CLASSES + letter
        chance *= trigrams[triple] / WHOLE
        pair = triple % _PAIRS
    return chance, chance * trigrams[pair * LETTER_CLASSES] / WHOLE
