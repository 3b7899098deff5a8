"""Quotes the writer's text back in reports, unless it is a secret or was forgotten."""

from foresay.safety.secrets import holds_secret
from foresay.sources.draft import Draft
from foresay.text.tokens import START, is_word
from foresay.views.slot import Veto

WITHHELD = "(withheld)"
_SHOWN_AS = str.maketrans({START: "^ ", "\n": "\\n"})


def quoted(text: str, veto: Veto | None) -> str:
    return WITHHELD if holds_secret(text) or (veto and veto("", text)) else text


def quoted_context(draft: Draft, tokens: int, veto: Veto | None) -> str:
    """The draft's last `tokens`, where `^` is the start of the text."""
    text = previous = ""
    for token in draft.spellings[len(draft.spellings) - tokens :]:
        text += " " + token if is_word(previous) and is_word(token) else token
        previous = token
    return quoted(text, veto).translate(_SHOWN_AS).rstrip()
