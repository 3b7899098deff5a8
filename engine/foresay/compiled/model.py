"""A model file: a vocabulary, and n-grams over it. docs/model.md gives the file's layout."""

import os
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import compress
from math import isqrt
from pathlib import Path
from typing import Any, NamedTuple

from foresay.compiled import container
from foresay.compiled.classes import Classes
from foresay.compiled.description import check_description
from foresay.compiled.ngrams import Level, Ngrams
from foresay.compiled.unknown_words import chances_of
from foresay.text.tokens import LAST_CHARACTER, SENTENCE_ENDS, START, is_word_key

FORMAT = 1
SHIPPED = container.ARTIFACTS / "model.safetensors"
GENERAL = "general"  # the name of the n-grams of all sources together
COMMON = 10  # times seen
_KEYS_CACHED = 4096


class Prefix(NamedTuple):
    """What the model knows of some characters, whatever their context."""

    first: int  # the ids of the keys that start with them
    end: int
    unknown_starts: float  # the chance that a word outside the vocabulary does
    unknown_is: float  # and that it is just these


class Model:
    unknown = 0  # the id of UNKNOWN, which sorts first

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = SHIPPED if path is None else Path(path)
        self.description: dict[str, Any]
        self.description, arrays = container.read(self.path, FORMAT)
        self.damage_named = container.DamageNamed(self.path)
        with self.damage_named:
            check_description(self.description)
            self.order: int = self.description["order"]
            self.keys = str(arrays["keys"], "utf-8").split("\0")
            lengths = range(1, self.order + 1)
            self.registers = {
                name: Ngrams([Level(arrays, f"{name}.{n}") for n in lengths], table["tokens"])
                for name, table in self.description["tables"].items()
            }
            self.general = self.registers.pop(GENERAL)
            self._spellings = arrays["spellings"]
            self._spelling_starts = arrays["spelling_starts"]
            self.spelling_shares = arrays["spelling_shares"]  # of 255
            self.classes = Classes(
                isqrt(len(arrays["class_rows"])),
                *(arrays[name] for name in ("class_of", "class_rows", "class_lifts")),
            )
            letters = arrays["letters"]
            if len(self.keys) != len(self.general.levels[0].words):
                raise ValueError("the vocabulary has the wrong length")
        # A cached method would make a cycle, and the server never collects those.
        cached = lru_cache(_KEYS_CACHED)
        self.id_of = cached(partial(_id_of, self.keys))
        self.per_million = cached(partial(_per_million, self.id_of, self.general))
        self.prefix = cached(partial(_prefix, self.keys, letters))

    def count_of(self, key: str) -> int:
        word = self.id_of(key)
        return 0 if word == self.unknown else self.general.levels[0].counts[word]

    def spelling(self, word: int) -> str:
        """How the token is most often written in mid-sentence."""
        unusual = self._spellings[self._spelling_starts[word] : self._spelling_starts[word + 1]]
        key = self.keys[word]
        return str(unusual, "utf-8", "replace") or (key[1:] if is_word_key(key) else key)

    def context(self, keys: Sequence[str]) -> list[int]:
        """The ids that the model conditions on after `keys`. Each sentence starts afresh."""
        ids: list[int] = []
        for key in keys[: -self.order : -1]:
            if key in SENTENCE_ENDS:
                ids.append(self.id_of(START))
                break
            ids.append(self.id_of(key))
        return ids[::-1]

    @cached_property
    def common_keys(self) -> frozenset[str]:
        """Those seen at least COMMON times."""
        return frozenset(compress(self.keys, map(COMMON.__le__, self.general.levels[0].counts)))


def _id_of(keys: list[str], key: str) -> int:
    at = bisect_left(keys, key)
    return at if at < len(keys) and keys[at] == key else Model.unknown


def _per_million(id_of: Callable[[str], int], ngrams: Ngrams, key: str) -> float:
    word = id_of(key)
    return 0.0 if word == Model.unknown else 1e6 * ngrams.levels[0].counts[word] / ngrams.tokens


def _prefix(keys: list[str], letters: memoryview, prefix: str) -> Prefix:
    first = bisect_left(keys, prefix)
    return Prefix(
        first, bisect_left(keys, prefix + LAST_CHARACTER, first), *chances_of(letters, prefix)
    )
