"""The one place where evidence is mixed: a weighted sum of every source's counts.

Each term of the sum (one source at one length of context) takes its weight from a cell of a
table, chosen by how much that term knows. Calibration fills the table.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from foresay.compiled.model import Model
from foresay.compiled.ngrams import WHOLE
from foresay.sources.contexts import ORDERS, Followers
from foresay.sources.ranges import (
    ModelPart,
    ModelTerm,
    Part,
    Range,
    WritingPart,
    WritingTerm,
    mass_of,
)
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
        whole.known = sum(map(mass_of, whole.model_parts))
        whole.unknown = sum(map(mass_of, self.unknown_parts))
        whole.mass = whole.known + whole.unknown + sum(map(mass_of, whole.writing_parts))
        self._starting = {"": whole}
        self._exactly: dict[str, float] = {}

    def starting(self, prefix: str, within: Range | None = None) -> Range:
        """The keys that start with `prefix`. A range that holds them makes the search shorter."""
        if (found := self._starting.get(prefix)) is None:
            within = within or self._starting.get(prefix[:-1]) or self.whole
            first, end, unknown, _ = self.model.prefix(prefix)
            found = within.narrowed(prefix, prefix + LAST_CHARACTER, first, end)
            found.unknown = unknown = unknown * self.whole.unknown
            found.mass += unknown
            self._starting[prefix] = found
        return found

    def exactly(self, key: str) -> float:
        """The mass of `key` alone, which comes first among those that start with it."""
        if (mass := self._exactly.get(key)) is None:
            keys = self.starting(key)
            mass = self.whole.unknown * self.model.prefix(key).unknown_is
            if keys.model_parts and self.model.keys[keys.first] == key:
                mass += keys.in_model(keys.first, keys.first + 1)[1]
            for _, low, high, term in keys.writing_parts:
                if term.keys[low] == key:
                    mass += term.scale * (bisect_right(term.keys, key, low, high) - low)
            self._exactly[key] = mass
        return mass

    def between(self, low: str, high: str, within: Range) -> Range:
        """The known keys of `within` from `low` up to `high`."""
        first = bisect_left(self.model.keys, low, within.first, within.end)
        return within.narrowed(
            low, high, first, bisect_left(self.model.keys, high, first, within.end)
        )

    def median(self, part: Part) -> str:
        """A key with most of a range's mass has most of some part's, and is that part's median."""
        _, low, high, term = part
        if isinstance(term, WritingTerm):
            return term.keys[(low + high) // 2]
        if high - low > 1:
            cumulative = term.level.cumulative
            below = cumulative[low - 1] if low > term.start else 0
            low = bisect_left(cumulative, (below + cumulative[high - 1] + 1) // 2, low, high - 1)
        return self.model.keys[term.level.words[low]]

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
