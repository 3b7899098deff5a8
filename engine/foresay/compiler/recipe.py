"""What to compile and how. docs/model.md describes each setting."""

import dataclasses
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from foresay.compiled.model import GENERAL
from foresay.errors import ForesayError

LARGEST_RECIPE = 1_000_000  # bytes
MAX_ORDER = 8
_HIGHEST_BAR = 1e18  # more than any count times any weight
SMALL_CORPUS_TOKENS = 200_000
KNESER_NEY, WITTEN_BELL = SMOOTHINGS = ("kneser-ney", "witten-bell")


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0
    field: str = "text"
    group: str | None = None  # the field that names a record's writer
    private: bool = False  # keep only what two writers, or another source, have too
    register: str | None = None  # the kind of writing, which gets n-grams of its own
    where: dict[str, Any] = dataclasses.field(default_factory=dict)  # fields a record must match

    def __post_init__(self) -> None:
        _check_number("weight", self.weight, 1e-6, 1e6)
        kinds = {"field": str, "group": str | None, "private": bool, "register": str | None}
        for name, kind in kinds.items():
            _check(isinstance(getattr(self, name), kind), f"`{name}` has the wrong type")
        _check(self.register not in ("", GENERAL), f"a register cannot be named {self.register!r}")
        _check(isinstance(self.where, dict), "`where` must be a table")
        _check(bool(self.group) or not self.private, "a `private` source needs a `group`")

    @property
    def name(self) -> str:
        return self.path.absolute().name  # "." has none of its own


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Source, ...]
    order: int = 5
    smoothing: str = KNESER_NEY
    vocabulary: int = 65_000
    min_count: tuple[int, ...] | None = None  # for each n-gram length; the last value repeats
    min_weight: tuple[float, ...] = (0,)  # the same, for counts times their source's weight
    min_register_weight: float = 0  # in place of `min_weight`, within a register
    distinct: bool = False  # count a text once, however often a writer repeats it

    def __post_init__(self) -> None:
        _check(bool(self.sources), "there is no [[source]]")
        _check_number("order", self.order, 1, MAX_ORDER, int)
        _check(self.smoothing in SMOOTHINGS, f"`smoothing` must be {' or '.join(SMOOTHINGS)}")
        _check_number("vocabulary", self.vocabulary, 1, 10_000_000, int)
        _check_number("min_register_weight", self.min_register_weight, 0, _HIGHEST_BAR)
        _check(isinstance(self.distinct, bool), "`distinct` must be true or false")
        for name in ("min_count", "min_weight"):
            if (limits := getattr(self, name)) is not None:
                _check(isinstance(limits, tuple) and bool(limits), f"`{name}` must be a list")
                for limit in limits:
                    _check_number(name, limit, 0, _HIGHEST_BAR)

    def limits(self, length: int, tokens: int) -> tuple[int, float]:
        """The least count and weighted count that keep an n-gram, in a corpus of `tokens`."""
        counts = self.min_count or ((1,) if tokens < SMALL_CORPUS_TOKENS else (2, 1, 2))
        return max(counts[:length][-1], 1), self.min_weight[:length][-1]

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        """Paths in the file are relative to its folder."""
        try:
            _check(path.stat().st_size <= LARGEST_RECIPE, f"it is over {LARGEST_RECIPE:,} bytes")
            settings = tomllib.loads(path.read_text("utf-8-sig"))
            tables = settings.pop("source", [])
            _check(isinstance(tables, list), "write each source as a [[source]] table")
            sources = tuple(_source(table, path.parent) for table in tables)
            _check_names(settings, cls)
            frozen: dict[str, Any] = {
                name: tuple(value) if isinstance(value, list) else value
                for name, value in settings.items()
            }
            return cls(sources, **frozen)
        except OSError as error:
            raise ForesayError(f"{path}: {error.strerror}") from error
        except UnicodeDecodeError as error:
            raise ForesayError(f"{path}: not UTF-8 text; save the file as UTF-8") from error
        except (ValueError, RuntimeError, ForesayError) as error:
            raise ForesayError(f"{path} is not a valid recipe: {error}") from error


def _source(table: Any, folder: Path) -> Source:
    _check(
        isinstance(table, dict) and isinstance(table.get("path"), str),
        "each [[source]] needs a `path`",
    )
    _check_names(table, Source)
    return Source(**table | {"path": folder / Path(table["path"]).expanduser()})


def _check(holds: bool, fault: str) -> None:
    if not holds:
        raise ForesayError(fault)


def _check_names(table: dict[str, Any], shape: type) -> None:
    known = [field.name for field in dataclasses.fields(shape) if field.name != "sources"]
    for name in table:
        _check(name in known, f"unknown setting `{name}`; expected one of {', '.join(known)}")


def _check_number(name: str, value: Any, low: float, high: float, kind: type = float) -> None:
    noun = "a whole number" if kind is int else "a number"
    _check(
        type(value) in (int, kind) and low <= value <= high,
        f"`{name}` must be {noun} from {low:g} to {high:g}, not {value!r}",
    )
