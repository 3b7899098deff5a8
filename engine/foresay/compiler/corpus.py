"""Reads a recipe's sources into one stream of token ids."""

import itertools
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foresay.compiler.recipe import Recipe, Source
from foresay.errors import ForesayError
from foresay.safety.secrets import without_secrets
from foresay.text.lines import OnBytes
from foresay.text.reading import Text, read_texts
from foresay.text.tokens import END, SENTENCE_ENDS, START, UNKNOWN, tokenize

MOST_TOKENS = 1_000_000_000

Keep = Callable[[Source, Text], bool]

# Each pattern sits behind a cheap sign of it, because most texts have no address.
_ADDRESSES = [
    (re.compile(sign), re.compile(address))
    for sign, address in (
        (r"://", r"(?<![\w+])[\w+]+://\S+"),
        (r"www\.", r"\bwww\.\S+"),
        (r"@[\w-]+\.[^\W\d]", r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[^\W\d][\w-]*)+"),
        (r"\.\d+\.\d+\.\d", r"\b\d{1,3}(?:\.\d{1,3}){3}\b"),
        (r"-\d{4}\b", r"\(?\b\d{3}\)?[-. ]\d{3}-\d{4}\b"),
        (
            r" (?:St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Lane|Drive)\b",
            r"\b\d+\w?,? (?:[A-Z]\w*\.? ){1,3}"
            r"(?:St|Street|Ave|Avenue|Rd|Road|Blvd|Boulevard|Lane|Drive)\b",
        ),
    )
]
_REDACTED = "x" * 40  # too long for any vocabulary, so it is counted as an unknown word


@dataclass
class Corpus:
    spellings: list[str]
    stream: NDArray[np.int32]  # indexes `spellings`; START stands before every sentence
    voices: NDArray[np.int32]  # who wrote each token: a source, or one writer within it
    voice_sources: list[Source]
    characters: list[int]  # for each source of the recipe


def read_corpus(
    recipe: Recipe, keep: Keep | None = None, on_bytes: OnBytes | None = None
) -> Corpus:
    """`keep` chooses among the texts, and `on_bytes` follows the reading."""
    ids: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    start, end, _ = ids[START], ids[END], ids[UNKNOWN]
    voice_ids: defaultdict[tuple[int, str], int] = defaultdict(itertools.count().__next__)
    stream, voices, lengths = array("i"), array("i"), array("i")
    characters = [0] * len(recipe.sources)
    for number, source in enumerate(recipe.sources):
        for writer, text in chosen_texts(source, keep, recipe.distinct, on_bytes):
            if tokens := tokenize(_without_addresses(without_secrets(text)).strip()):
                stream.extend([start, *map(ids.__getitem__, tokens), end])
                voices.append(voice_ids[number, writer])
                lengths.append(len(tokens) + 2)
                characters[number] += len(text)
            if len(stream) > MOST_TOKENS:
                raise ForesayError(f"the sources hold more than {MOST_TOKENS:,} tokens")
    if not stream:
        names = ", ".join(str(source.path) for source in recipe.sources)
        raise ForesayError(f"there is no text to compile in {names}")

    tokens_read = np.frombuffer(stream, np.int32)
    stops = [ids[mark] for mark in SENTENCE_ENDS - {START} if mark in ids]
    sentences = np.flatnonzero(np.isin(tokens_read, stops)) + 1
    voice_of_token = np.repeat(np.frombuffer(voices, np.int32), lengths)
    return Corpus(
        spellings=list(ids),
        stream=np.insert(tokens_read, sentences, start),
        voices=np.insert(voice_of_token, sentences, voice_of_token[sentences]),
        voice_sources=[recipe.sources[number] for number, _ in voice_ids],
        characters=characters,
    )


def chosen_texts(
    source: Source,
    keep: Keep | None = None,
    distinct: bool = False,
    on_bytes: OnBytes | None = None,
) -> Iterator[tuple[str, str]]:
    """Each text that `source` asks for, with its writer."""
    seen = set()
    for text in read_texts(source.path, source.field, on_bytes=on_bytes):
        if any(text.record.get(name) != value for name, value in source.where.items()):
            continue
        if keep and not keep(source, text):
            continue
        written = (writer_of(text, source.group) if source.group else "", text.text)
        if written not in seen:
            yield written
        if distinct:
            seen.add(written)


def writer_of(text: Text, group: str) -> str:
    if group not in text.record:
        raise ForesayError(f"{text.path}:{text.line}: no field `{group}` to name its writer")
    return str(text.record[group])


def _without_addresses(text: str) -> str:
    for sign, address in _ADDRESSES:
        if sign.search(text):
            text = address.sub(_REDACTED, text)
    return text
