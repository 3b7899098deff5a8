"""Finds where a phrase was written: in the stored history, or in a model's source files.

Counts keep no trace of their origin, so the text itself is searched, as it stands today.
"""

import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from foresay.compiled.model import Model
from foresay.errors import ForesayError
from foresay.safety.secrets import without_secrets
from foresay.text.reading import read_texts
from foresay.text.tokens import SENTENCE_ENDS, START, TOKEN, is_word_key, key_of

if TYPE_CHECKING:
    from foresay.store import Entry

PLACES_SHOWN = 3
_MOST_SEARCHED = 30_000_000  # characters, so that an answer comes within seconds
_JSON = re.compile(r"\.(?:nd)?jsonl?(?:\.gz)?\Z", re.I)  # a text on each line, however long


class Clue(NamedTuple):
    context: tuple[str, ...]  # keys
    key: str  # what the next key starts with


class _Passage(NamedTuple):
    text: str
    name: str
    line: int = 0  # of its start, if its lines are those of the file `name`


def places_in_history(clues: Sequence[Clue], entries: "Iterable[Entry]") -> dict[Clue, list[str]]:
    """The latest places of each clue. `entries` are oldest first."""
    newest_first = reversed(list(entries) if clues else [])
    return _search(clues, map(_stored, newest_first), frozenset({START}))


def places_in_sources(clues: Sequence[Clue], model: Model) -> dict[Clue, list[str]]:
    """The first places of each clue, in those of the model's sources that are at hand."""
    with model.damage_named:
        return _search(clues, _compiled(model), SENTENCE_ENDS)


def _stored(entry: "Entry") -> _Passage:
    if entry.source == "file" and entry.path and not _JSON.search(entry.path):
        return _Passage(entry.text, entry.path, entry.line)
    if entry.path:
        return _Passage(entry.text, entry.origin)
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time))
    return _Passage(entry.text, f"{entry.source}, {when}")


def _compiled(model: Model) -> Iterator[_Passage]:
    folder = model.path.resolve().parent
    for source in model.description["sources"]:
        with suppress(ForesayError, OSError):  # what can no longer be read is not at hand
            path = Path(os.path.realpath(folder / source.get("path", "")))
            if "path" not in source or not (path.is_file() or path.is_dir()):
                continue
            for text in read_texts(path, source["field"]):
                if any(text.record.get(name) != value for name, value in source["where"].items()):
                    continue
                if text.record:
                    yield _Passage(text.text, f"{text.path}:{text.line}")
                else:
                    yield _Passage(text.text, os.fspath(text.path), text.line)


def _search(
    clues: Sequence[Clue], passages: Iterator[_Passage], starts: frozenset[str]
) -> dict[Clue, list[str]]:
    """The keys in `starts` are all taken for the start of a text."""
    found: dict[Clue, list[str]] = {clue: [] for clue in clues}
    sought = {c: [key[1:] for key in (c.key, *c.context) if is_word_key(key)] for c in clues}
    room = _MOST_SEARCHED
    while sought and room > 0 and (passage := next(passages, None)):
        room -= len(passage.text)
        folded = key_of(passage.text)
        for clue in [c for c, words in sought.items() if all(map(folded.__contains__, words))]:
            places = dict.fromkeys([*found[clue], *_places(clue, passage, starts)])
            found[clue] = list(places)[:PLACES_SHOWN]
            if len(places) >= PLACES_SHOWN:
                del sought[clue]
    return found


def _places(clue: Clue, passage: _Passage, starts: frozenset[str]) -> Iterator[str]:
    context = [START if key in starts else key for key in clue.context]
    keys, line = [START], passage.line
    for token in TOKEN.findall(without_secrets(passage.text)):
        key = key_of(token)
        if key.startswith(clue.key) and keys[len(keys) - len(context) :] == context:
            yield f"{passage.name}:{line}" if passage.line else passage.name
        keys.append(START if key in starts else key)
        line += token == "\n"
