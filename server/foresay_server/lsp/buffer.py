"""The text of an open document, in which a key costs the same at any size.

The text is a list of short chunks. Where each chunk starts, and what is carried into it, is worked
out on demand and kept until an earlier chunk changes, so typing touches one chunk.
"""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from foresay_server.lsp.carry import Carry
from foresay_server.lsp.positions import index_of_column, width
from foresay_server.lsp.text import with_lf


class _Start(NamedTuple):
    line: int
    column: int
    offset: int


_POSITION = attrgetter("line", "column")
_OFFSET = attrgetter("offset")


class Buffer:
    """Offsets count characters. Lines end at LF, CRLF or CR, never at a form feed or U+2028.

    No chunk ends between a CR and its LF.
    """

    def __init__(self, text: str, encoding: str, chunk_size: int = 1024) -> None:
        self._encoding = encoding
        self._chunk_size = chunk_size
        self._chunks = self._cut(text)
        self._starts = [_Start(0, 0, 0)]
        self._carries = [Carry()]
        self._length = len(text)

    def __len__(self) -> int:
        return self._length

    def offset(self, line: int, column: int) -> int:
        """The offset of a position. Past the end of its line or of the text, it is that end."""
        while _POSITION(self._starts[-1]) <= (line, column) and self._measure_next():
            pass
        index = bisect_right(self._starts, (line, column), key=_POSITION) - 1
        start, chunk = self._starts[index], self._chunks[index]
        lines_down = line - start.line
        # Each line end counts as one LF, and the length is kept.
        plain = chunk.replace("\r\n", "\0\n").replace("\r", "\n") if "\r" in chunk else chunk
        pieces = plain.split("\n", min(lines_down, len(plain)))
        if lines_down >= len(pieces):
            return self._length
        first = len(chunk) - len(pieces[-1])
        rest = chunk[first:].partition("\n")[0].partition("\r")[0]
        column -= 0 if lines_down else start.column
        return start.offset + first + index_of_column(rest, column, self._encoding)

    def slice(self, start: int, end: int) -> str:
        first, last = self._chunk_at(start), self._chunk_at(end)
        base = self._starts[first].offset
        return "".join(self._chunks[first : last + 1])[start - base : end - base]

    def window(self, end: int, length: int) -> tuple[Carry, str]:
        """At least `length` characters before `end`, and what is carried into them.

        The window starts with a chunk, so its start stays put from one key to the next.
        """
        index = self._chunk_at(max(0, end - length))
        for chunk in self._chunks[len(self._carries) - 1 : index]:
            self._carries.append(self._carries[-1].after(chunk))
        return self._carries[index], self.slice(self._starts[index].offset, end)

    def replace(self, start: int, end: int, text: str) -> None:
        chunks, first, last = self._chunks, self._chunk_at(start), self._chunk_at(end)
        merged = (
            chunks[first][: start - self._starts[first].offset]
            + text
            + chunks[last][end - self._starts[last].offset :]
        )
        if last + 1 < len(chunks) and len(merged) < self._chunk_size // 2:
            last += 1
            merged += chunks[last]
        if first and (not merged or chunks[first - 1].endswith("\r")):
            first -= 1
            merged = chunks[first] + merged
        chunks[first : last + 1] = self._cut(merged)
        del self._starts[first + 1 :], self._carries[first + 1 :]
        self._length += len(text) - (end - start)

    def _cut(self, text: str) -> list[str]:
        chunks, start = [], 0
        while len(text) - start > 2 * self._chunk_size:
            end = start + self._chunk_size
            end += text.startswith("\r\n", end - 1)
            chunks.append(text[start:end])
            start = end
        return [*chunks, text[start:]]

    def _chunk_at(self, offset: int) -> int:
        while self._starts[-1].offset <= offset and self._measure_next():
            pass
        return bisect_right(self._starts, offset, key=_OFFSET) - 1

    def _measure_next(self) -> bool:
        if len(self._starts) == len(self._chunks):
            return False
        self._starts.append(self._start_after(len(self._starts) - 1))
        return True

    def _start_after(self, index: int) -> _Start:
        (line, column, offset), chunk = self._starts[index], self._chunks[index]
        lines = with_lf(chunk)
        line_ends = lines.count("\n")
        last_line = width(lines[lines.rfind("\n") + 1 :], self._encoding)
        return _Start(
            line + line_ends, last_line if line_ends else column + last_line, offset + len(chunk)
        )
