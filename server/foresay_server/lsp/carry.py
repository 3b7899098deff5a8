"""What earlier text means for the text that follows, so that it need not be read again."""

from typing import NamedTuple

from foresay.text.fences import open_fence
from foresay_server.lsp.commit_message import SCISSORS
from foresay_server.lsp.text import with_lf

_HEAD = 256  # enough of a line to tell a fence, a comment or the label of a password


class Carry(NamedTuple):
    fence: str = ""  # of the code block that is open where the current line starts
    below_scissors: bool = False
    line_head: str = ""

    def after(self, text: str) -> "Carry":
        lines, _, unfinished = (self.line_head + with_lf(text)).rpartition("\n")
        return Carry(
            open_fence(lines, self.fence),
            self.below_scissors or SCISSORS in lines,
            unfinished[:_HEAD],
        )

    def as_text(self) -> str:
        """A short stand-in for all the earlier text."""
        return f"{self.fence}\n{self.line_head}" if self.fence else self.line_head
