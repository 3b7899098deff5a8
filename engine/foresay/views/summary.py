"""Describes a model: its sizes, its sources, and its commonest words and n-grams."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from foresay.compiled.model import GENERAL, Model
from foresay.ghost import gate
from foresay.text.tokens import END, START, UNKNOWN, is_word_key


class Table(TypedDict):
    name: str  # "general", or a register
    tokens: int  # compiled into it
    ngrams: list[int]  # kept, for each length from 1


class SourceSize(TypedDict):
    name: str
    weight: float
    characters: int


class Phrase(TypedDict):
    text: str
    count: int


class Summary(TypedDict):
    bytes: int
    order: int
    words: int
    marks: int
    tables: list[Table]
    sources: list[SourceSize]
    commonest: list[list[Phrase]]  # for each length from 1; words only, without marks


def summarize(model: Model, top: int = 10) -> Summary:
    """Plain lists and dictionaries, ready for JSON."""
    words = sum(map(is_word_key, model.keys))
    with model.damage_named:
        return Summary(
            bytes=model.path.stat().st_size,
            order=model.order,
            words=words,
            marks=len(model.keys) - words - len((UNKNOWN, START, END)),
            tables=[
                Table(name=name, tokens=table.tokens, ngrams=[len(n.words) for n in table.levels])
                for name, table in ({GENERAL: model.general} | model.registers).items()
            ],
            sources=[
                SourceSize(name=s["name"], weight=s["weight"], characters=s["characters"])
                for s in model.description["sources"]
            ],
            commonest=[[*islice(_phrases(model, n), top)] for n in range(1, model.order + 1)],
        )


def fingerprint(model: Model) -> str:
    """Tells which model and gate a measurement was made with."""
    return hashlib.sha256(model.path.read_bytes() + gate.SHIPPED.read_bytes()).hexdigest()[:16]


def ngram_at(model: Model, length: int, place: int) -> tuple[int, ...]:
    """The ids of the n-gram at `place` among those of its `length`."""
    levels = model.general.levels
    ids = [levels[length - 1].words[place]]
    for parent in reversed(levels[: length - 1]):
        place = bisect_right(parent.children, place) - 1
        ids.append(parent.words[place])
    return tuple(reversed(ids))


def _phrases(model: Model, length: int) -> Iterator[Phrase]:
    """Commonest first, and ties in alphabetical order."""
    counts = model.general.levels[length - 1].counts
    for place in sorted(range(len(counts)), key=counts.__getitem__, reverse=True):
        ids = ngram_at(model, length, place)
        if all(is_word_key(model.keys[word]) for word in ids):
            yield Phrase(text=" ".join(map(model.spelling, ids)), count=counts[place])
