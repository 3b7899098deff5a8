"""The documents that the client has open, within limits that bound the server's memory."""

from collections.abc import Iterator, Sequence

from foresay import ForesayError
from foresay_server.lsp.changes import Change
from foresay_server.lsp.document import Document
from foresay_server.lsp.kinds import canonical

MOST_DOCUMENTS = 10_000
MOST_CHARACTERS = 100_000_000


class OpenDocuments:
    def __init__(self) -> None:
        self._by_uri: dict[str, Document] = {}
        self._characters = 0

    def __iter__(self) -> Iterator[Document]:
        return iter(self._by_uri.values())

    def get(self, uri: str) -> Document | None:
        return self._by_uri.get(canonical(uri))

    def add(self, uri: str, document: Document) -> None:
        """Past a limit this raises, as `change` does, and the document is then to be removed."""
        self._by_uri[canonical(uri)] = document
        self._characters += len(document)
        self._check_limits()

    def change(self, document: Document, changes: Sequence[Change], *, learning: bool) -> None:
        length = len(document)
        try:
            document.change(changes, learning=learning)
        finally:
            self._characters += len(document) - length
        self._check_limits()

    def remove(self, uri: str) -> None:
        self._characters -= len(self._by_uri.pop(canonical(uri)))

    def _check_limits(self) -> None:
        if len(self._by_uri) > MOST_DOCUMENTS or self._characters > MOST_CHARACTERS:
            raise ForesayError(
                f"past {MOST_DOCUMENTS:,} open documents, or {MOST_CHARACTERS:,} characters in "
                "all, a document gets no suggestions; close some, and open it again"
            )
