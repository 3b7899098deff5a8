"""Which characters of a document the user wrote, judged from the shape of each edit.

Few clients say where an edit came from. A key or a short burst is typing, and so is text that the
server offered. Text that comes back (undo, cut and paste, a rewrapped line) is whatever it was
before. Everything else is foreign: a paste, a recalled prompt, a template, a reply.
"""

import re
from collections import deque

from foresay_server.lsp.drafts import CERTAIN, FOREIGN, LIKELY, LONE, Draft
from foresay_server.lsp.edits import Edit

# Keys that arrive together: a bracket and its partner, a few merged by a slow link, or one word
# from an input method or the editor's own menu. With digits or mixed case it could be a password.
_BURST = re.compile(
    r""" .{,4}
    | (?! .{,20} [a-z][A-Z] )
      (?: (?: [^\W\d_] | [ ,.'’] ){,8} | (?: [^\W\d_] | ['’] ){,20} [,.?!:]? )""",
    re.S | re.X,
)
# A burst that may as well be a pasted password or PIN. From U+0900 on, scripts need input methods.
_LONE_WORD = re.compile(r"(?=.*[0-9])[!-\u08ff]{3,}|(?=(?:\W*\w){4})[!-\u08ff’]+")


class Authorship:
    def __init__(self, *, shared: bool) -> None:
        """In a `shared` document an assistant writes too, in pieces as small as keys."""
        self._shared = shared
        self._marks = bytearray()  # stops at the user's last character: a long diff costs nothing
        self._offers: deque[str] = deque(maxlen=16)
        self._removals: deque[Draft] = deque(maxlen=16)

    @property
    def extent(self) -> int:
        return len(self._marks)

    def draft(self, text: str) -> Draft:
        """`text` is the start of the document, to just past `extent`."""
        return Draft(text, bytes(self._marks))

    def offered(self, cursor: int, texts: list[str]) -> None:
        """The client asked for completions, so the user's own cursor is here."""
        self._offers.extend(texts)
        if self._shared and self._marks[cursor - 1 : cursor] == LIKELY:
            self._marks[cursor - 1 : cursor] = CERTAIN

    def edited(self, edit: Edit, typed: bool | None, *, learning: bool) -> Draft:
        """Follow an edit, and return what it removed."""
        end = edit.start + len(edit.removed)
        removed = Draft(edit.removed, bytes(self._marks[edit.start : end]))
        if len(edit.removed) > 1 and removed.marks.strip(FOREIGN):
            self._removals.appendleft(removed)
        marks = self._judge(edit.inserted, removed, typed) if learning else b""
        if end < len(self._marks):
            self._marks[edit.start : end] = marks.ljust(len(edit.inserted), FOREIGN)
        else:
            del self._marks[edit.start :]
            if marks:
                self._marks += bytes(edit.start - len(self._marks)) + marks
        return removed

    def _judge(self, inserted: str, removed: Draft, typed: bool | None) -> bytes:
        """The marks of inserted text, or none if it is foreign."""
        words = inserted.strip()
        plausible = (LIKELY if self._shared else CERTAIN) * len(inserted)
        if not words:
            return LIKELY * len(inserted)
        if typed:
            return CERTAIN * len(inserted)
        if len(words) == 1:
            return plausible if typed is None else b""
        if any(_takes(inserted, offer) for offer in self._offers):
            return plausible
        replaces_own = len(removed.marks) == len(removed.text) and FOREIGN not in removed.marks
        if replaces_own and removed.text.split() == words.split():
            return _respaced(removed, inserted)
        is_burst = replaces_own and typed is None and _BURST.fullmatch(words)
        if is_burst and not _LONE_WORD.fullmatch(words):
            return LIKELY * len(inserted)
        for earlier in self._removals:
            if (start := earlier.text.find(words)) >= 0:
                marks = earlier.marks[start : start + len(words)].ljust(len(words), FOREIGN)
                return _respaced(Draft(words, marks), inserted)
        return _respaced(Draft(words, LONE * len(words)), inserted) if is_burst else b""


def _respaced(draft: Draft, text: str) -> bytes:
    """The marks of `text`, which differs from the draft only in its white space."""
    if (indent := text.find(draft.text)) >= 0:
        return (LIKELY * indent + draft.marks).ljust(len(text), LIKELY)
    marks = (mark for char, mark in zip(*draft, strict=True) if not char.isspace())
    return bytes(LIKELY[0] if char.isspace() else next(marks) for char in text)


def _takes(inserted: str, offer: str) -> bool:
    """Whether this is an offer or a part of it, or all of it and the next few keys."""
    if inserted.startswith(offer):
        return bool(_BURST.fullmatch(inserted[len(offer) :]))
    return inserted in offer
