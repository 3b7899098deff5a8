"""What the user has written, on disk: private, shared between editors, and theirs to erase."""

from foresay.store.database import StoreError
from foresay.store.entries import Changes, Entry, Mark, Store, Totals
from foresay.store.forgotten import Forgotten

__all__ = ["Changes", "Entry", "Forgotten", "Mark", "Store", "StoreError", "Totals"]
