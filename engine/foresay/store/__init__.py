"""What the user has written, on disk: private, shared between editors, and theirs to erase."""

from foresay.store.database import NotScrubbed, StoreError
from foresay.store.entries import Changes, Store
from foresay.store.forgotten import Forgotten
from foresay.store.rows import Entry, Mark, Totals

__all__ = ["Changes", "Entry", "Forgotten", "Mark", "NotScrubbed", "Store", "StoreError", "Totals"]
