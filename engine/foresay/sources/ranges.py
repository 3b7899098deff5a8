"""A stretch of the sorted keys, and what each term of a mixture gives it, found by bisection."""

from bisect import bisect_left
from operator import itemgetter

from foresay.compiled.ngrams import Level


class ModelTerm:
    """What followed one context in one of the model's tables."""

    __slots__ = ("cell", "level", "order", "scale", "seen", "start")
    cell: int
    scale: float  # turns a difference of the level's `cumulative` into mass
    order: int
    level: Level
    start: int
    seen: int  # times the context was


class WritingTerm:
    """What followed one context in some text."""

    __slots__ = ("cell", "keys", "order", "role", "scale")
    cell: int
    scale: float  # the mass of one use
    order: int  # a place in ORDERS
    keys: list[str]
    role: int


# A term's part in a range: its mass, and the span of the term's entries.
ModelPart = tuple[float, int, int, ModelTerm]
WritingPart = tuple[float, int, int, WritingTerm]
Part = ModelPart | WritingPart
mass_of = itemgetter(0)


class Range:
    """The keys from `low` up to `high`, and what each term gives them."""

    __slots__ = (
        *("low", "high", "first", "end", "model_parts", "writing_parts"),
        *("known", "unknown", "mass"),
    )
    low: str
    high: str
    first: int  # the same bounds, as the model's ids
    end: int
    model_parts: list[ModelPart]
    writing_parts: list[WritingPart]
    known: float  # the mass of the model's words
    unknown: float  # the mass that the model gives to words outside its vocabulary
    mass: float  # both, and the writings'

    def heaviest_parts(self) -> list[Part]:
        parts: list[Part] = [*self.model_parts, *self.writing_parts]
        parts.sort(key=mass_of, reverse=True)
        return parts

    def narrowed(self, low_key: str, high_key: str, first: int, end: int) -> "Range":
        """The known keys between these bounds. Much of a key's time goes here."""
        found = Range()
        found.low, found.high, found.first, found.end = low_key, high_key, first, end
        found.model_parts, total = self.in_model(first, end)
        found.known, found.unknown = total, 0.0
        found.writing_parts = parts = []
        for _, low, high, term in self.writing_parts:
            keys = term.keys
            low = bisect_left(keys, low_key, low, high)
            if low < high and keys[low] < high_key:
                high = bisect_left(keys, high_key, low + 1, high)
                mass = term.scale * (high - low)
                total += mass
                parts.append((mass, low, high, term))
        found.mass = total
        return found

    def in_model(self, first: int, end: int) -> tuple[list[ModelPart], float]:
        """The model's parts in these ids, and their mass."""
        width = end - first
        if width == self.end - self.first:
            return self.model_parts, self.known
        parts, total = [], 0.0
        for _, low, high, term in self.model_parts if width else ():
            level = term.level
            if term.order:
                words = level.words
                low = bisect_left(words, first, low, high)
                if low == high or words[low] >= end:
                    continue
                high = bisect_left(words, end, low + 1, high if high - low < width else low + width)
            else:  # every word is there, in its own place
                low, high = first, end
            below = level.cumulative[low - 1] if low > term.start else 0
            if mass := term.scale * (level.cumulative[high - 1] - below):
                total += mass
                parts.append((mass, low, high, term))
        return parts, total
