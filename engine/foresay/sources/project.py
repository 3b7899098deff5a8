"""A project's words: its README, the names of its files, and the identifiers in them."""

import os
import re
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from foresay.safety.secrets import blank_secrets, holds_secret
from foresay.sources.project_files import project_files, read_start
from foresay.text.reading import markdown_paragraphs

MOST_FILES = 50_000
MOST_SECONDS = 30.0
# In characters:
MOST_RETURNED = 150_000
_README_SHARE = 15_000
_PATH_SHARE = 20_000
_FILE_NAME_SHARE = 15_000
_MOST_READ = 20_000_000
_MOST_READ_OF_A_FILE = 300_000
_LONGEST_LINE = 400  # longer ones are data, or minified

_MOST_NAMES = 150_000  # different identifiers counted
_COMMON_NAMES = 1_000  # kept whether or not the project defines them

_NAME = re.compile(r"\b[A-Za-z_][A-Za-z0-9_]{4,59}\b")
_DEFINITION = re.compile(
    r"\b(?:def|class|function\*?|fn|fun|func(?: \([^()]*\))?|struct|enum|trait|interface|type"
    r"|module|define|export (?:const|let)) +(?:\w+[.:])?(\w+)"
    r"|^(?:const |let |var |local )?(\w+)(?:: [^=]+)? ="
    r"|^\s*(?:(?!return|new|await|else)[\w<>\[\]:,]+[ *&]+){1,5}"
    r"(\w+)\((?:[^;]*\{|[^;]*,|[^;()]*\))$"
)
_TEST = re.compile(
    r"(?:^|[/_.-])(?:tests?|specs?|fixtures?|testdata|examples?)[/_.-]|\.pyi$|\.d\.ts$", re.I
)
_DATA = re.compile(
    r"(?:[.-]lock(?:\.\w+)?|\.min\.\w+|\.(?:map|sum|svg|csv|tsv|jsonl|log|pdf))$", re.I
)
_README = re.compile(r"readme(?:\.(?:md|markdown|rst|txt))?", re.I)

_Item = TypeVar("_Item")


def project_texts(root: str | os.PathLike[str], stop: threading.Event | None = None) -> list[str]:
    """README paragraphs, then file paths, then identifiers, each of them once, commonest first.

    A home folder, or any folder above it, is not a project and gives nothing.
    Setting `stop` ends the work early, as running out of time does.
    """
    root = Path(os.path.realpath(root))
    if root == root.parent or Path.home().resolve().is_relative_to(root):
        return []
    stop = stop or threading.Event()
    started = time.monotonic()

    paths = []
    for path in _paced(project_files(root), every=16):
        if path and not holds_secret(path):
            paths.append(path)
        late = time.monotonic() > started + MOST_SECONDS / 2
        if late or len(paths) == MOST_FILES or stop.is_set():
            break
    tests = {path for path in _paced(paths) if _TEST.search(path)}
    paths.sort(key=tests.__contains__)

    names = _Names()
    for path in _paced(paths, every=3):
        late = time.monotonic() > started + MOST_SECONDS
        if late or names.characters_read > _MOST_READ or stop.is_set():
            break
        if not _DATA.search(path):
            names.read(read_start(root / path, _MOST_READ_OF_A_FILE), path in tests)

    texts = _within(_README_SHARE, _readme(root, paths))
    whole_paths = _within(_PATH_SHARE, paths)
    file_names = dict.fromkeys(
        path.rpartition("/")[2] for path in _paced(paths[len(whole_paths) :])
    )
    texts += _joined(whole_paths + _within(_FILE_NAME_SHARE, file_names))
    return texts + _joined(names.best(MOST_RETURNED - sum(len(text) + 1 for text in texts)))


class _Names:
    """Counts identifiers, and notes the ones that the project defines outside its tests."""

    def __init__(self) -> None:
        self.characters_read = 0
        self._counts: Counter[str] = Counter()
        self._defined: set[str] = set()

    def read(self, text: str, is_test: bool) -> None:
        if "\0" in text:
            return
        self.characters_read += len(text)
        lines = (line for line in _paced(text.split("\n")) if len(line) <= _LONGEST_LINE)
        names = []
        for line in blank_secrets(lines):
            if found := _NAME.findall(line):
                names += found
                if not is_test and (definition := _DEFINITION.search(line)):
                    self._defined.add(definition[definition.lastindex or 0])
        full = len(self._counts) >= _MOST_NAMES
        self._counts.update(filter(self._counts.__contains__, names) if full else names)

    def best(self, room: int) -> list[str]:
        """What fits in `room` characters: the commonest names, the defined ones, then the rest."""
        ranks = defaultdict(list)  # sorted by hand, since one long sort would hold up other threads
        for name, count in _paced(self._counts.items()):
            # A stray word with digits in it may be a password under an innocent name.
            if count > 1 or name in self._defined or not any(map(str.isdigit, name)):
                ranks[-count, name.startswith("_"), len(name)].append(name)
        ranked = [name for rank in sorted(ranks) for name in ranks[rank]]
        common, defined, compound, plain = ranked[:_COMMON_NAMES], [], [], []
        for name in _paced(ranked[_COMMON_NAMES:]):
            if name in self._defined:
                defined.append(name)
            elif "_" in name or not name[1:].islower():
                compound.append(name)
            else:
                plain.append(name)
        chosen = set(_within(room, common + defined + compound + plain))
        return [name for name in _paced(ranked) if name in chosen]


def _readme(root: Path, paths: list[str]) -> Iterator[str]:
    if name := next(filter(_README.fullmatch, _paced(paths)), None):
        lines = read_start(root / name, 4 * _README_SHARE).split("\n")
        for paragraph in markdown_paragraphs(blank_secrets(_paced(lines)), root / name):
            yield paragraph.text


def _within(room: int, texts: Iterable[str]) -> list[str]:
    taken = []
    for text in _paced(texts):
        room -= len(text) + 1
        if room < 0:
            break
        taken.append(text)
    return taken


def _joined(words: list[str]) -> list[str]:
    """Lines of words. Neighbours that read as a secret, as `password sha256` does, are parted."""
    lines = []
    for start in _paced(range(0, len(words), 10), every=4):
        some = words[start : start + 10]
        line = " ".join(some)
        lines += some if holds_secret(line) else [line]
    return lines


def _paced(items: Iterable[_Item], every: int = 64) -> Iterator[_Item]:
    """Hands over the interpreter's lock often, so that a thread answering keys need not wait."""
    for number, item in enumerate(items, 1):
        if number % every == 0:
            time.sleep(0)
        yield item
