"""The one place where evidence is mixed: a weighted sum of every source's counts.

Each term of the sum (one source at one length of context) takes its weight from a cell of a
table, chosen by how much that term knows. Calibration fills the table.
"""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter

from foresay.compiled.model import Model
from foresay.compiled.ngrams import WHOLE, Level
from foresay.sources.contexts import ORDERS, Followers
from foresay.sources.registers import Style
from foresay.text.tokens import LAST_CHARACTER, START

DRAFT, LATEST, HISTORY, BACKGROUND = ROLES = range(4)

_DEPTHS = 5  # of the model's contexts; longer ones share the last cell
_ROW = _DEPTHS + 1  # a cell for each order, and one for the unknown word
_SIZES = 13  # of a list of followers, in powers of two
FIRST_REGISTER_CELL = _DEPTHS * _DEPTHS * _ROW
FIRST_WRITING_CELL = 2 * FIRST_REGISTER_CELL
_KINDS = 4  # whether the followers are all one key, and whether no longer context matched
CELLS = FIRST_WRITING_CELL + len(ROLES) * len(ORDERS) * _SIZES * _KINDS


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
_mass_of = itemgetter(0)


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
        parts.sort(key=_mass_of, reverse=True)
        return parts


class Mixture:
    """The next token's distribution in one context. Only ratios of its masses have meaning."""

    def __init__(
        self,
        model: Model,
        context: Sequence[int],
        style: Style,
        writings: Sequence[tuple[int, Followers]],
        weights: Sequence[float],
    ) -> None:
        self.model = model
        self.style = style
        self.unknown_parts: list[tuple[float, int]] = []  # mass and cell
        whole = self.whole = Range()
        whole.low, whole.high, whole.first, whole.end = START, LAST_CHARACTER, 1, len(model.keys)
        whole.model_parts = self._model_parts(context, weights)
        whole.writing_parts = _writing_parts(writings, weights)
        whole.known = sum(map(_mass_of, whole.model_parts))
        whole.unknown = sum(map(_mass_of, self.unknown_parts))
        whole.mass = whole.known + whole.unknown + sum(map(_mass_of, whole.writing_parts))
        self._starting = {"": whole}
        self._exactly: dict[str, Range] = {}

    def starting(self, prefix: str, within: Range | None = None) -> Range:
        """The keys that start with `prefix`. A range that holds them makes the search shorter."""
        if (found := self._starting.get(prefix)) is None:
            within = within or self._starting.get(prefix[:-1]) or self.whole
            unknown = self.whole.unknown * self.model.unknown_word(prefix).starting
            found = self.between(prefix, prefix + LAST_CHARACTER, within, unknown)
            self._starting[prefix] = found
        return found

    def exactly(self, key: str) -> Range:
        if (found := self._exactly.get(key)) is None:
            unknown = self.whole.unknown * self.model.unknown_word(key).exactly
            found = self._exactly[key] = self.between(key, key + "\0", self.starting(key), unknown)
        return found

    def between(self, low_key: str, high_key: str, within: Range, unknown: float = 0.0) -> Range:
        """The part of `within` from `low_key` up to `high_key`. Much of a key's time goes here."""
        found = Range()
        found.low, found.high, found.unknown = low_key, high_key, unknown
        keys = self.model.keys
        found.first = first = bisect_left(keys, low_key, within.first, within.end)
        found.end = end = bisect_left(keys, high_key, first, within.end)
        if end - first == within.end - within.first:
            found.model_parts, total = within.model_parts, within.known
        else:
            found.model_parts = model_parts = []
            total = 0.0
            for _, low, high, term in within.model_parts if first < end else ():
                words, cumulative, _, _ = term.level
                if term.order:
                    low = bisect_left(words, first, low, high)
                    if low == high or words[low] >= end:
                        continue
                    high = bisect_left(words, end, low + 1, high)
                else:
                    low, high = first, end
                below = cumulative[low - 1] if low > term.start else 0
                if mass := term.scale * (cumulative[high - 1] - below):
                    total += mass
                    model_parts.append((mass, low, high, term))
        found.known = total
        found.writing_parts = writing_parts = []
        for _, low, high, written in within.writing_parts:
            keys = written.keys
            low = bisect_left(keys, low_key, low, high)
            if low < high and keys[low] < high_key:
                high = bisect_left(keys, high_key, low + 1, high)
                mass = written.scale * (high - low)
                total += mass
                writing_parts.append((mass, low, high, written))
        found.mass = total + unknown
        return found

    def median(self, part: Part) -> str:
        """A key with most of a range's mass has most of some part's, and is that part's median."""
        _, low, high, term = part
        if isinstance(term, WritingTerm):
            return term.keys[(low + high) // 2]
        words, cumulative, _, _ = term.level
        if high - low > 1:
            below = cumulative[low - 1] if low > term.start else 0
            low = bisect_left(cumulative, (below + cumulative[high - 1] + 1) // 2, low, high - 1)
        return self.model.keys[words[low]]

    def _model_parts(self, context: Sequence[int], weights: Sequence[float]) -> list[ModelPart]:
        general = self.model.general.spans(context)
        # A model without registers is its own register, so that one table serves all models.
        special = [(table.spans(context), share) for table, share in self.style.registers]
        special = special or [(general, 1.0)]
        depth = min(len(general) - 1, _DEPTHS - 1) * _DEPTHS
        tables = [(general, 1.0, 0, special[0][0])]
        tables += [(spans, share, FIRST_REGISTER_CELL, spans) for spans, share in special]
        parts: list[ModelPart] = []
        for spans, share, first_cell, register in tables:
            row = first_cell + (depth + min(len(register) - 1, _DEPTHS - 1)) * _ROW
            unknown, left = 0.0, share / WHOLE  # backs off as `Ngrams.runs` does, in the same pass
            for order, level, start, end, seen in reversed(spans):
                term = ModelTerm()
                term.order, term.level, term.start, term.seen = order, level, start, seen
                term.cell = cell = row + (order if order < _DEPTHS else _DEPTHS - 1)
                term.scale = scale = left * weights[cell]
                known = total = level.cumulative[end - 1]
                if not level.words[start]:  # the unknown word
                    unknown += left * level.cumulative[start]
                    known -= level.cumulative[start]
                    start += 1
                if known:
                    parts.append((scale * known, start, end, term))
                left *= 1 - total / WHOLE
            self.unknown_parts.append((weights[row + _DEPTHS] * unknown, row + _DEPTHS))
        return parts


def _writing_parts(
    writings: Sequence[tuple[int, Followers]], weights: Sequence[float]
) -> list[WritingPart]:
    parts: list[WritingPart] = []
    for role, followers in writings:
        for order, keys in enumerate(followers):
            uses = len(keys)
            size = uses.bit_length() - 1 if uses < 1 << _SIZES else _SIZES - 1
            kind = 2 * (keys[0] == keys[-1]) + (order + 1 == len(followers))
            cell = ((role * len(ORDERS) + order) * _SIZES + size) * _KINDS + kind
            term = WritingTerm()
            term.cell = cell = FIRST_WRITING_CELL + cell
            term.scale, term.order, term.keys, term.role = weights[cell] / uses, order, keys, role
            parts.append((weights[cell], 0, uses, term))
    return parts
