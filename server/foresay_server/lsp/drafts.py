"""Taking the user's own writing out of a finished text."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from foresay.safety.secrets import without_secrets
from foresay.text.fences import open_fence
from foresay_server.lsp.commit_message import SCISSORS, is_comment

# Who wrote a character.
FOREIGN = b"\0"
LONE = b"\1"  # a word that came at once: a paste, unless it is only a part of a word
LIKELY = b"\2"  # looks typed, but a short paste or a streamed reply would look the same
CERTAIN = b"\3"

MARGIN = 200  # of foreign text around the user's, which may say that the user's is a password

_OWN_RUN = re.compile(rb"[^\0]+")
_LONE_RUN = re.compile(LONE + b"+")
_FENCE_LINE = re.compile(r"^.*?(?:```|~~~).*", re.M)
_FIRST_WORD = re.compile(r"\A\S+")
_LAST_WORD = re.compile(r"(?<!\S)\S+\Z")


class Draft(NamedTuple):
    text: str
    marks: bytes  # one a character, as far as the last that is the user's

    def own_lines(self, *, commit: bool, certain_only: bool) -> Iterator[str]:
        """A line is broken where foreign text stood, so no phrase joins words that never met."""
        scissors = self.text.find(SCISSORS) if commit else -1
        marks = bytearray(self.marks if scissors < 0 else self.marks[:scissors])
        for start, end in chain(self._closed_code_blocks(), self._pasted_words()):
            marks[start:end] = FOREIGN * len(marks[start:end])
        for run in _OWN_RUN.finditer(marks):
            doubtful = certain_only or len(self.text[run.start() : run.end()].split()) < 2
            for start, end in self._lines_without_secrets(*run.span()):
                line_start = self.text.rfind("\n", 0, start) + 1
                if commit and is_comment(self.text[line_start : line_start + 1]):
                    continue
                if doubtful and CERTAIN not in self.marks[start:end]:
                    yield ""
                else:
                    yield self._whole_words(start, end).strip()

    def _pasted_words(self) -> Iterator[tuple[int, int]]:
        for run in _LONE_RUN.finditer(self.marks):
            start, end = run.span()
            if not (self.text[start - 1 : start].isalpha() or self.text[end : end + 1].isalpha()):
                yield start, end

    def _closed_code_blocks(self) -> Iterator[tuple[int, int]]:
        """Either fence may be pasted. One left open may be a traceback's row of tildes."""
        fence, start = "", 0
        for line in _FENCE_LINE.finditer(self.text):
            was_open, fence = fence, open_fence(line[0], fence)
            if not was_open:
                start = line.start() + line[0].index(fence)
            elif not fence:
                yield start, line.end()

    def _lines_without_secrets(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        lead, own = self.text[max(0, start - MARGIN) : start], self.text[start:end]
        safe = without_secrets(lead + own + self.text[end : end + MARGIN]).split("\n")
        for line, safe_line in zip(own.split("\n"), safe[lead.count("\n") :], strict=False):
            if safe_line or not line:
                yield start, start + len(line)
            start += len(line) + 1

    def _whole_words(self, start: int, end: int) -> str:
        piece = self.text[start:end]
        if self.text[start - 1 : start].isalnum():
            piece = _FIRST_WORD.sub("", piece)
        if self.text[end : end + 1].isalnum():
            piece = _LAST_WORD.sub("", piece)
        return piece
