"""Keeps the predictor's history and the store in step, away from the thread that answers."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from foresay import ForesayError
from foresay.sources.history import History
from foresay.store import Changes, Mark, NotScrubbed, Store, StoreError
from foresay.store.forgotten import Forgotten, Trace, fold
from foresay.store.screening import screen
from foresay_server.lsp.engine import Engine
from foresay_server.lsp.faults import describe
from foresay_server.lsp.reindexing import Reindexing

_POLL_SECONDS = 1.0
_MOST_LEARNED_IN_PLACE = 5000  # characters; more would hold up a key
_MOST_LEARNED_BETWEEN_LOADS = 20_000  # characters; a load moves as many to the compact archive


@dataclass(eq=False)
class Prompt:
    text: str
    source: str
    revises: "Prompt | None" = None
    stored_id: int | None = None


class Memory:
    def __init__(self, engine: Engine, warn: Callable[[str], None]) -> None:
        self.store = Store()
        self.problem = ""
        self.learning = True
        self.has_begun = threading.Event()  # forgotten phrases and recent prompts are in place
        self._engine = engine
        self._warn = warn
        self._wake = threading.Event()

        # Under the engine's lock:
        self._unstored: list[Prompt] = []  # they wait here for as long as the store fails
        self._accepted = self._keys_saved = 0
        self._forgotten = Forgotten()
        self._silenced: set[bytes] = set()  # phrases that the store failed to forget

        self._store_lock = threading.RLock()  # taken before the engine's
        self._mark: Mark | None = None
        self._learned_since_load = 0
        self._reindexing = Reindexing(self.store, self._wake.set, warn)
        self._own_ids: set[int] = set()

    def remember(self, prompt: Prompt) -> None:
        with self._engine.lock:
            self._unstored.append(prompt)
            self._learn_unstored(prompt)
        self._wake.set()

    def count_accepted(self, keys_saved: int) -> None:
        with self._engine.lock:
            self._accepted += 1
            self._keys_saved += keys_saved

    def totals(self) -> tuple[int, int, int]:
        """Prompts, accepted ghosts and keys saved, including those that are not stored yet."""
        with self._store_lock:
            self.flush()
            try:
                prompts, accepted, keys_saved = self.store.totals()
            except StoreError as error:
                prompts = accepted = keys_saved = 0
                self._report(error)
            return prompts, accepted + self._accepted, keys_saved + self._keys_saved

    def forget(self, text: str | None) -> int:
        """Erase every prompt that holds `text`, or all of them."""
        with self._store_lock:
            self.flush()
            try:
                erased = self.store.forget_all() if text is None else self.store.forget(text)
            except StoreError as error:
                self._drop_unstored(text)  # or they would be stored once the store recovers
                self._silence(text)
                raise ForesayError(
                    f"{error} The disk was not changed: the text is silenced only in this editor, "
                    "for now. Forget it again once the store works."
                ) from None
            except NotScrubbed:
                self._after_forgetting(text)
                raise
            self._after_forgetting(text)
            return erased

    def run(self) -> None:
        while True:
            try:
                self.sync()
            except Exception as error:  # one surprise must not end learning for the day
                self._warn(describe(error))
            self.has_begun.set()
            self._wake.wait(_POLL_SECONDS)
            self._wake.clear()

    def sync(self) -> None:
        with self._store_lock:
            all_written = self.flush()
            try:
                self._read()
            except StoreError as error:
                self._report(error)
            else:
                if all_written:
                    self.problem = ""

    def flush(self) -> bool:
        """Store what is waiting, and return whether that worked."""
        with self._store_lock:
            try:
                self._write()
            except StoreError as error:
                self._report(error)
                return False
            return True

    def _after_forgetting(self, text: str | None) -> None:
        self._drop_unstored(text)
        with self._engine.lock:
            self._silenced.discard(fold(text or ""))
        self.sync()

    def _drop_unstored(self, text: str | None) -> None:
        phrase = fold(text or "")
        with self._engine.lock:
            self._unstored = [p for p in self._unstored if phrase not in fold(p.text)]

    def _silence(self, text: str | None) -> None:
        with self._engine.lock:
            if text is None:
                self._reindexing.cancel()
                self._engine.predictor.history = History()
            else:
                self._silenced.add(fold(text))
                self._install_veto()

    def _install_veto(self) -> None:
        stored = self._forgotten.veto
        silenced = Forgotten(Trace.of(phrase, b"") for phrase in self._silenced).veto
        self._engine.predictor.veto = lambda *ghost: stored(*ghost) or silenced(*ghost)

    def _write(self) -> None:
        for prompt in self._unstored.copy():
            earlier = prompt.revises.stored_id if prompt.revises else None
            entry = self.store.add(prompt.text, prompt.source, replaces=earlier)
            if entry:
                prompt.stored_id = entry.id
                self._own_ids.add(entry.id)
            with self._engine.lock:
                self._unstored.remove(prompt)
            if entry:
                self.problem = ""
        if self._accepted and self.learning:
            with self._engine.lock:
                accepted, keys_saved = self._accepted, self._keys_saved
            self.store.count_accepted(accepted, keys_saved)
            with self._engine.lock:
                self._accepted -= accepted
                self._keys_saved -= keys_saved

    def _read(self) -> None:
        if made_index := self._reindexing.take():
            self._mark = None
            if self.learning:
                self.store.save_index(made_index)
        changes = self.store.changes(self._mark, made_index=made_index)
        news = [entry.text for entry in changes.entries if entry.id not in self._own_ids]
        if not changes.whole and sum(map(len, news)) > _MOST_LEARNED_IN_PLACE:
            changes = self.store.changes()
        if changes.whole:
            self._load(changes)
        else:
            self._learned_since_load += sum(len(entry.text) for entry in changes.entries)
            for text in news:
                with self._engine.lock:
                    self._engine.predictor.learn(text)
        self._mark = changes.mark
        self._own_ids.clear()
        lacks_archive = changes.whole and changes.archive is None
        if lacks_archive or self._learned_since_load > _MOST_LEARNED_BETWEEN_LOADS:
            self._reindexing.begin(changes.mark)

    def _load(self, changes: Changes) -> None:
        with self._engine.lock:
            self._forgotten = changes.forgotten
            self._install_veto()
        texts = [entry.text for entry in changes.entries]
        # Without its archive it will soon be replaced, so it is not worth indexing.
        history = History(texts, changes.archive, lazy=changes.archive is None)
        with self._engine.lock:
            self._engine.predictor.history = history
            self._unstored = [p for p in self._unstored if not changes.forgotten.holds(p.text)]
            for prompt in self._unstored:
                self._learn_unstored(prompt)
            self._engine.predictor.refresh()  # lets go of the old history now, not at the next key
        self._learned_since_load = 0

    def _learn_unstored(self, prompt: Prompt) -> None:
        if not prompt.revises:  # a revision comes with the new load that storing it causes
            self._engine.predictor.learn(screen(prompt.text)[0])

    def _report(self, error: StoreError) -> None:
        if not self.problem:
            self.problem = str(error)
            self._warn(self.problem)
