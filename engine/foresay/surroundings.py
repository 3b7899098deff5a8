"""Reads the text around the cursor: where to stay quiet, and what may be drawn on."""

import re

from foresay.fences import open_fence
from foresay.secrets import without_secrets

_REACH = 3_072  # characters before the cursor that always count
_STRIDE = 1_024  # the window's start moves in strides, so that the draft's index stays valid

# Indentation and markers alone, where Tab should indent.
_BARE_LINE = re.compile(r"(?:[\s>#*+•-]|\d{1,3}[.)]|\[[ xX]\])*")
_ADDRESS = re.compile(r"://|\bwww\.|\bmailto:|\w@[^\W\d]")


class Surroundings:
    """Remembers the finished lines, which seldom change from one key to the next."""

    def __init__(self) -> None:
        self._head = ""
        self._in_code = False
        self._start = 0
        self._visible_head: str | None = ""

    def read(self, before: str) -> tuple[str, str] | None:
        """The recent text without its secret lines, and the cursor's line. None to stay quiet."""
        start = max(len(before) - _REACH, 0) // _STRIDE * _STRIDE
        line_start = max(before.rfind("\n", start) + 1, start)
        if line_start != len(self._head) or not before.startswith(self._head):
            self._head = before[:line_start]
            self._in_code = bool(open_fence(self._head))
            self._visible_head = None
        if self._visible_head is None or start != self._start:
            self._start = start
            self._visible_head = without_secrets(self._head[start:].replace("\r", ""))
        line = before[line_start:]
        if (
            self._in_code
            or open_fence(line)
            or _BARE_LINE.fullmatch(line)
            or not line[-1].isprintable()
            or _ADDRESS.search(line, line.rfind(" ") + 1)
        ):
            return None
        return self._visible_head + line, line
