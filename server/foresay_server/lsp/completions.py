"""The engine's answers as inline items, and as a menu for editors that have no ghost text."""

import re
from typing import NamedTuple

from lsprotocol import types

from foresay import Predictor
from foresay.ghost.surroundings import is_mid_word
from foresay_server.lsp.document import Context
from foresay_server.lsp.positions import width
from foresay_server.lsp.session import Session

ACCEPTED = "foresay.accepted"
_MENU_WORDS = 5
_LONGEST_WORD = 100
_WORD_SO_FAR = re.compile(r"(?<!\w)\w+(?:['’]\w*)?\Z")


class _Choice(NamedTuple):
    typed: str  # what it replaces
    text: str


def inline_items(
    session: Session, params: types.InlineCompletionParams
) -> list[types.InlineCompletionItem]:
    uri, position = params.text_document.uri, params.position
    if not (found := session.locate(uri, position)):
        return []
    document, context = found
    with session.predictor() as predictor:
        ghost = predictor.suggest(context.before, context.after).text
    document.offered(context, [ghost] if ghost else [])
    if not ghost:
        return []
    cursor = types.Range(position, position)
    return [types.InlineCompletionItem(ghost, range=cursor, command=_accepted(uri, ghost))]


def menu_items(session: Session, params: types.CompletionParams) -> list[types.CompletionItem]:
    uri, position = params.text_document.uri, params.position
    if not (found := session.locate(uri, position)):
        return []
    document, context = found
    # A menu that opens by itself after a space must be as sure as a ghost.
    unasked = params.context is not None and params.context.trigger_character is not None
    with session.predictor() as predictor:
        choices = _choices(predictor, context, with_words=not unasked)
    document.offered(context, [choice.text for choice in choices])

    items = []
    for rank, (typed, text) in enumerate(choices):
        column = max(0, position.character - width(typed, session.encoding))
        replaced = types.Range(types.Position(position.line, column), position)
        items.append(
            types.CompletionItem(
                label=text,
                kind=types.CompletionItemKind.Text,
                sort_text=str(rank),
                # A correction does not start with what was typed, and would be filtered out.
                filter_text=text if text.startswith(typed) else typed,
                text_edit=types.TextEdit(replaced, text),
                command=_accepted(uri, text[len(typed) :]),
            )
        )
    return items


def _choices(predictor: Predictor, context: Context, *, with_words: bool) -> list[_Choice]:
    before, choices = context.before, []
    # No trailing space: only our own clients keep the next one from doubling it.
    if ghost := predictor.suggest(before, context.after).text.rstrip():
        word = _WORD_SO_FAR.search(before[-_LONGEST_WORD:])
        typed = word[0] if word else ""
        choices.append(_Choice(typed, typed + ghost))
    if with_words and not is_mid_word(context.after):
        for text, _, replaces in predictor.next_words(before, _MENU_WORDS):
            choices.append(_Choice(before[len(before) - replaces :], text))
    return [choice for choice in dict.fromkeys(choices) if choice.text != choice.typed]


def _accepted(uri: str, text: str) -> types.Command:
    return types.Command("Count as accepted", ACCEPTED, arguments=[{"uri": uri, "text": text}])
