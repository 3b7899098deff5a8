"""Text that only grows, indexed by what followed each context in it."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from foresay.sources.contexts import ORDERS, Followers
from foresay.sources.writing import Writing, spellings_of
from foresay.text.tokens import START, key_of


class IndexedWriting(Writing):
    """Most contexts are seen once. Only the shortest such is kept, as its place in the text."""

    LONGEST_CONTEXT = ORDERS[-1]

    def __init__(self, texts: Iterable[str] = (), lazy: bool = False) -> None:
        """A `lazy` one answers the same. It is ready sooner, and its first keys take longer."""
        super().__init__()
        self._seen: dict[str, int | list[str]] = {}  # by context: one place, or sorted followers
        self._unindexed: dict[str, list[int]] = defaultdict(list)  # places, by the key before them
        self._forms: dict[str, tuple[str, str]] = {}  # so that a word is held in memory once
        self._extend(texts)
        self._sorted = [key for key in sorted(self.places) for _ in self.places[key]]  # all keys
        if not lazy:
            self._index_all()

    def add_text(self, text: str) -> None:
        end = len(self.keys)
        self._extend([text])
        for key in self.keys[end + 1 :]:
            insort(self._sorted, key)
        self._index_all()

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        if not self._sorted:
            return []
        if keys[-1] in self._unindexed:
            self._index_after(keys[-1])
        found = [self._sorted]
        for context in contexts[1:]:
            seen = self._seen.get(context)
            if seen is None:
                break
            if isinstance(seen, int):
                return found + self._followers_at(seen, keys, ORDERS[len(found)])
            found.append(seen)
        return found

    def _followers_at(self, at: int, keys: list[str], order: int) -> Followers:
        """The key at `at`, once for `order` and once for each longer one that matches there."""
        found = [[self.keys[at]]]
        while order < self.LONGEST_CONTEXT and keys[-order] != START:
            order += 1
            if self.keys[at - order] != keys[-order]:
                break
            if order in ORDERS:
                found.append(found[0])
        return found

    def _extend(self, texts: Iterable[str]) -> None:
        tokens = [*chain.from_iterable(map(spellings_of, texts))]
        forms, keys, end = self._forms, self.keys, len(self.keys)
        forms.update({token: (token, key_of(token)) for token in set(tokens).difference(forms)})
        self.spellings += [forms[token][0] for token in tokens]
        keys += [forms[token][1] for token in tokens]
        for at in range(end, len(keys)):
            if keys[at] != START:
                self.places.setdefault(keys[at], []).append(at)
                self._unindexed[keys[at - 1]].append(at)

    def _index_all(self) -> None:
        for key in list(self._unindexed):
            self._index_after(key)

    def _index_after(self, key: str) -> None:
        for at in self._unindexed.pop(key):
            self._index(at, key, 1)

    def _index(self, at: int, context: str, order: int) -> None:
        """Files the place `at` under its `context` of `order` tokens, and under longer ones."""
        keys = self.keys
        while True:
            if order in ORDERS:
                seen = self._seen.setdefault(context, at)
                if seen == at:
                    return
                if isinstance(seen, int):  # no longer alone, so it is filed further too
                    self._seen[context] = []
                    self._index(seen, context, order)
                    continue
                insort(seen, keys[at])
            if order == self.LONGEST_CONTEXT or keys[at - order] == START:
                return
            order += 1
            context = keys[at - order] + context
