"""The text before the cursor, kept tokenized and indexed as it changes."""

from bisect import bisect_left, insort

from foresay.sources.contexts import ORDERS, Followers
from foresay.sources.writing import Writing
from foresay.text.tokens import START, TOKEN, is_word, key_of

_LOOKAHEAD = 2  # characters past its end that can change where a token ends


class Draft(Writing):
    """It is short and always changing, so its contexts are searched for and not indexed."""

    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.keys, self.spellings, self.places = [START], [START], {}
        self.pending = ""  # the unfinished token at the end, or the space after a word
        self._text = ""
        self._ends = [0]  # of each token in the text
        self._sorted: list[str] = []
        self._assumed = False

    @property
    def settled(self) -> str:
        """The text up to the end of the last finished token."""
        return self._text[: self._ends[-1]]

    def line_lengths(self) -> tuple[int, int]:
        """Of the cursor's line so far, and of the line before if it was wrapped in mid-sentence."""
        text = self._text
        start = text.rfind("\n") + 1
        if start < 2 or not (text[start - 2].isalpha() or text[start - 2] == ","):
            return len(text) - start, 0
        return len(text) - start, start - 2 - text.rfind("\n", 0, start - 1)

    def move_to(self, text: str) -> None:
        """Costs only as much as `text` differs from the last one."""
        old, ends = self._text, self._ends
        if self._assumed:
            self._assumed = False
            self._pop()
        if len(ends) > 1 and not text.startswith(old[: ends[-1] + _LOOKAHEAD]):
            kept = bisect_left(
                ends, True, 1, key=lambda end: not text.startswith(old[: end + _LOOKAHEAD])
            )
            if 2 * kept < len(ends):
                self._clear()
                ends = self._ends
            while len(ends) > kept:
                self._pop()
        self._text, self.pending = text, ""
        for match in TOKEN.finditer(text, ends[-1]):
            token, end = match[0], match.end()
            if end == len(text) and token[-1] not in " \n":
                self.pending = token
                return
            self._push(token, end)
        if text[-1:] == " " and is_word(self.spellings[-1]):
            self.pending = " "

    def finish_pending(self) -> None:
        """Take the pending token as finished, until the next move."""
        self._push(self.pending, len(self._text))
        self.pending, self._assumed = "", True

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        if not self._sorted:
            return []
        found = [self._sorted.copy()]  # a mixture is kept while the draft moves on
        ends = [at + 1 for at in self.places[keys[-1]][:-1]]
        for order in range(1, ORDERS[-1] + 1):
            if not ends:
                break
            if order in ORDERS:
                found.append(sorted([keys[end] for end in ends]))
            earlier = keys[-order - 1]
            ends = [end for end in ends if keys[end - order - 1] == earlier]
        return found

    def _push(self, token: str, end: int) -> None:
        key = key_of(token)
        self._ends.append(end)
        self.places.setdefault(key, []).append(len(self.keys))
        self.keys.append(key)
        self.spellings.append(token)
        insort(self._sorted, key)

    def _pop(self) -> None:
        self._ends.pop()
        self.spellings.pop()
        key = self.keys.pop()
        del self._sorted[bisect_left(self._sorted, key)]
        self.places[key].pop()
        if not self.places[key]:
            del self.places[key]
