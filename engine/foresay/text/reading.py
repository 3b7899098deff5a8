"""Reads the texts in files and folders: plain text, Markdown and JSON Lines, gzipped or not."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from foresay.errors import ForesayError
from foresay.safety.secrets import announces_value, is_secret_file, without_secrets
from foresay.text.lines import OnBroken, OnBytes, read_lines, read_objects, refuse
from foresay.text.paragraphs import markdown_paragraphs, plain_paragraphs
from foresay.text.tidying import tidy

_MARKDOWN = {".md", ".markdown", ".mdx"}
_JSON_LINES = {".jsonl", ".ndjson"}
_READ_IN_FOLDERS = _MARKDOWN | _JSON_LINES | {".txt", ".text", ".rst", ".adoc", ".org"}


class Text(NamedTuple):
    text: str
    path: Path
    line: int
    record: dict[str, Any]  # the JSON object, or {}


def read_texts(
    path: str | os.PathLike[str],
    field: str = "text",
    on_broken: OnBroken = refuse,
    on_bytes: OnBytes | None = None,
) -> Iterator[Text]:
    """Each record of JSON Lines, or each paragraph of anything else, in a file or a folder.

    Only a record can be passed over as broken. `on_bytes` hears of `total_bytes(path)` in all.
    """
    for file in _files(Path(path)):
        if _kind(file) in (*_JSON_LINES, ".json"):
            yield from _records(file, field, on_broken, on_bytes)
        else:
            yield from _paragraphs(file, on_bytes)


def total_bytes(path: str | os.PathLike[str]) -> int:
    """The size on disk of what `read_texts` reads."""
    return sum(file.stat().st_size for file in _files(Path(path)))


def _records(
    file: Path, field: str, on_broken: OnBroken, on_bytes: OnBytes | None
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


def _paragraphs(file: Path, on_bytes: OnBytes | None) -> Iterator[Text]:
    """Later filters see one paragraph at a time, so a value below "password:" is blanked here."""
    divide = markdown_paragraphs if _kind(file) in _MARKDOWN else plain_paragraphs
    above = ""
    for line, paragraph in divide(read_lines(file, on_bytes=on_bytes)):
        text = paragraph
        if announces_value(above):
            text = without_secrets(f"{above}\n{paragraph}").partition("\n")[2]
        if kept := text.lstrip("\n"):
            yield Text(kept, file, line + len(text) - len(kept), {})
        above = paragraph.rpartition("\n")[2]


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


def _refuse_folder(error: OSError) -> None:
    raise ForesayError(f"{error.filename}: {error.strerror}")


def _holds_prose(file: Path) -> bool:
    if not file.is_file():
        return False
    if file.suffix:
        return _kind(file) in _READ_IN_FOLDERS
    with file.open("rb") as stream:  # NOTES is prose, and a program of that name is not
        return b"\0" not in stream.read(4096)


def _kind(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix
