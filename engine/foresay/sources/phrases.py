"""What followed each short context in some text: the form that all personal evidence takes."""

from bisect import bisect_left, insort
from collections.abc import Sequence

from foresay.text.tokens import START

ORDERS = (0, 1, 2, 3, 4, 6)  # tokens of context
_STEPS = [(order, order in ORDERS) for order in range(1, ORDERS[-1] + 1)]

Followers = list[list[str]]  # for each of ORDERS, while it matches: the keys seen next, sorted


def contexts_of(keys: Sequence[str], end: int) -> list[str]:
    """The contexts of the token at `end`, one for each of ORDERS that fits in its text."""
    contexts, context = [""], ""
    for order, is_kept in _STEPS:
        key = keys[end - order]
        context = key + context
        if is_kept:
            contexts.append(context)
        if key == START:
            break
    return contexts


class Phrases:
    """Repeats stay in the sorted lists, so a count is two bisections and a majority the middle."""

    def __init__(self) -> None:
        # Most contexts are seen once, and a bare key takes half the memory of a list.
        self._followers: dict[str, str | list[str]] = {}

    def add(self, contexts: list[str], key: str) -> None:
        table = self._followers
        for context in contexts:
            known = table.get(context)
            if known is None:
                table[context] = key
            elif isinstance(known, str):
                table[context] = [known, key] if known < key else [key, known]
            else:
                insort(known, key)

    def remove(self, contexts: list[str], key: str) -> None:
        for context in contexts:
            known = self._followers[context]
            if isinstance(known, str) or len(known) == 1:
                del self._followers[context]
            else:
                del known[bisect_left(known, key)]

    def followers(self, contexts: list[str]) -> Followers:
        found = []
        for context in contexts:
            if (known := self._followers.get(context)) is None:
                break
            found.append([known] if isinstance(known, str) else known)
        return found
