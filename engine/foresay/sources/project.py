"""A project's words: its README, the names of its files, and the identifiers in them."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from foresay.safety.secrets import blank_secrets, holds_secret
from foresay.sources.project_files import project_files, read_start
from foresay.sources.project_names import Names
from foresay.text.paragraphs import markdown_paragraphs

MOST_FILES = 50_000
MOST_SECONDS = 30.0
# In characters:
MOST_RETURNED = 150_000
_README_SHARE = 15_000
_PATH_SHARE = 20_000
_FILE_NAME_SHARE = 15_000
_MOST_READ = 20_000_000
_MOST_READ_OF_A_FILE = 300_000

_TEST = re.compile(
    r"(?:^|[/_.-])(?:tests?|specs?|fixtures?|testdata|examples?)[/_.-]|\.pyi$|\.d\.ts$", re.I
)
_DATA = re.compile(
    r"(?:[.-]lock(?:\.\w+)?|\.min\.\w+|\.(?:map|sum|svg|csv|tsv|jsonl|log|pdf))$", re.I
)
_README = re.compile(r"readme(?:\.(?:md|markdown|rst|txt))?", re.I)


def project_texts(root: str | os.PathLike[str]) -> list[str]:
    """README paragraphs, then file paths, then identifiers, each of them once, commonest first.

    A home folder, or any folder above it, is not a project and gives nothing.
    """
    root = Path(os.path.realpath(root))
    if root == root.parent or Path.home().resolve().is_relative_to(root):
        return []
    started = time.monotonic()

    paths = []
    for path in project_files(root):
        if path and not holds_secret(path):
            paths.append(path)
        late = time.monotonic() > started + MOST_SECONDS / 2
        if late or len(paths) == MOST_FILES:
            break
    tests = {path for path in paths if _TEST.search(path)}
    paths.sort(key=tests.__contains__)

    names = Names()
    for path in paths:
        late = time.monotonic() > started + MOST_SECONDS
        if late or names.characters_read > _MOST_READ:
            break
        if not _DATA.search(path):
            names.read(read_start(root / path, _MOST_READ_OF_A_FILE), path in tests)

    texts = _within(_README_SHARE, _readme(root, paths))
    whole_paths = _within(_PATH_SHARE, paths)
    file_names = dict.fromkeys(path.rpartition("/")[2] for path in paths[len(whole_paths) :])
    texts += _joined(whole_paths + _within(_FILE_NAME_SHARE, file_names))
    chosen = set(_within(MOST_RETURNED - sum(len(text) + 1 for text in texts), names.most_wanted()))
    return texts + _joined([name for name in names.commonest() if name in chosen])


def _readme(root: Path, paths: list[str]) -> Iterator[str]:
    if name := next(filter(_README.fullmatch, paths), None):
        lines = read_start(root / name, 4 * _README_SHARE).split("\n")
        for _, paragraph in markdown_paragraphs(blank_secrets(lines)):
            yield paragraph


def _within(room: int, texts: Iterable[str]) -> list[str]:
    taken = []
    for text in texts:
        room -= len(text) + 1
        if room < 0:
            break
        taken.append(text)
    return taken


def _joined(words: list[str]) -> list[str]:
    """Lines of words. Neighbours that read as a secret, as `password sha256` does, are parted."""
    lines = []
    for start in range(0, len(words), 10):
        some = words[start : start + 10]
        line = " ".join(some)
        lines += some if holds_secret(line) else [line]
    return lines
