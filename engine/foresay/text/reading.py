"""Reads the texts in files and folders: plain text, Markdown and JSON Lines, gzipped or not."""

import gzip
import io
import json
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from foresay.errors import ForesayError
from foresay.safety.secrets import is_secret_file
from foresay.text.fences import without_code_blocks

LONGEST_LINE = 32_000_000  # characters
_LONG_PARAGRAPH = 10_000  # past this it is a list with a text on each line, and is cut at line ends

_MARKDOWN = {".md", ".markdown", ".mdx"}
_JSON_LINES = {".jsonl", ".ndjson"}
_READ_IN_FOLDERS = _MARKDOWN | _JSON_LINES | {".txt", ".text", ".rst", ".adoc", ".org"}

_JSON = json.JSONDecoder(strict=False)  # lets a tab stand in a string
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FRONT_MATTER = re.compile(
    r"\s*(?:---\n(?=[\w#\"'-]).*?\n(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)$", re.S | re.M
)
_LIST_ITEM = re.compile(r"^ {0,3}(?:[-*+]|\d+[.)])\s", re.M)

OnBytes = Callable[[int], object]
OnBroken = Callable[[ForesayError], object]


class Text(NamedTuple):
    text: str
    path: Path
    line: int
    record: dict[str, Any]  # the JSON object, or {}


def read_texts(
    path: str | os.PathLike[str],
    field: str = "text",
    on_bytes: OnBytes | None = None,
    on_broken: OnBroken | None = None,
) -> Iterator[Text]:
    """Each record of JSON Lines, or each paragraph of anything else, in a file or a folder.

    `on_bytes` hears of each further stretch read, up to `total_bytes(path)` in all.
    A broken record is an error, unless there is an `on_broken` to hand it to.
    """
    for file in _files(Path(path)):
        kind = _kind(file)
        if kind in _JSON_LINES or kind == ".json":
            yield from _records(file, field, on_bytes, on_broken or _refuse)
        elif kind in _MARKDOWN:
            yield from markdown_paragraphs(read_lines(file, on_bytes), file)
        else:
            yield from _paragraphs(read_lines(file, on_bytes), file)


def total_bytes(path: str | os.PathLike[str]) -> int:
    """The size on disk of what `read_texts` reads."""
    return sum(file.stat().st_size for file in _files(Path(path)))


def read_lines(
    file: Path, on_bytes: OnBytes | None = None, on_broken: OnBroken | None = None
) -> Iterator[str]:
    """The lines of a UTF-8 file. One that was handed to `on_broken` comes as an empty line."""
    number = reported = 0
    try:
        with file.open("rb") as raw:
            binary = gzip.GzipFile(fileobj=raw) if file.suffix.lower() == ".gz" else raw
            # Bad bytes are let through as surrogates, so that the error can name their line.
            stream = io.TextIOWrapper(binary, encoding="utf-8", errors="surrogateescape")
            while line := stream.readline(LONGEST_LINE + 1):
                number += 1
                if len(line) > LONGEST_LINE:
                    raise ForesayError(
                        f"{file}:{number}: a line of over {LONGEST_LINE:,} characters"
                    )
                if line.isascii() and "\0" not in line:
                    yield line
                elif _NOT_TEXT.search(line):
                    cause = "not UTF-8, or holds a NUL; save the file as UTF-8 text"
                    (on_broken or _refuse)(ForesayError(f"{file}:{number}: {cause}"))
                    yield "\n"
                else:  # joining files leaves a byte order mark at the start of any line
                    yield tidy(line.lstrip("\ufeff"))
                if on_bytes and number % 256 == 0 and raw.seekable():
                    on_bytes(raw.tell() - reported)
                    reported = raw.tell()
            if on_bytes and raw.seekable():
                on_bytes(raw.tell() - reported)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ForesayError(f"{file}:{number + 1}: not gzip, or damaged or cut short") from error
    except OSError as error:
        raise ForesayError(f"{file}: {error.strerror}") from error


def read_objects(
    file: Path, on_broken: OnBroken, on_bytes: OnBytes | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object in JSON Lines, after the number of its line."""
    for number, line in enumerate(read_lines(file, on_bytes, on_broken), 1):
        if not line.strip():
            continue
        try:
            record = _JSON.decode(line)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            yield number, record
        else:
            cause = "not a JSON object; JSON Lines has a whole one on each line"
            on_broken(ForesayError(f"{file}:{number}: {cause}"))


def markdown_paragraphs(lines: Iterable[str], path: Path) -> Iterator[Text]:
    """The prose of a Markdown file: no front matter, and no code, fenced or indented."""
    text = "\n".join(line.rstrip() for line in lines)
    if front_matter := _FRONT_MATTER.match(text):
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    in_list = False  # where indentation continues an item instead of starting code
    for paragraph in _paragraphs(without_code_blocks(text).split("\n"), path):
        if not paragraph.text.startswith(("  ", "\t")):
            in_list = bool(_LIST_ITEM.search(paragraph.text))
        if in_list or not paragraph.text.startswith(("    ", "\t")):
            yield paragraph


def tidy(text: str) -> str:
    """`text` with LF line ends, plain spaces, composed accents, and no lone surrogates."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = text.replace("\xa0", " ").replace("\u202f", " ")
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))


def _kind(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def _files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise ForesayError(f"{path}: no such file or folder")
    if not path.is_dir():
        if is_secret_file(path):
            raise ForesayError(f"{path}: not read, since files of this name hold secrets")
        yield path
        return
    for folder, folders, names in os.walk(path, onerror=_refuse_folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            file = Path(folder, name)
            if not name.startswith(".") and not is_secret_file(file) and _holds_prose(file):
                yield file


def _refuse(error: ForesayError) -> None:
    raise error


def _refuse_folder(error: OSError) -> None:
    raise ForesayError(f"{error.filename}: {error.strerror}")


def _holds_prose(file: Path) -> bool:
    if not file.is_file():
        return False
    if file.suffix:
        return _kind(file) in _READ_IN_FOLDERS
    with file.open(encoding="utf-8", errors="surrogateescape") as stream:
        return not _NOT_TEXT.search(stream.read(4096))


def _paragraphs(lines: Iterable[str], path: Path) -> Iterator[Text]:
    paragraph: list[str] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        line = line.rstrip()
        if paragraph and (not line or size + len(line) > _LONG_PARAGRAPH):
            yield Text("\n".join(paragraph), path, first, {})
            paragraph = []
        if line:
            if not paragraph:
                first, size = number, 0
            paragraph.append(line)
            size += len(line) + 1
    if paragraph:
        yield Text("\n".join(paragraph), path, first, {})


def _records(
    file: Path, field: str, on_bytes: OnBytes | None, on_broken: OnBroken
) -> Iterator[Text]:
    for number, record in read_objects(file, on_broken, on_bytes):
        if field not in record:
            fields = ", ".join(repr(name[:40]) for name in list(record)[:10]) or "none"
            cause = f"no field {field!r}; name the one that holds the text (it has {fields})"
            on_broken(ForesayError(f"{file}:{number}: {cause}"))
        elif not isinstance(record[field], str | None):
            on_broken(ForesayError(f"{file}:{number}: the field {field!r} is not a string"))
        elif (text := tidy(record[field] or "")) and not text.isspace():
            yield Text(text, file, number, record)
