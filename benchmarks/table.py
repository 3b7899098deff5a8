"""Prints each row as it is measured."""

import json
import math

from benchmarks.rows import Figure, Row, Unit

_SCALES: dict[Unit, dict[str, float]] = {
    "seconds": {" µs": 1e-6, " ms": 1e-3, " s": 1},
    "bytes": {" KB": 1e3, " MB": 1e6, " GB": 1e9},
    "bytes/s": {" MB/s": 1e6},
    "ratio": {"×": 1},
    "share": {"%": 0.01},
}


def amount(value: float, unit: Unit) -> str:
    """To three significant digits, in the largest unit that fits."""
    scales = _SCALES[unit]
    fitting = [name for name, size in scales.items() if value >= size]
    name = fitting[-1] if fitting else next(iter(scales))
    scaled = value / scales[name]
    decimals = 2 - math.floor(math.log10(max(scaled, 1)))
    return f"{round(scaled, decimals):g}{name}"


class Markdown:
    def begin(self, description: str) -> None:
        print(description, end="\n\n")
        self._line("part", "what", "input", "figure", "target", "result")
        print("|---|---|---|---|---|---|", flush=True)

    def add(self, part: str, row: Row) -> None:
        figures = ", ".join(f"{each.name} {amount(each.value, each.unit)}" for each in row.figures)
        targets = ", ".join(filter(None, map(_target, row.figures)))
        shown = f"needs {row.needs}" if row.needs else figures
        self._line(part, row.what, row.input, shown, targets, row.result)

    def _line(self, *cells: str) -> None:
        print("|", " | ".join(cells), "|", flush=True)


class JsonLines:
    def begin(self, description: str) -> None:
        print(json.dumps({"description": description}), flush=True)

    def add(self, part: str, row: Row) -> None:
        figures = [figure._asdict() for figure in row.figures]
        record = {"part": part, **row._asdict(), "figures": figures, "result": row.result}
        print(json.dumps(record), flush=True)


Table = Markdown | JsonLines


def _target(figure: Figure) -> str:
    for sign, limit in (("≤", figure.at_most), ("≥", figure.at_least)):
        if limit is not None:
            return f"{figure.name} {sign} {amount(limit, figure.unit)}"
    return ""
