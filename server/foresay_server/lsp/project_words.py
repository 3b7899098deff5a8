"""The words of the workspace's folders, as evidence."""

import threading
from collections.abc import Sequence
from functools import partial

from foresay.sources.passages import Passages
from foresay_server.lsp.engine import Engine
from foresay_server.lsp.indexer import Indexer


class ProjectWords:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._folders: Sequence[str] = []
        self._indexer: Indexer | None = None

    def index(self, folders: Sequence[str]) -> None:
        if folders == self._folders:
            return
        self._folders = folders
        with self._engine.lock:
            self._engine.predictor.project = Passages([])
            if self._indexer:
                self._indexer.stop()
            self._indexer = Indexer(folders) if folders else None
        if self._indexer:
            threading.Thread(target=self._collect, args=[self._indexer], daemon=True).start()

    def _collect(self, indexer: Indexer) -> None:
        self._engine.build(partial(self._install, indexer, indexer.texts()))

    def _install(self, indexer: Indexer, texts: list[str]) -> None:
        if indexer is self._indexer:
            passages = Passages(texts)
            with self._engine.lock:
                if indexer is self._indexer:
                    self._engine.predictor.project = passages
