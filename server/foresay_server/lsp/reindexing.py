"""Has the history's index made in the background, one at a time."""

from collections.abc import Callable
from concurrent.futures import Future

from foresay.store import Mark, Store
from foresay_server.lsp.indexer import Indexer


class Reindexing:
    """Its methods are for one thread at a time."""

    def __init__(
        self, store: Store, on_done: Callable[[], None], warn: Callable[[str], None]
    ) -> None:
        self._store, self._on_done, self._warn = store, on_done, warn
        self._begun_at: Mark | None = None
        self._outcome: Future[bytes] | None = None

    def begin(self, mark: Mark) -> None:
        """Unless one is under way, or the store is as it was for the last, which was no help."""
        if self._outcome is None and mark != self._begun_at:
            self._begun_at = mark
            self._outcome = Indexer("history", str(self._store.path.parent)).outcome
            self._outcome.add_done_callback(lambda _: self._on_done())

    def take(self) -> bytes:
        """The index if it is ready, once; or else no bytes."""
        if self._outcome is None or not self._outcome.done():
            return b""
        outcome, self._outcome = self._outcome, None
        if error := outcome.exception():
            self._warn(str(error))
            return b""
        return outcome.result()

    def cancel(self) -> None:
        self._outcome = None
