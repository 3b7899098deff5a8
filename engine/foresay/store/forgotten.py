"""Recognises forgotten phrases inside other text, knowing only their salted hashes.

As in Rabin and Karp's search, a rolling checksum picks out the few places worth hashing.
"""

from _blake2 import blake2b  # the one in hashlib, which would also load OpenSSL: 3 ms and 3 MB
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, compress, count
from operator import sub
from typing import NamedTuple

from foresay.text.tidying import tidy


def fold(text: str) -> bytes:
    """`text` as it is compared: without regard to case, spacing or the style of apostrophe."""
    return " ".join(tidy(text).casefold().replace("’", "'").split()).encode()


class Trace(NamedTuple):
    """All that is kept of a forgotten phrase."""

    digest: bytes
    length: int
    checksum: int

    @classmethod
    def of(cls, phrase: bytes, salt: bytes) -> "Trace":
        return cls(_digest(phrase, salt), len(phrase), sum(phrase))


class Forgotten:
    """A set of phrases that never changes, so threads may share it."""

    def __init__(self, traces: Iterable[Trace] = (), salt: bytes = b"") -> None:
        self._salt = salt
        self._digests = set()
        self._checksums: defaultdict[int, set[int]] = defaultdict(set)  # by length
        for trace in traces:
            self._digests.add(trace.digest)
            self._checksums[trace.length].add(trace.checksum)
        self._longest = max(self._checksums, default=0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Forgotten) and self._digests == other._digests

    def holds(self, text: str) -> bool:
        """Whether a forgotten phrase stands anywhere in `text`."""
        return bool(self._digests) and self._ends_after(fold(text), 0)

    def veto(self, line: str, ghost: str) -> bool:
        """Whether `ghost`, at the end of `line`, would complete a forgotten phrase."""
        if not self._digests:
            return False
        line = line[-2 * self._longest :]  # with room for doubled spaces
        return self._ends_after(fold(line + ghost), len(fold(line)))

    def _ends_after(self, text: bytes, position: int) -> bool:
        sums = list(accumulate(text, initial=0))
        for length, checksums in self._checksums.items():
            first = max(0, position + 1 - length)
            windows = map(sub, sums[first + length :], sums[first:])
            for start in compress(count(first), map(checksums.__contains__, windows)):
                if _digest(text[start : start + length], self._salt) in self._digests:
                    return True
        return False


def _digest(phrase: bytes, salt: bytes) -> bytes:
    return blake2b(phrase, digest_size=16, salt=salt[: blake2b.SALT_SIZE]).digest()
