"""The Python API, called in this process."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice

from benchmarks.inputs import IN_HISTORY, Inputs, stored
from benchmarks.processes import run
from benchmarks.rows import Figure, Row, latency, ratio, typical
from benchmarks.timing import each_timed, in_turns, take, timed
from foresay import Predictor
from foresay.importing import import_files
from foresay.personal import load_personal
from foresay.safety.secrets import without_secrets
from foresay.sources.project import project_texts
from foresay.store import Store

_TIME_LOAD = """
from time import perf_counter
started = perf_counter()
{}
print(perf_counter() - started)
"""
_LOAD = "from foresay import Predictor; Predictor.load()"
_LOAD_PERSONAL = "from foresay.personal import load_personal; load_personal()"


def rows(inputs: Inputs) -> Iterator[Row]:
    for measure in (_loading, _keys, _large_texts, _store, _project, _secret_filter):
        yield from measure(inputs)


def _personal(inputs: Inputs, size: int) -> Predictor:
    os.environ["FORESAY_HOME"] = str(inputs.home(size))
    predictor = load_personal().predictor
    if not predictor.suggest(IN_HISTORY.start, threshold=0).text.startswith(IN_HISTORY.rest):
        raise RuntimeError("the history was not loaded")
    return predictor


def _loading(inputs: Inputs) -> Iterator[Row]:
    for size in (0, *inputs.small_and_large):
        home, program = inputs.home(size), _TIME_LOAD.format(_LOAD_PERSONAL if size else _LOAD)
        times = [
            float(run(sys.executable, "-c", program, home=home)) for _ in range(inputs.scale.few)
        ]
        yield Row("import and load, in a new process", stored(size), [typical(times)])


def _keys(inputs: Inputs) -> Iterator[Row]:
    keys = inputs.scale.keys
    features: dict[str, tuple[Callable[[Predictor, str], object], int]] = {
        "ghost": (Predictor.suggest, keys),
        "five next words": (partial(Predictor.next_words, k=5), keys // 5),
        "explain, without places": (partial(Predictor.explain, places=False), keys // 5),
    }
    predictors = {size: _personal(inputs, size) for size in inputs.small_and_large}
    prefixes = {size: inputs.prefixes() for size in predictors}  # each feature meets new text
    for what, (ask, count) in features.items():
        trials = {
            size: each_timed(partial(ask, predictor), prefixes[size])
            for size, predictor in predictors.items()
        }
        for size, times in in_turns(trials, count).items():
            yield Row(what, stored(size), latency(times))
    for size, predictor in predictors.items():
        times = take(each_timed(predictor.learn, cycle(inputs.typed)), keys // 20)
        yield Row("learn a prompt, in memory", stored(size), latency(times))


def _large_texts(inputs: Inputs) -> Iterator[Row]:
    trials = {
        name: each_timed(
            _personal(inputs, inputs.scale.histories[0]).suggest, inputs.prefixes(text)
        )
        for name, text in inputs.documents().items()
    }
    (small, base), *large = in_turns(trials, inputs.scale.keys // 5).items()
    for name, times in large:
        yield Row(f"ghost, against {small}", name, [ratio(times, base), *latency(times)])


def _store(inputs: Inputs) -> Iterator[Row]:
    for size in inputs.small_and_large:
        home = inputs.home(0)
        store = Store(home)
        took = timed(import_files, store, [inputs.history_file(size)])
        on_disk = Figure("on disk", sum(file.stat().st_size for file in home.iterdir()), "bytes")
        yield Row("import", f"{size:,} prompts", [typical([took]), on_disk])
        trials = {
            "store a prompt": each_timed(partial(store.add, source="chat"), cycle(inputs.typed)),
            "search the history": each_timed(store.entries, inputs.phrases()),
        }
        for what, trial in trials.items():
            yield Row(what, stored(size), [typical(take(trial, inputs.scale.rounds))])
        times = take(each_timed(store.forget, inputs.phrases()), inputs.scale.few)
        yield Row("forget", stored(size), [typical(times)])


def _project(inputs: Inputs) -> Iterator[Row]:
    for files in inputs.scale.projects:
        took = timed(project_texts, inputs.project(files))
        yield Row("index a project", f"{files:,} files", [typical([took])])


def _secret_filter(inputs: Inputs) -> Iterator[Row]:
    times = list(each_timed(without_secrets, islice(inputs.typed, inputs.scale.keys)))
    yield Row("secret filter", "a prompt", latency(times))
    _, (name, text), _ = inputs.documents().items()
    yield Row("secret filter", name, [typical([timed(without_secrets, text)])])
