"""Old history, at a tenth of the memory: searched when a context changes, not indexed by it."""

from array import array
from collections.abc import Iterable

from foresay.sources.phrases import ORDERS, Followers
from foresay.sources.writing import Writing

_PLACES_SEARCHED = 100  # the latest, so that a key costs the same however long the history
_SAMPLE = 50_000  # tokens that stand for the whole, with every word among them


class Archive(Writing):
    def __init__(self, texts: Iterable[str]) -> None:
        super().__init__()
        for text in texts:
            self.add_text(text)
        stride = len(self.keys) // _SAMPLE + 1
        self._sample = [key for key in sorted(self.places) for _ in self.places[key][::stride]]

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        if not self._sample:
            return []
        found, written = [self._sample], self.keys
        # The rarer of the last two tokens leads to every place where the pair may stand.
        anchors = [(self.places.get(keys[-back], ()), back) for back in (1, 2)[: len(keys) - 1]]
        if anchors:
            places, back = min(anchors, key=lambda anchor: len(anchor[0]))
            ends = [at + back for at in places[-_PLACES_SEARCHED:]]
            for order in range(1, ORDERS[len(contexts) - 1] + 1):
                key = keys[-order]
                ends = [end for end in ends if end < len(written) and written[end - order] == key]
                if not ends:
                    break
                if order in ORDERS:
                    found.append(sorted([written[end] for end in ends]))
        return found

    def _index(self, key: str) -> None:
        if key not in self.places:
            self.places[key] = array("I")
        self.places[key].append(len(self.keys))
