"""A predictor that knows what the user has stored, for commands that run once."""

import os
from typing import NamedTuple

from foresay.predictor import Predictor
from foresay.sources.history import History
from foresay.store import Entry, Store, StoreError
from foresay.store.entries import MOST_LOADED


class Personal(NamedTuple):
    predictor: Predictor
    entries: list[Entry]  # the history's texts, in the same order
    problem: str  # why the store could not be read, or ""


def load_personal(
    model: str | os.PathLike[str] | None = None, limit: int = MOST_LOADED
) -> Personal:
    """The model with the newest `limit` entries and the forgotten phrases. Writes nothing."""
    predictor = Predictor.load(model)
    try:
        stored = Store().changes(limit=limit)
    except StoreError as error:
        return Personal(predictor, [], str(error))
    predictor.history = History([entry.text for entry in stored.entries])
    predictor.veto = stored.forgotten.veto
    return Personal(predictor, stored.entries, "")
