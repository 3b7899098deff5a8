"""The entries in the user's own files."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from foresay.errors import ForesayError
from foresay.importing.records import modified, seconds
from foresay.store import Entry
from foresay.text.fences import open_fence
from foresay.text.limits import within_limits
from foresay.text.lines import OnBroken, OnBytes
from foresay.text.reading import Text, read_texts

SOURCE = "file"
_SHORT_HEADING = re.compile(r"\A.{1,4}\n~+$", re.M)  # reStructuredText underlines one like a fence


def file_entries(
    paths: Iterable[Path], field: str, on_broken: OnBroken, on_bytes: OnBytes | None
) -> Iterator[Entry]:
    texts = (text for path in paths for text in _texts(path, field, on_broken, on_bytes))
    for file, its_texts in groupby(within_limits(texts), lambda text: text.path):
        saved = modified(file)
        for text in _with_code_marked(its_texts):
            time = seconds(text.record.get("time")) or saved
            yield Entry(0, text.text, time, SOURCE, str(file), text.line)


def _texts(path: Path, field: str, on_broken: OnBroken, on_bytes: OnBytes | None) -> Iterator[Text]:
    """If every record is broken, the format or the field is wrong, and that is an error."""
    first_fault = text = None

    def pass_over(fault: ForesayError) -> None:
        nonlocal first_fault
        first_fault = first_fault or fault
        on_broken(fault)

    for text in read_texts(path, field, pass_over, on_bytes):
        yield text
    if first_fault and not text:
        raise first_fault


def _with_code_marked(texts: Iterable[Text]) -> Iterator[Text]:
    """The store finds code by its fence, so each later paragraph of a block gets one too.

    A block that is never closed ends with its first paragraph, or it would swallow the file.
    """
    fence = ""
    inside: list[tuple[str, Text]] = []
    for text in texts:
        if fence:
            inside.append((fence, text))
            fence = open_fence(text.text, fence)
        else:
            yield text
            fence = "" if text.record else open_fence(_SHORT_HEADING.sub("", text.text))
        if not fence:
            yield from (each._replace(text=f"{above}\n{each.text}") for above, each in inside)
            inside.clear()
    yield from (each for _, each in inside)
