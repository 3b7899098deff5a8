"""Decides what part of a text may be stored. Everything stored passes through here."""

import re
from enum import Enum

from foresay.safety.secrets import without_secrets
from foresay.text.fences import without_code_blocks
from foresay.text.tidying import tidy

LONGEST_ENTRY = 20_000  # characters; nobody types more in one go

_CONTROL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\0-\x08\x0b-\x1f\x7f-\x9f]")
_GAP = re.compile(r"\n{3,}")


class Outcome(Enum):
    TAKEN = "taken"
    TRIMMED = "with secret lines left out"
    KNOWN = "already stored"
    SECRET = "possibly secret"
    FORGOTTEN = "forgotten"
    NO_PROSE = "without typed prose"
    TOO_LONG = "too long"
    BROKEN = "broken"


def screen(text: str) -> tuple[str, Outcome]:
    """`text` without its secret lines and code blocks, or "" and the reason that none is left."""
    if len(text) > 50 * LONGEST_ENTRY:
        return "", Outcome.TOO_LONG
    text = _CONTROL.sub("", tidy(text))
    public = without_secrets(text)
    lines = (line.rstrip() for line in without_code_blocks(public).split("\n"))
    prose = _GAP.sub("\n\n", "\n".join(lines)).strip()
    if len(prose) > LONGEST_ENTRY:
        return "", Outcome.TOO_LONG
    if public != text:
        return prose, Outcome.TRIMMED if prose else Outcome.SECRET
    return prose, Outcome.TAKEN if prose else Outcome.NO_PROSE
