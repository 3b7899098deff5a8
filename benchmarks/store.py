"""The store's operations, and a key with that history loaded, at three sizes.

    python benchmarks/store.py PROMPTS      # any file that `foresay learn` reads

Where there are too few prompts, more are made by joining halves of two. Each size is loaded in a
new process, which types prompts that were left out of the store.
"""

import multiprocessing
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from foresay.personal import load_personal
from foresay.store import Entry, Store
from foresay.text.reading import read_texts

SIZES = (500, 5_000, 50_000)
TYPED = 60


def milliseconds(action: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        action()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def prompts(real: list[str], number: int) -> list[str]:
    generator, made = random.Random(0), real[:number]
    while len(made) < number:
        first, second = (text.split(" ") for text in generator.sample(real, 2))
        made.append(" ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :]))
    return made


def type_with_history(folder: str, typed: list[str]) -> dict[str, float]:
    os.environ["FORESAY_HOME"] = folder
    start = time.perf_counter()
    predictor = load_personal().predictor
    loading = (time.perf_counter() - start) * 1000
    befores = [text[:end] for text in typed for end in range(1, len(text))]
    keys = [milliseconds(partial(predictor.suggest, before)) for before in befores]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "read and index it all, ms": loading,
        "a key, median µs": statistics.median(keys) * 1000,
        "peak memory, MB": peak / (1e6 if sys.platform == "darwin" else 1e3),
    }


def use_store(texts: list[str]) -> dict[str, float]:
    store = Store()
    entries = [Entry(0, text, number, "file") for number, text in enumerate(texts)]
    row = {"import, ms": milliseconds(lambda: store.merge(entries))}
    row["file, MB"] = store.path.stat().st_size / 1e6
    # A new Store checks the whole file first, as one does after another editor has written.
    row["store a prompt, ms"] = milliseconds(lambda: Store().add("run the tests", "chat"), 21)
    row["read the newest 2,000, ms"] = milliseconds(lambda: store.changes(limit=2000), 5)
    row["poll, ms"] = milliseconds(partial(store.changes, store.changes().mark), 101)
    row["forget, ms"] = milliseconds(lambda: store.forget("run the tests"))
    return row


def main() -> None:
    real = [text.text for text in read_texts(sys.argv[1])]
    random.Random(0).shuffle(real)
    typed, real = [text[:300] for text in real[:TYPED]], real[TYPED:]
    # Workers start now, while this process is small: a child inherits its parent's peak memory.
    pools = [multiprocessing.get_context("spawn").Pool(1) for _ in SIZES]
    columns = []
    for size, pool in zip(SIZES, pools, strict=True):
        with pool, tempfile.TemporaryDirectory() as folder:
            os.environ["FORESAY_HOME"] = folder
            row = use_store(prompts(real, size))
            columns.append(row | pool.apply(type_with_history, (folder, typed)))
    print(f"{'stored prompts':28}", *(f"{size:9,}" for size in SIZES))
    for name in columns[0]:
        print(f"{name:28}", *(f"{column[name]:9.1f}" for column in columns))


if __name__ == "__main__":
    main()
