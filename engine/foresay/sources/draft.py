"""The text before the cursor, kept tokenized and indexed as it changes."""

from bisect import bisect_left

from foresay.sources.phrases import Followers, contexts_of
from foresay.sources.writing import Writing
from foresay.text.tokens import START, TOKEN, is_word, key_of

_LOOKAHEAD = 2  # characters past its end that can change where a token ends


class Draft(Writing):
    def __init__(self) -> None:
        super().__init__()
        self.append(START, START)
        self.pending = ""  # the unfinished token at the end, or the space after a word
        self._text = ""
        self._ends = [0]  # of each token in the text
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
            while len(ends) > kept:
                self._pop()
        self._text, self.pending = text, ""
        for match in TOKEN.finditer(text, ends[-1]):
            token = match[0]
            if match.end() == len(text) and token[-1] not in " \n":
                self.pending = token
                return
            ends.append(match.end())
            self.append(token, key_of(token))
        if text.endswith(" ") and is_word(self.spellings[-1]):
            self.pending = " "

    def finish_pending(self) -> None:
        """Take the pending token as finished, until the next move."""
        self._ends.append(len(self._text))
        self.append(self.pending, key_of(self.pending))
        self.pending, self._assumed = "", True

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        # Copies, because a mixture is kept while the draft moves on.
        return [seen.copy() for seen in super().followers(keys, contexts)]

    def _pop(self) -> None:
        self._ends.pop()
        self.spellings.pop()
        key = self.keys.pop()
        self._phrases.remove(contexts_of(self.keys, len(self.keys)), key)
        self.places[key].pop()
        if not self.places[key]:
            del self.places[key]
