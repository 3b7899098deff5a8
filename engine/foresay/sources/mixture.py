"""The one place where evidence is mixed: a weighted sum of every source's counts.

Each part of the sum (one source at one length of context) takes its weight from a cell of a
table, chosen by how much that part knows. Calibration fills the table.
"""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter

from foresay.compiled.model import Model
from foresay.compiled.ngrams import Ngrams, Run
from foresay.sources.phrases import ORDERS, Followers
from foresay.sources.registers import Style
from foresay.text.tokens import LAST_CHARACTER, START, is_word_key

DRAFT, LATEST, HISTORY, BACKGROUND = ROLES = range(4)

_DEPTHS = 5  # of the model's contexts; longer ones share the last cell
_ROW = _DEPTHS + 1  # a cell for each order, and one for the unknown word
_SIZES = 13  # of a list of followers, in powers of two
FIRST_REGISTER_CELL = _DEPTHS * _DEPTHS * _ROW
FIRST_WRITING_CELL = 2 * FIRST_REGISTER_CELL
CELLS = FIRST_WRITING_CELL + len(ROLES) * len(ORDERS) * _SIZES * 4

# Parts are made at every key, so they are plain tuples. They open alike, with their mass and cell.
ModelPart = tuple[float, int, int, int, float, Run]  # ..., low, high, scale, run
WritingPart = tuple[float, int, int, int, float, list[str], int, int]  # ..., keys, role, order
_mass_of = itemgetter(0)


class Range:
    """The keys from `low` up to `high`, and what each part gives them."""

    __slots__ = ("high", "low", "mass", "model_mass", "model_parts", "unknown", "writing_parts")
    low: str
    high: str
    model_parts: list[ModelPart]
    writing_parts: list[WritingPart]
    unknown: float  # the mass of words outside the vocabulary
    model_mass: float  # with the unknown words
    mass: float

    def heaviest_parts(self) -> list[ModelPart | WritingPart]:
        parts: list[ModelPart | WritingPart] = [*self.model_parts, *self.writing_parts]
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
        self.unknown_parts: list[tuple[float, int]] = []
        self._whole = Range()
        self._whole.model_parts = self._model_parts(context, style.registers, weights)
        self._whole.writing_parts = _writing_parts(writings, weights)
        self.unknown = sum(mass for mass, _ in self.unknown_parts)
        self._starting: dict[str, Range] = {}
        self._exactly: dict[str, Range] = {}

    def starting(self, prefix: str, within: Range | None = None) -> Range:
        """The keys that start with `prefix`. A range that holds them makes the search shorter."""
        if (found := self._starting.get(prefix)) is None:
            unknown = self.unknown if prefix in ("", " ") else self._unknown_mass(prefix, False)
            within = within or self._starting.get(prefix[:-1]) or self._whole
            found = self.between(prefix or START, prefix + LAST_CHARACTER, within, unknown)
            self._starting[prefix] = found
        return found

    def exactly(self, key: str) -> Range:
        if (found := self._exactly.get(key)) is None:
            unknown = self._unknown_mass(key, True)
            found = self._exactly[key] = self.between(key, key + "\0", self.starting(key), unknown)
        return found

    def between(self, low_key: str, high_key: str, within: Range, unknown: float = 0.0) -> Range:
        found = Range()
        found.low, found.high, found.unknown = low_key, high_key, unknown
        found.model_parts = model_parts = []
        found.writing_parts = writing_parts = []
        total = unknown
        first = bisect_left(self.model.keys, low_key)
        end = bisect_left(self.model.keys, high_key, first)
        for _, cell, low, high, scale, run in within.model_parts if first < end else ():
            words, cumulative, _, _ = run.level
            low = bisect_left(words, first, low, high)
            high = bisect_left(words, end, low, high)
            if low < high:
                below = cumulative[low - 1] if low > run.start else 0
                if mass := scale * (cumulative[high - 1] - below):
                    total += mass
                    model_parts.append((mass, cell, low, high, scale, run))
        found.model_mass = total
        for _, cell, low, high, scale, keys, role, order in within.writing_parts:
            low = bisect_left(keys, low_key, low, high)
            high = bisect_left(keys, high_key, low, high)
            if low < high:
                mass = scale * (high - low)
                total += mass
                writing_parts.append((mass, cell, low, high, scale, keys, role, order))
        found.mass = total
        return found

    def median(self, part: ModelPart | WritingPart) -> str:
        """A key with most of a range's mass has most of some part's, and is that part's median."""
        low, high, source = part[2], part[3], part[5]
        if isinstance(source, list):
            return source[(low + high) // 2]
        words, cumulative, _, _ = source.level
        below = cumulative[low - 1] if low > source.start else 0
        half = (below + cumulative[high - 1] + 1) // 2
        return self.model.keys[words[bisect_left(cumulative, half, low, high - 1)]]

    def _unknown_mass(self, key: str, exactly: bool) -> float:
        if not is_word_key(key):
            return 0.0
        return self.unknown * self.model.unknown_starts_with(key[1:], exactly)

    def _model_parts(
        self,
        context: Sequence[int],
        registers: Sequence[tuple[Ngrams, float]],
        weights: Sequence[float],
    ) -> list[ModelPart]:
        general = self.model.general.runs(context)
        # A model without registers is its own register, so that one table serves all models.
        special = [(ngrams.runs(context), share) for ngrams, share in registers] or [(general, 1.0)]
        depth = min(general[0].order, _DEPTHS - 1) * _DEPTHS
        tables = [(general, 1.0, 0, special[0][0])]
        tables += [(runs, share, FIRST_REGISTER_CELL, runs) for runs, share in special]
        parts: list[ModelPart] = []
        for runs, share, first_cell, register_runs in tables:
            row = first_cell + (depth + min(register_runs[0].order, _DEPTHS - 1)) * _ROW
            unknown = 0.0
            for run in runs:
                cell = row + min(run.order, _DEPTHS - 1)
                parts.append((0, cell, run.start, run.end, share * weights[cell] * run.weight, run))
                unknown += run.unknown()
            self.unknown_parts.append((share * weights[row + _DEPTHS] * unknown, row + _DEPTHS))
        return parts


def _writing_parts(
    writings: Sequence[tuple[int, Followers]], weights: Sequence[float]
) -> list[WritingPart]:
    parts: list[WritingPart] = []
    for role, followers in writings:
        for order, keys in enumerate(followers):
            size = min(len(keys).bit_length(), _SIZES) - 1
            unanimous, longest = keys[0] == keys[-1], order + 1 == len(followers)
            cell = ((role * len(ORDERS) + order) * _SIZES + size) * 4 + 2 * unanimous + longest
            cell += FIRST_WRITING_CELL
            parts.append((0, cell, 0, len(keys), weights[cell] / len(keys), keys, role, order))
    return parts
