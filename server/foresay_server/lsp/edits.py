"""The smallest edit that has a change's effect, whether a client sends keys, lines or all."""

from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    removed: str
    inserted: str


def narrowed(start: int, removed: str, inserted: str) -> Edit:
    if not removed or not inserted:
        return Edit(start, removed, inserted)
    head = _shared_length(removed, inserted)
    removed, inserted = removed[head:], inserted[head:]
    tail = _shared_length(removed[::-1], inserted[::-1])
    return Edit(start + head, removed[: len(removed) - tail], inserted[: len(inserted) - tail])


def _shared_length(one: str, other: str) -> int:
    """The length of the common prefix. Halving compares a whole document at the speed of C."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one[low:middle] == other[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
