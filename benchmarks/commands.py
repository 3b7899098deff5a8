"""`foresay suggest` as a whole process, and the word list and the explanation at each key.

python benchmarks/commands.py PROMPTS      # any file that `foresay learn` reads
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from store import prompts

from foresay import Predictor
from foresay.sources.history import History
from foresay.store import Entry, Store
from foresay.text.reading import read_texts

SUGGEST = [sys.executable, "-m", "foresay_server", "suggest", "write a python fun"]
TYPED = 40


def time_process(name: str, command: list[str], rounds: int) -> None:
    walls, processors = [], []
    for _ in range(rounds):
        used, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        walls.append(time.perf_counter() - started)
        processors.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used)
    print(f"{name:40}", *(f"{1000 * statistics.median(each):9.0f}" for each in (walls, processors)))


def time_keys(name: str, ask: Callable[[str], object], typed: list[str]) -> None:
    times = []
    for before in (text[:end] for text in typed for end in range(1, len(text))):
        started = time.thread_time()
        ask(before)
        times.append(1000 * (time.thread_time() - started))
    percentiles = statistics.quantiles(times, n=100)
    print(f"{name:40} {percentiles[49]:9.2f} {percentiles[98]:9.2f}")


def main() -> None:
    real = [text.text for text in read_texts(sys.argv[1])]
    random.Random(0).shuffle(real)
    typed, real = [text[:200] for text in real[:TYPED]], real[TYPED:]

    print(f"{'a whole process, median ms':40}      wall processor")
    time_process("Python alone", [sys.executable, "-c", ""], 9)
    for size in (0, 500, 5_000, 50_000):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FORESAY_HOME"] = folder
            Store().merge(Entry(0, text, at, "file") for at, text in enumerate(prompts(real, size)))
            time_process(f"suggest, {size:,} stored prompts", SUGGEST, 9 if size < 5_000 else 3)
            if size == 50_000:
                time_process("the same, with --history 50", [*SUGGEST, "--history", "50"], 9)

    print(f"\n{'a key, 2,000 prompts, processor ms':40}    median       p99")
    history = History(real[:2_000])
    for name, ask in {
        "suggest": Predictor.suggest,
        "next_words, 5 words": partial(Predictor.next_words, k=5),
        "explain, without places": partial(Predictor.explain, places=False),
    }.items():
        predictor = Predictor.load()
        predictor.history = history
        time_keys(name, partial(ask, predictor), typed)


if __name__ == "__main__":
    main()
