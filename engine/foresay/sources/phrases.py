"""What followed each context in a sliding window of text, which must shrink as well as grow."""

from bisect import bisect_left, insort

from foresay.sources.contexts import Followers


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
