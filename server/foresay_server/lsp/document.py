"""An open document: its text, who wrote it, and the context that it gives a cursor."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types

from foresay import ForesayError
from foresay_server.lsp import kinds
from foresay_server.lsp.authorship import Authorship
from foresay_server.lsp.buffer import Buffer
from foresay_server.lsp.changes import Change
from foresay_server.lsp.commit_message import is_comment, without_comments
from foresay_server.lsp.drafts import FOREIGN, MARGIN, Draft
from foresay_server.lsp.edits import Edit, narrowed
from foresay_server.lsp.kinds import Kind
from foresay_server.lsp.text import well_formed

DOCUMENT_LIMIT = 20_000_000
_BEFORE, _AFTER = 4000, 200
_EARLIER = 20_000
_BLANK_LINES = re.compile(r"\n{3,}")


class Context(NamedTuple):
    cursor: int
    before: str
    after: str


class Document:
    def __init__(self, kind: Kind, text: str, encoding: str) -> None:
        _check_length(len(text))
        self.kind = kind
        self._buffer = Buffer(text, encoding)
        self._was_deleting = False
        self.was_reloaded = False  # the last changes put other text in place of all the user's
        self.start_afresh()

    def __len__(self) -> int:
        return len(self._buffer)

    def start_afresh(self) -> None:
        """Nothing that is here now, or comes back later, is new writing."""
        self._authorship = Authorship(shared=self.kind is Kind.CHAT_BUFFER)
        self._cleared: Draft | None = None

    @property
    def was_cleared(self) -> bool:
        """Whether the last edit emptied the document at once, as sending does."""
        return self._cleared is not None

    def head(self, length: int) -> str:
        return self._buffer.slice(0, min(length, len(self._buffer)))

    def change(self, changes: Sequence[Change], *, learning: bool) -> None:
        self.was_reloaded = False
        for change in changes:
            edit = self._apply(change)
            if self.kind in kinds.LEARNED and (edit.removed or edit.inserted):
                self._follow(edit, change, learning=learning)

    def context(self, position: types.Position) -> Context | None:
        """The text around a cursor, or None where nothing should be suggested."""
        cursor = self._buffer.offset(position.line, position.character)
        if self.kind is Kind.SECRET_FILE:
            return None
        carry, window = self._buffer.window(cursor, _BEFORE)
        before = well_formed(carry.as_text() + window)
        if self.kind in kinds.COMMITS:
            here = carry.after(window)
            if here.below_scissors or is_comment(here.line_head):
                return None
            before = without_comments(before)
        after = self._buffer.slice(cursor, min(cursor + _AFTER, len(self._buffer)))
        return Context(cursor, before, well_formed(after))

    def earlier(self, cursor: int) -> str:
        """The text just above a cursor's context."""
        carry, window = self._buffer.window(max(0, cursor - _BEFORE), _EARLIER)
        return carry.as_text() + window

    def offered(self, context: Context, texts: list[str]) -> None:
        self._authorship.offered(context.cursor, texts)

    def own_writing(self, within: str | None = None) -> str:
        """What the user typed or accepted here. If `within` is given, only what it holds too."""
        draft = self._cleared or self._authorship.draft(self.head(self._authorship.extent + MARGIN))
        lines = draft.own_lines(
            commit=self.kind in kinds.COMMITS, certain_only=self.kind is Kind.CHAT_BUFFER
        )
        text = "\n".join(line for line in lines if within is None or line in within)
        return _BLANK_LINES.sub("\n\n", well_formed(text)).strip()

    def _apply(self, change: Change) -> Edit:
        buffer = self._buffer
        start, end = 0, len(buffer)
        if change.range:
            first, last = change.range.start, change.range.end
            start = buffer.offset(first.line, first.character)
            end = start if last == first else buffer.offset(last.line, last.character)
            if end < start:
                start, end = end, start
        _check_length(len(buffer) - (end - start) + len(change.text))
        edit = narrowed(start, buffer.slice(start, end) if end > start else "", change.text)
        buffer.replace(edit.start, edit.start + len(edit.removed), edit.inserted)
        return edit

    def _follow(self, edit: Edit, change: Change, *, learning: bool) -> None:
        typed = change.typed
        removed = self._authorship.edited(edit, typed, learning=learning)
        # Some editors keep a line end in an empty document.
        is_blank = len(self._buffer) <= 2 and not self.head(2).strip()
        if not is_blank:
            self._cleared = None
            may_be_reload = typed is False or (typed is None and change.text)
            if may_be_reload and self.kind in kinds.LEARNED_ON_SAVE:
                took_writing = len(removed.marks.strip(FOREIGN)) > 1
                self.was_reloaded |= took_writing and not self.own_writing()
        elif gone := removed.text.strip():
            rubbed_out = typed or len(gone) == 1 or (self._was_deleting and " " not in gone)
            self._cleared = None if rubbed_out else removed
        self._was_deleting = not edit.inserted


def _check_length(length: int) -> None:
    if length > DOCUMENT_LIMIT:
        raise ForesayError(f"a document of over {DOCUMENT_LIMIT:,} characters gets no suggestions")
