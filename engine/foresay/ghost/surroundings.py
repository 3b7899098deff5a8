"""Reads the text around the cursor: where to stay quiet, and what may be drawn on."""

import re
from itertools import islice

from foresay.safety.secrets import without_secrets
from foresay.text.fences import open_fence
from foresay.text.tokens import is_word, key_of, tokenize

_REACH = 3_072  # characters before the cursor that always count
_STRIDE = 1_024  # the window's start moves in strides, so that the draft's index stays valid
_CUE = 200  # characters before the window that may say that what follows is a secret
# Stands in for a word to come: with it, a line has begun and the token before is finished.
ANY_WORD = "a"

# Indentation and markers alone, where Tab should indent.
_BARE_LINE = re.compile(r"(?:[\s>#*+•-]|\d{1,3}[.)]|\[[ xX]\])*")
_ADDRESS = re.compile(r"://|\bwww\.|\bmailto:|\w@[^\W\d]|\w\.(?:com|org|net|io)/|localhost:\d+/")
_WORD_GOES_ON = re.compile(r"['’]?\w")


class Surroundings:
    """Remembers the finished lines, which seldom change from one key to the next."""

    def __init__(self) -> None:
        self._head = ""
        self._fence = ""
        self._secret_is_due = False
        self._start = 0
        self._visible_head: str | None = ""

    def read(self, before: str) -> tuple[str, str] | None:
        """The recent text without its secret lines, and the cursor's line. None to stay quiet."""
        start = max(len(before) - _REACH, 0) // _STRIDE * _STRIDE
        line_start = max(before.rfind("\n", start) + 1, start)
        self._remember(before, line_start)
        if self._visible_head is None or start != self._start:
            self._start = start
            cue = max(start - _CUE, 0)
            lines = without_secrets(self._head[cue:].replace("\r", "") + ANY_WORD)
            self._secret_is_due = not lines.endswith(ANY_WORD)  # as after "the password is:"
            lines = lines.removesuffix(ANY_WORD)
            # A line cut by the window might hold a secret and have lost the words that say so.
            outside = self._head.count("\n", cue, start) + 1 if start else 0
            self._visible_head = lines.split("\n", outside)[-1]
        line = before[line_start:]
        if self._fence or self._secret_is_due or open_fence(line):
            return None
        word = line.rpartition(" ")[2]
        if not word.isalpha() and (
            _BARE_LINE.fullmatch(line) or not line[-1].isprintable() or _ADDRESS.search(word)
        ):
            return None
        if start and line_start == start:
            return line, before[start - _CUE :]  # the line's cue goes to the check for secrets
        return self._visible_head + line, line

    def _remember(self, before: str, line_start: int) -> None:
        known = len(self._head)
        is_kept = known <= line_start and before.startswith(self._head)
        if is_kept and known == line_start:
            return
        if not (is_kept and self._head.endswith("\n")):  # the window cuts a very long line
            known, self._fence = 0, ""
        self._fence = open_fence(before[known:line_start], self._fence)
        self._head, self._visible_head = before[:line_start], None


def line_after(after: str) -> str:
    """As much of the cursor's line, from the cursor on, as a ghost has to mind."""
    return after[:80].partition("\n")[0].rstrip("\r")


def repeats(step: str, rest_of_line: str) -> bool:
    """Whether `step` writes the mark or the word that already follows, or that word's stem."""
    tokens = tokenize(rest_of_line)
    following = (*tokens[:1], *islice(filter(is_word, tokens), 1))
    return step != " " and any(key_of(t.strip()).startswith(key_of(step)) for t in following)


def is_mid_word(after: str) -> bool:
    """Whether the text after the cursor goes on with a word."""
    return _WORD_GOES_ON.match(after) is not None
