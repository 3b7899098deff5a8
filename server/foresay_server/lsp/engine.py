"""The predictor, shared between the thread that answers and the one that builds its evidence."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from foresay import Predictor


class Engine:
    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        self.predictor = Predictor.load()
        self.lock = threading.RLock()  # held for every use of `predictor`, and never for long
        self._on_error = on_error
        # One builder only: each busy thread makes a key wait longer for the interpreter.
        self._builder = ThreadPoolExecutor(max_workers=1)

    def use_model(self, path: str) -> None:
        """Change the model (to the shipped one for ""), and keep all other evidence."""
        # Path.expanduser would raise for an unknown ~user, and without naming the path.
        new = Predictor.load(os.path.expanduser(path) or None)  # noqa: PTH111
        with self.lock:
            old, self.predictor = self.predictor, new
            new.history, new.veto = old.history, old.veto
            new.documents, new.project = old.documents, old.project

    def build(self, job: Callable[[], None]) -> Future[None]:
        future = self._builder.submit(job)
        future.add_done_callback(self._check)
        return future

    def _check(self, future: Future[None]) -> None:
        if error := future.exception():
            self._on_error(error)
