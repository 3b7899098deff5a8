"""Divides plain text and Markdown into paragraphs, each after the number of its first line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from foresay.text.fences import open_fence, without_code_blocks

_LONG_PARAGRAPH = 10_000  # past this it is a list with a text on each line, and is cut at line ends
_LONGEST_FRONT_MATTER = 100_000
_FRONT_MATTER = re.compile(
    r"\s*(?:---\n(?=[\w#\"'-]).*?\n(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)$", re.S | re.M
)
_LIST_ITEM = re.compile(r"^ {0,3}(?:[-*+]|\d+[.)])\s", re.M)


def plain_paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    paragraph: list[str] = []
    first = size = 0
    for number, line in enumerate(lines, 1):
        line = line.rstrip()
        if paragraph and (not line or size + len(line) > _LONG_PARAGRAPH):
            yield first, "\n".join(paragraph)
            paragraph = []
        if line:
            if not paragraph:
                first, size = number, 0
            paragraph.append(line)
            size += len(line) + 1
    if paragraph:
        yield first, "\n".join(paragraph)


def markdown_paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The prose: no front matter, and no code, fenced or indented."""
    in_list = False  # where indentation continues an item instead of starting code
    for number, paragraph in plain_paragraphs(_blank_fenced(_blank_front_matter(iter(lines)))):
        if not paragraph.startswith(("  ", "\t")):
            in_list = bool(_LIST_ITEM.search(paragraph))
        if in_list or not paragraph.startswith(("    ", "\t")):
            yield number, paragraph


def _blank_front_matter(lines: Iterator[str]) -> Iterator[str]:
    front, size = [], 0
    while size < _LONGEST_FRONT_MATTER and (line := next(lines, None)) is not None:
        front.append(line.rstrip())
        size += len(line) + 1
    matter = _FRONT_MATTER.match("\n".join(front))
    length = matter[0].count("\n") + 1 if matter else 0
    return chain([""] * length, front[length:], lines)


def _blank_fenced(lines: Iterable[str]) -> Iterator[str]:
    fence = ""
    for line in lines:
        yield "" if fence else without_code_blocks(line)
        fence = open_fence(line, fence)
