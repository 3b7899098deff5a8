"""`textDocument/didChange`, with one field more than lsprotocol knows."""

from typing import Any

import attrs
from cattrs import Converter
from lsprotocol import types


@attrs.define
class Change:
    text: str = attrs.field(validator=attrs.validators.instance_of(str))
    range: types.Range | None = None  # without one, `text` is the whole document
    typed: bool | None = None  # from a client that knows whether a key made this change


@attrs.define
class DidChangeParams:
    text_document: types.TextDocumentIdentifier
    content_changes: list[Change]


@attrs.define
class DidChangeNotification:
    params: DidChangeParams


def read_changes_strictly(converter: Converter) -> None:
    """Left to itself, cattrs would take a null for the text "None"."""

    def structure(fields: dict[str, Any], _: type) -> Change:
        span, typed = fields.get("range"), fields.get("typed")
        return Change(
            fields["text"],
            None if span is None else converter.structure(span, types.Range),
            None if typed is None else typed is True,
        )

    converter.register_structure_hook(Change, structure)
