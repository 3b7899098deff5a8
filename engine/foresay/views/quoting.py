"""Quotes the writer's text back in reports, unless it is a secret or was forgotten."""

from foresay.compiled.model import Model
from foresay.ghost.writer import Veto
from foresay.safety.secrets import holds_secret
from foresay.sources.draft import Draft
from foresay.text.tokens import START, is_word, key_of

WITHHELD = "(withheld)"
_UNKNOWN = "<unknown>"
_SHOWN_AS = str.maketrans({START: "^ ", "\n": "\\n"})


def quoted(text: str, veto: Veto | None) -> str:
    """No secret is looked for, since the name of a temporary folder would pass for one."""
    return WITHHELD if veto and veto("", text) else text


def quoted_context(draft: Draft, tokens: int, veto: Veto | None, model: Model | None = None) -> str:
    """The draft's last `tokens`, where `^` is the start of the text.

    A `model` counts all the tokens that it does not know as one, so they are not named.
    """
    text = counted = previous = ""
    for token in draft.spellings[len(draft.spellings) - tokens :]:
        space = " " if is_word(previous) and is_word(token) else ""
        is_unknown = model is not None and model.id_of(key_of(token)) == model.unknown
        text += space + token
        counted += space + (_UNKNOWN if is_unknown else token)
        previous = token
    if holds_secret(text) or quoted(text, veto) != text:
        return WITHHELD
    return counted.translate(_SHOWN_AS).rstrip()
