"""Old history, in flat arrays: searched when a context changes, not indexed by it."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter
from typing import TypeVar, overload

from foresay.sources.contexts import ORDERS, Followers
from foresay.sources.packing import PLACES_KEPT, Packed, Spellings, pack, unpack
from foresay.text.tokens import START

_SAMPLE = 50_000  # tokens that stand for the whole, with every word among them
_KEYS_CACHED = 1024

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

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Archive":
        return cls(unpack(pack(texts)), range(len(texts)))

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
        written, key_of_token, after = self._written, self._keys, self._written[anchor:]
        for order in range(1, ORDERS[len(contexts) - 1] + 1):
            if order != anchor:
                key, step = keys[-order], anchor - order
                places = [at for at in places if key_of_token[written[at + step]] == key]
            if not places:
                break
            if order not in ORDERS:
                continue
            if order > 1 and len(places) == len(found[-1]):
                found.append(found[-1])
            elif len(places) == 1:
                found.append([key_of_token[after[places[0]]]])
            else:
                found.append([*itemgetter(*sorted(itemgetter(*places)(after)))(key_of_token)])
        return found


class _Places:
    """Where each key stands between `start` and `end`."""

    def __init__(self, packed: Packed, start: int, end: int) -> None:
        keys, places = packed.keys, packed.places
        uses, ends = array("I", bytes(packed.uses)), array("I", bytes(packed.place_ends))
        for token, count in _counted(packed.written[:start], keys):
            uses[token] -= count
        for token, count in _counted(packed.written[end:], keys):
            uses[token] -= count
            ends[token] -= count

        @lru_cache(_KEYS_CACHED)  # not on a method, which would make a cycle
        def find(key: str) -> tuple[int, Sequence[int]]:
            """How often `key` was written, and its latest places."""
            token = bisect_left(keys, key, 0, len(keys) - 1)
            if keys[token] != key:
                return 0, ()
            return uses[token], places[ends[token] - min(uses[token], PLACES_KEPT) : ends[token]]

        self.uses, self.find = uses, find

    def get(self, key: str, default: _Default | None = None) -> Sequence[int] | _Default | None:
        return self.find(key)[1] or default

    def __getitem__(self, key: str) -> Sequence[int]:
        return self.find(key)[1]

    def __contains__(self, key: str) -> bool:
        return self.find(key)[0] > 0


def _counted(tokens: Sequence[int], keys: list[str]) -> list[tuple[int, int]]:
    """Counts of the `tokens`, each under the token that stands for its key."""
    counts = Counter(tokens).items()
    return [(bisect_left(keys, keys[token]), n) for token, n in counts if keys[token] != START]


class _Column:
    """The keys or the spellings of the written tokens. A slice leaves out those before `start`."""

    def __init__(self, written: memoryview, start: int, names: list[str] | Spellings) -> None:
        self._written, self._start, self._names = written, start, names

    def __len__(self) -> int:
        return len(self._written)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        if isinstance(at, int):
            return self._names[self._written[at]]
        tokens = self._written[max(at.start, self._start) : at.stop]
        return [*map(self._names.__getitem__, tokens)]
