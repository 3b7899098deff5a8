"""A predictor that knows what the user has stored, for commands that run once."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from foresay.predictor import Predictor
from foresay.sources.history import History
from foresay.store import Entry, Store, StoreError
from foresay.store.index import MOST_LOADED


class Personal(NamedTuple):
    predictor: Predictor
    entries: Iterable[Entry]  # the history's texts, oldest first
    problem: str  # why the store could not be read, or ""


class _Entries:
    """Read only if asked for, since that takes longer than all the rest."""

    def __init__(self, store: Store, limit: int) -> None:
        self._store, self._limit = store, limit

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._store.entries(limit=self._limit))


def load_personal(
    model: str | os.PathLike[str] | None = None, limit: int = MOST_LOADED, lazy: bool = False
) -> Personal:
    """The model with the newest `limit` entries and the forgotten phrases. Changes no entry.

    `lazy` is for a single question: see `History`.
    """
    predictor, store = Predictor.load(model), Store()
    try:
        stored = store.load(limit)
    except StoreError as error:
        return Personal(predictor, [], str(error))
    predictor.history = History([entry.text for entry in stored.entries], stored.archive, lazy)
    predictor.veto = stored.forgotten.veto
    return Personal(predictor, _Entries(store, limit), "")
