"""The words of the workspace's folders, as evidence."""

import json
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
            self._engine.predictor.project = Passages()
            if self._indexer:
                self._indexer.stop()
            self._indexer = Indexer("project", *folders) if folders else None
        if indexer := self._indexer:
            install = partial(self._install, indexer)
            indexer.outcome.add_done_callback(lambda _: self._engine.build(install))

    def _install(self, indexer: Indexer) -> None:
        if indexer is self._indexer:
            passages = Passages(json.loads(indexer.outcome.result()))
            with self._engine.lock:
                if indexer is self._indexer:
                    self._engine.predictor.project = passages
