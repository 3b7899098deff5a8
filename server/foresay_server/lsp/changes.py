"""`textDocument/didChange`, with one field more than lsprotocol knows."""

import attrs
from lsprotocol import types


@attrs.define
class Change:
    text: str
    range: types.Range | None = None  # without one, `text` is the whole document
    typed: bool | None = None  # from a client that knows whether a key made this change


@attrs.define
class DidChangeParams:
    text_document: types.TextDocumentIdentifier
    content_changes: list[Change]


@attrs.define
class DidChangeNotification:
    params: DidChangeParams
