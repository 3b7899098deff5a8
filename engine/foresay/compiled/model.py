"""A model file: a vocabulary, and n-grams over it. docs/model.md gives the file's layout."""

import os
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from pathlib import Path
from typing import Any

from foresay.compiled import container
from foresay.compiled.classes import Classes
from foresay.compiled.ngrams import WHOLE, Level, Ngrams
from foresay.text.tokens import SENTENCE_ENDS, START, is_word_key

FORMAT = 1
SHIPPED = container.ARTIFACTS / "model.safetensors"
GENERAL = "general"  # the name of the n-grams of all sources together
_LARGEST = 2**63
LETTER_CLASSES = 30
_PAIRS = LETTER_CLASSES**2
_CLASS_OF = {c: i for i, c in enumerate(b"abcdefghijklmnopqrstuvwxyz_", 1)}
_CLASS_OF |= dict.fromkeys(b"0123456789", 28)
_TO_CLASSES = bytes(_CLASS_OF.get(byte, LETTER_CLASSES - 1) for byte in range(256))


def letter_classes(word: str) -> bytes:
    """`word` in the alphabet of the unknown-word model, where 0 is the edge of a word."""
    return word.encode("ascii", "replace").translate(_TO_CLASSES)


class Model:
    unknown = 0  # the id of UNKNOWN, which sorts first

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = SHIPPED if path is None else Path(path)
        self.description: dict[str, Any]
        self.description, arrays = container.read(self.path, FORMAT)
        self.damage_named = container.DamageNamed(self.path)
        with self.damage_named:
            _check(self.description)
            self.order: int = self.description["order"]
            self.keys = str(arrays["keys"], "utf-8").split("\0")
            self.registers = {
                name: Ngrams(self._levels(name, arrays), table["tokens"])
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
            self._letters = arrays["letters"]
            if len(self.keys) != len(self.general.levels[0].words):
                raise ValueError("the vocabulary has the wrong length")
        self.id_of = lru_cache(4096)(self._id_of)
        self.per_million = lru_cache(4096)(self._per_million)
        self.unknown_word = lru_cache(4096)(self._unknown_word)

    def _levels(self, table: str, arrays: dict[str, memoryview]) -> list[Level]:
        return [
            Level(*(arrays[f"{table}.{n}.{field}"] for field in Level._fields))
            for n in range(1, self.order + 1)
        ]

    def _id_of(self, key: str) -> int:
        at = bisect_left(self.keys, key)
        return at if at < len(self.keys) and self.keys[at] == key else self.unknown

    def count_of(self, key: str) -> int:
        word = self.id_of(key)
        return 0 if word == self.unknown else self.general.levels[0].counts[word]

    def _per_million(self, key: str) -> float:
        return 1e6 * self.count_of(key) / self.general.tokens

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

    def _unknown_word(self, key: str) -> tuple[float, float]:
        """The chances that a word outside the vocabulary starts with `key`, and that it is it."""
        if not is_word_key(key):
            return float(key == " "), 0.0
        chance, pair, letters = 1.0, 0, self._letters
        for letter in letter_classes(key[1:]):
            triple = pair * LETTER_CLASSES + letter
            chance *= letters[triple] / WHOLE
            pair = triple % _PAIRS
        return chance, chance * letters[pair * LETTER_CLASSES] / WHOLE


def _check(description: dict[str, Any]) -> None:
    """Raises ValueError unless the description is as the compiler writes it."""
    match description:
        case {"order": int(order), "tables": dict(tables), "sources": list(sources)} if (
            order > 0 and all(map(_is_table, tables.values())) and all(map(_is_source, sources))
        ):
            return
    raise ValueError("the description is malformed")


def _is_table(table: object) -> bool:
    match table:
        case {"tokens": int(tokens)}:
            return 0 <= tokens < _LARGEST
    return False


def _is_source(source: Any) -> bool:
    match source:
        case {"name": str(), "weight": int() | float() as weight, "characters": int(characters)}:
            whereabouts = [type(source.get(name)) for name in ("path", "field", "where")]
            is_placed = "path" not in source or whereabouts == [str, str, dict]
            return is_placed and 0 < weight < _LARGEST and 0 <= characters < _LARGEST
    return False
