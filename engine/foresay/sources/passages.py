"""Text that is at hand but not the person's history: open documents, a project's words."""

from collections.abc import Iterable

from foresay.safety.secrets import without_secrets
from foresay.sources.indexed import IndexedWriting
from foresay.text.fences import without_code_blocks


class Passages(IndexedWriting):
    LIMIT = 150_000  # characters
    LONGEST_CONTEXT = 3

    def __init__(self, texts: Iterable[str] = ()) -> None:
        taken, room = [], self.LIMIT
        for text in texts:
            # Half a line could hold half a secret, which the filter would not know.
            kept = text if len(text) <= room else text[:room].rpartition("\n")[0]
            taken.append(without_code_blocks(without_secrets(kept)))
            room -= len(text)
            if room <= 0:
                break
        super().__init__(taken)
