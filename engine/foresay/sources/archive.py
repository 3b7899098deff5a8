"""Old history, in flat arrays: searched when a context changes, not indexed by it."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from typing import TypeVar, overload

from foresay.sources.packing import PLACES_KEPT, Packed
from foresay.sources.phrases import ORDERS, Followers
from foresay.text.tokens import START

_SAMPLE = 50_000  # tokens that stand for the whole, with every word among them

_Default = TypeVar("_Default")


class Archive:
    """Read like a `Writing`, except that `places` holds only the latest of each key."""

    def __init__(self, packed: Packed, texts: range) -> None:
        """Answers as if only the `texts` with these numbers had been packed."""
        start, end = packed.tokens_before[texts.start], packed.tokens_before[texts.stop]
        self._written, self._keys = packed.written[:end], packed.keys
        self.keys = _Column(self._written, start, packed.keys)
        self.spellings = _Column(self._written, start, packed.spellings)
        self._places = _Places(packed, start, end)
        # Most people have no archive, and a dictionary says so sooner.
        self.places: _Places | dict[str, Sequence[int]] = self._places if texts else {}
        stride = (end - start) // _SAMPLE + 1
        shares = [-(-uses // stride) for uses in self._places.uses]
        self._sample = list(chain.from_iterable(map(repeat, packed.keys, shares)))

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        if not self._sample:
            return []
        found = [self._sample]
        if len(keys) == 1:
            return found
        # The rarer of the last two tokens leads to every place where the pair may stand.
        anchor, (uses, places) = 1, self._places.find(keys[-1])
        if uses and len(keys) > 2 and (before := self._places.find(keys[-2]))[0] < uses:
            anchor, places = 2, before[1]
        written, key_of_token = self._written, self._keys
        for order in range(1, ORDERS[len(contexts) - 1] + 1):
            if order != anchor:
                key, step = keys[-order], anchor - order
                places = [at for at in places if key_of_token[written[at + step]] == key]
            if not places:
                break
            if order in ORDERS:
                tokens = sorted([written[at + anchor] for at in places])
                found.append([key_of_token[token] for token in tokens])
        return found


class _Places:
    """Where each key stands between `start` and `end`."""

    def __init__(self, packed: Packed, start: int, end: int) -> None:
        self._keys, self._places = packed.keys, packed.places
        self.uses, self._ends = array("I", bytes(packed.uses)), array("I", bytes(packed.place_ends))
        for key, uses in self._counted(packed.written[:start]):
            self.uses[key] -= uses
        for key, uses in self._counted(packed.written[end:]):
            self.uses[key] -= uses
            self._ends[key] -= uses

    def find(self, key: str) -> tuple[int, Sequence[int]]:
        """How often `key` was written, and its latest places."""
        at = bisect_left(self._keys, key, 0, len(self._keys) - 1)
        if self._keys[at] != key:
            return 0, ()
        uses, end = self.uses[at], self._ends[at]
        return uses, self._places[end - (uses if uses < PLACES_KEPT else PLACES_KEPT) : end]

    def get(self, key: str, default: _Default | None = None) -> Sequence[int] | _Default | None:
        return self.find(key)[1] or default

    def __getitem__(self, key: str) -> Sequence[int]:
        return self.find(key)[1]

    def __contains__(self, key: str) -> bool:
        return self.find(key)[0] > 0

    def _counted(self, tokens: Sequence[int]) -> list[tuple[int, int]]:
        keys, counts = self._keys, Counter(tokens).items()
        return [(bisect_left(keys, keys[at]), uses) for at, uses in counts if keys[at] != START]


class _Column:
    """The keys or the spellings of the written tokens. A slice leaves out those before `start`."""

    def __init__(self, written: memoryview, start: int, names: list[str]) -> None:
        self._written, self._start, self._names = written, start, names

    def __len__(self) -> int:
        return len(self._written)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        names = self._names
        if isinstance(at, int):
            return names[self._written[at]]
        return [names[token] for token in self._written[max(at.start, self._start) : at.stop]]
