"""Open prose beyond the cursor's context, as evidence: other documents, and text far above."""

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial

from foresay.sources.passages import Passages
from foresay_server.lsp import kinds
from foresay_server.lsp.document import Document
from foresay_server.lsp.engine import Engine
from foresay_server.lsp.text import well_formed

_MOST_BUILT_IN_PLACE = 2000  # characters; more would hold up a key
_CURSOR_STEP = 1000  # how far the cursor moves before the text above it is read again


class OtherDocuments:
    """Brought up to date only when a suggestion is wanted, so edits elsewhere cost nothing."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writing_in: Document | None = None
        self._cursor = 0
        self._is_stale = False
        self._lent: list[str] = []
        self._building: Future[None] | None = None

    def note(self, document: Document) -> None:
        """`document` was opened, changed or closed."""
        if document is not self._writing_in and document.kind in kinds.LENT:
            self._is_stale = True

    def lend_to(self, document: Document, cursor: int, open_documents: Iterable[Document]) -> None:
        if document is not self._writing_in or abs(cursor - self._cursor) > _CURSOR_STEP:
            self._writing_in, self._cursor, self._is_stale = document, cursor, True
        if not self._is_stale or (self._building and not self._building.done()):
            return
        self._is_stale = False
        others = [d for d in open_documents if d is not document and d.kind in kinds.LENT]
        above = _whole_lines(document.earlier(cursor)) if document.kind in kinds.LENT else ""
        texts = [
            text for text in (above, *_fair_shares(others, Passages.LIMIT - len(above))) if text
        ]
        if texts == self._lent:
            return
        self._lent = texts
        if sum(map(len, texts)) <= _MOST_BUILT_IN_PLACE:
            self._install(texts)
        else:
            self._building = self._engine.build(partial(self._install, texts))

    def _install(self, texts: list[str]) -> None:
        passages = Passages([well_formed(text) for text in texts])
        with self._engine.lock:
            self._engine.predictor.documents = passages


def _fair_shares(documents: list[Document], room: int) -> list[str]:
    """The start of each document. What a short one leaves of its share goes to the longer."""
    texts = []
    for taken, document in enumerate(sorted(documents, key=len)):
        text = document.head(room // (len(documents) - taken))
        texts.append(text if len(text) == len(document) else _whole_lines(text))
        room -= len(text)
    return texts


def _whole_lines(text: str) -> str:
    """Half a line could be a secret without the words that give it away."""
    return text[: text.rfind("\n") + 1]
