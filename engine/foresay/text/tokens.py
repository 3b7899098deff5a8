"""The one tokenizer, for compiling and for answering.

A token is a word, a line break, or one mark with the spaces that touch it: `fix it (now), ok`
is `fix`, `it`, ` (`, `now`, `)`, `, `, `ok`. A space between two words is implied.

Tokens are counted under their *key*: lower case, and for a word with a space in front. Keys are
kept sorted, so "starts with what was typed" and "starts with a space" are each one range.
"""

import re

START = "\x02"  # stands before a text; never predicted
END = "\x03"
UNKNOWN = "\x01"  # any word outside a model's vocabulary
LAST_CHARACTER = "\U0010ffff"  # prefix + this sorts after every key with that prefix
SENTENCE_ENDS = frozenset({START, "\n", ". ", "? ", "! "})

# Python's \w leaves out accents and the vowel signs of Hebrew, Arabic and the Indic scripts.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
# An apostrophe at the very end may be the one in "doesn't", so it stays with its word.
TOKEN = re.compile(rf"\w{_LETTER}*(?:['’](?:{_LETTER}+|\Z))*| ?[^\w\s\x00-\x1f\ud800-\udfff] ?|\n")


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(text)


def is_word(token: str) -> bool:
    return token[:1].isalnum() or token[:1] == "_"


def is_word_key(key: str) -> bool:
    return key[:1] == " " and is_word(key[1:2])


def key_of(token: str) -> str:
    # "İ" is the one letter whose lower case is longer, and ghosts are cut from words by length.
    folded = token.replace("’", "'").replace("İ", "i").lower()
    return " " + folded if is_word(token) else folded


def shows_spelling(token: str, previous_key: str) -> bool:
    """False for a capital that may be there only because a sentence begins."""
    return previous_key not in SENTENCE_ENDS or token[1:] != token[1:].lower()
