"""`foresay compile`, as a whole process."""

import resource
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.inputs import Inputs
from benchmarks.processes import FORESAY, run
from benchmarks.rows import Figure, Row
from benchmarks.table import amount
from benchmarks.timing import timed

_LINEAR = 1.25  # the most that a byte may cost in ten times the text


def rows(inputs: Inputs) -> Iterator[Row]:
    for size in inputs.scale.corpora[:2]:
        yield Row("`foresay compile`", _text(size), _compile(inputs, size))


def large_rows(inputs: Inputs) -> Iterator[Row]:
    medium, large = inputs.scale.corpora[1:]
    base, _ = _compile(inputs, medium)
    speed, peak = _compile(inputs, large)
    yield Row("`foresay compile`", _text(large), [speed, peak._replace(at_most=8e9)])
    growth = Figure("ratio", base.value / speed.value, "ratio", at_most=_LINEAR)
    yield Row(f"time a byte, against {_text(medium)}", _text(large), [growth])


def _compile(inputs: Inputs, size: int) -> tuple[Figure, Figure]:
    """The peak is that of the largest child so far, so sizes must rise."""
    model = inputs.scratch / "compiled.safetensors"
    command = (*FORESAY, "compile", inputs.corpus_file(size), "-o", model)
    rounds = inputs.scale.rounds if size == inputs.scale.corpora[0] else 1
    seconds = median(timed(run, *command) for _ in range(rounds))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return (
        Figure("speed", size / seconds, "bytes/s", at_least=2e6),
        Figure("peak", peak if sys.platform == "darwin" else 1024 * peak, "bytes"),
    )


def _text(size: int) -> str:
    return f"{amount(size, 'bytes')} of text"
