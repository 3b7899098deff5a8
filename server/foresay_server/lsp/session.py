"""What the server holds for one editor: settings, open documents, and when their text is done."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from lsprotocol import types

from foresay import ForesayError, Predictor
from foresay_server.lsp import kinds
from foresay_server.lsp.changes import Change
from foresay_server.lsp.document import Context, Document
from foresay_server.lsp.engine import Engine
from foresay_server.lsp.faults import describe
from foresay_server.lsp.kinds import Kind
from foresay_server.lsp.memory import Memory, Prompt
from foresay_server.lsp.open_documents import OpenDocuments
from foresay_server.lsp.other_documents import OtherDocuments
from foresay_server.lsp.project_words import ProjectWords
from foresay_server.lsp.settings import Settings

_PATIENCE = 0.25  # seconds that the first suggestion waits for the store


class Session:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.settings = Settings()
        self.encoding = "utf-16"
        self.folders: list[str] = []
        self._warn = warn
        self._engine = Engine(on_error=lambda error: warn(describe(error)))
        self.memory = Memory(self._engine, warn)
        self._other_documents = OtherDocuments(self._engine)
        self._project = ProjectWords(self._engine)
        self._documents = OpenDocuments()
        self._last_saved: dict[Document, Prompt] = {}
        self._has_started = False

    def start(self) -> None:
        """Begin the background work. A forgotten phrase must not be offered meanwhile."""
        self._has_started = True
        threading.Thread(target=self.memory.run, daemon=True).start()
        self.memory.has_begun.wait(_PATIENCE)
        self.use_folders(self.folders)

    def configure(self, sent: object) -> None:
        old, self.settings = self.settings, self.settings.updated(sent, self._warn)
        if self.settings.model != old.model:
            try:
                self._engine.use_model(self.settings.model)
            except ForesayError as error:
                self._use_shipped_model(error)
        self.memory.learning = self.settings.learn
        self.use_folders(self.folders)

    def use_folders(self, folders: list[str]) -> None:
        self.folders = folders
        if self._has_started:
            self._project.index(folders if self.settings.project else [])

    @contextmanager
    def predictor(self) -> Iterator[Predictor]:
        with self._engine.lock:
            predictor = self._engine.predictor
            predictor.threshold = self.settings.threshold
            predictor.trailing_space = self.settings.trailing_space
            try:
                yield predictor
            except ForesayError as error:  # damage inside a model shows only when it is read
                self._use_shipped_model(error)
                raise

    def locate(self, uri: str, position: types.Position) -> tuple[Document, Context] | None:
        """Get ready to suggest at a position, or None if that is a place to be quiet."""
        document = self._documents.get(uri)
        if document is None or (context := document.context(position)) is None:
            return None
        self._other_documents.lend_to(document, context.cursor, self._documents)
        return document, context

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        try:
            document = Document(kinds.kind_of(item.uri, item.language_id), item.text, self.encoding)
            self._documents.add(item.uri, document)
        except ForesayError as past_limit:
            self._give_up(item.uri, past_limit)
        else:
            self._other_documents.note(document)

    def change(self, uri: str, changes: Sequence[Change]) -> None:
        if (document := self._documents.get(uri)) is None:
            return
        self._other_documents.note(document)
        try:
            self._documents.change(document, changes, learning=self.settings.learn)
        except ForesayError as past_limit:
            self._give_up(uri, past_limit)
            return
        if document.was_reloaded:  # as for the next commit: what is written now revises nothing
            self._last_saved.pop(document, None)
        if document.kind in kinds.BOXES and document.was_cleared:
            self.sent(uri)

    def sent(self, uri: str, text: str | None = None) -> None:
        document = self._documents.get(uri)
        if document is None or document.kind not in kinds.LEARNED_ON_SEND:
            return
        if self.settings.learn and (writing := document.own_writing(within=text)):
            self.memory.remember(Prompt(writing, _source(document)))
        document.start_afresh()

    def save(self, uri: str) -> None:
        if (document := self._documents.get(uri)) is not None:
            self._learn_file(document)

    def close(self, uri: str) -> None:
        if (document := self._documents.get(uri)) is None:
            return
        self._learn_file(document)
        self._last_saved.pop(document, None)
        self._documents.remove(uri)
        self._other_documents.note(document)

    def shut_down(self) -> None:
        """Some editors close no document, and kill the server as soon as it has answered."""
        for document in self._documents:
            self._learn_file(document)
        self.memory.flush()

    def _give_up(self, uri: str, reason: ForesayError) -> None:
        self._warn(str(reason))
        self.close(uri)

    def _use_shipped_model(self, error: ForesayError) -> None:
        self._warn(
            f"{error} (the shipped model is used instead)" if self.settings.model else str(error)
        )
        self._engine.use_model("")

    def _learn_file(self, document: Document) -> None:
        if document.kind not in kinds.LEARNED_ON_SAVE or not self.settings.learn:
            return
        writing = "" if document.was_cleared else document.own_writing()
        earlier = self._last_saved.get(document)
        if writing != (earlier.text if earlier else ""):
            self._last_saved[document] = Prompt(writing, _source(document), revises=earlier)
            self.memory.remember(self._last_saved[document])


def _source(document: Document) -> str:
    if document.kind in kinds.COMMITS:
        return "commit"
    return "prompt-file" if document.kind is Kind.PROMPT_FILE else "chat"
