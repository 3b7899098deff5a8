"""The command line: each figure is a whole process, from spawn to exit."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.inputs import Inputs, stored, write_records
from benchmarks.processes import FORESAY, run
from benchmarks.rows import Row, typical
from benchmarks.timing import Trial, each_timed, in_turns, take, timed


def rows(inputs: Inputs) -> Iterator[Row]:
    rounds = inputs.scale.rounds
    homes = {size: inputs.home(size) for size in (0, *inputs.scale.histories)}
    starts = [text[: len(text) // 2 + 1] for text in inputs.typed]

    python = [timed(run, sys.executable, "-c", "") for _ in range(rounds)]
    yield Row("Python alone", "", [typical(python)])
    trials = {size: _running("suggest", starts, home) for size, home in homes.items()}
    for size, times in in_turns(trials, rounds).items():
        yield Row("`foresay suggest`", stored(size), [typical(times, at_most=0.1)])

    for command in ("next", "explain", "history", "forget"):
        for size in inputs.small_and_large:
            texts = starts if command == "next" else inputs.phrases()
            times = take(_running(command, texts, homes[size]), inputs.scale.few)
            yield Row(f"`foresay {command}`", stored(size), [typical(times)])
    for size in inputs.small_and_large:
        times = list(_running("learn", [inputs.history_file(size)], inputs.home(0)))
        yield Row("`foresay learn`", f"{size:,} prompts", [typical(times)])

    prompts = list(islice(inputs.typed, inputs.scale.keys // 20))
    file = write_records(inputs.scratch / "typed.jsonl", ({"text": text} for text in prompts))
    times = list(_running("eval", [file], homes[0]))
    yield Row("`foresay eval`", f"{sum(map(len, prompts)):,} characters", [typical(times)])


def _running(command: str, arguments: Iterable[str | Path], home: Path) -> Trial:
    return each_timed(partial(run, *FORESAY, command, "--", home=home), arguments)
