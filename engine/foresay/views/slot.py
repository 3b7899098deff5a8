"""The place of the word at the cursor, and which words may be shown in it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from foresay.ghost.choice import may_offer
from foresay.ghost.spelling import spell
from foresay.ghost.surroundings import ANY_WORD
from foresay.ghost.writer import GhostWriter, Veto
from foresay.safety.secrets import holds_secret, without_secrets
from foresay.sources.evidence import Evidence
from foresay.text.tokens import is_word, is_word_key, key_of

_SECRET_REACH = 4_000  # characters
_MOST_REFUSALS = 100  # in a row: after "Bearer ", any word at all would make a secret

_Figure = TypeVar("_Figure")


def ends_in_secret(before: str) -> bool:
    """Whether the cursor's line holds a secret, or an earlier line says that it does."""
    return without_secrets(before[-_SECRET_REACH:])[-1:] != before[-1:]


class Slot(NamedTuple):
    evidence: Evidence
    veto: Veto | None
    text: str  # what may be drawn on, up to the word
    line: str  # up to the word
    typed: str  # of the word

    @classmethod
    def at(cls, before: str, writer: GhostWriter) -> "Slot | None":
        """None in code, in an address and on a secret's line. Leaves the draft before the word."""
        if (seen := writer.surroundings.read(before + ANY_WORD)) is None:
            return None
        text, line = (part.removesuffix(ANY_WORD) for part in seen)
        if ends_in_secret(before):
            return None
        draft = writer.draft
        draft.move_to(text)
        typed = draft.pending if is_word(draft.pending) else ""
        slot = cls(writer, writer.veto, text.removesuffix(typed), line.removesuffix(typed), typed)
        draft.move_to(slot.text + ANY_WORD)
        return slot

    @property
    def prefix(self) -> str:
        """What the keys of the words that fit here start with."""
        return key_of(self.typed) or " "

    def offered(self, ranked: Iterable[tuple[str, _Figure]]) -> Iterator[tuple[str, _Figure]]:
        """Those of the keys that a ghost would offer, as they would be written here."""
        refusals = 0
        for key, figure in ranked:
            refusals += 1
            if word := self._written(key):
                refusals = 0
                yield word, figure
            elif refusals == _MOST_REFUSALS:
                return

    def _written(self, key: str) -> str:
        if not is_word_key(key) or not may_offer(key, self.evidence):
            return ""
        kept = self.typed if key.startswith(self.prefix) else self.typed[:-1]
        word = kept + spell(key, kept, self.evidence)[0]
        refused = holds_secret(self.line + word) or (self.veto and self.veto(self.line, word))
        return "" if refused else word
