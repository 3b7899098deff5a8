"""Loading, a key in short and huge texts, a long run of keys, and compiling at two sizes.

    python benchmarks/engine.py PROMPTS [--keys N] [--corpus FOLDER] [--times N]

The larger corpus is the given one many times over, with its words respelled in each copy so that
the n-grams are new. Linux only: it reads /proc.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import ascii_lowercase

from foresay import Predictor
from foresay.text.reading import read_texts

LOAD = """
import time, foresay
start = time.perf_counter()
foresay.Predictor.load()
print(time.perf_counter() - start)
"""


def key_times(predictor: Predictor, texts: list[str], above: str = "") -> list[float]:
    times = []
    for text in texts:
        for at in range(1, len(text)):
            before = above + text[:at]
            start = time.perf_counter()
            predictor.suggest(before)
            times.append(time.perf_counter() - start)
    return times


def report(name: str, times: list[float]) -> None:
    cuts = statistics.quantiles(times, n=100)
    print(f"{name:36} median {1e6 * cuts[49]:5.0f} µs, p99 {1e6 * cuts[98]:5.0f} µs", flush=True)


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def time_keys(prompts: list[str], keys: int) -> None:
    loads = [float(subprocess.check_output([sys.executable, "-c", LOAD])) for _ in range(9)]
    print(f"{'load, in a new process':36} median {1e3 * statistics.median(loads):5.1f} ms")
    predictor = Predictor.load()
    learned, typed = prompts[: len(prompts) // 2][-1_000:], prompts[len(prompts) // 2 :]
    for text in learned:
        predictor.learn(text)
    filler = "The next part of the plan comes after this one."
    above = {"": "", ", under 50,000 lines": f"{filler}\n" * 50_000}
    above[", in a 2 MB line"] = f"{filler} " * 42_000
    for name, text in above.items():
        report(f"a key{name}", key_times(predictor, typed[:100], text))

    rounds, done = [], 0
    while done < keys:
        times = key_times(predictor, typed[:500])
        done += len(times)
        rounds.append((statistics.median(times), resident_megabytes()))
    for name, (median, megabytes) in (("first", rounds[0]), ("last", rounds[-1])):
        print(
            f"{f'{done:,} keys, {name} round':36} median {1e6 * median:5.0f} µs, {megabytes:.0f} MB"
        )


def time_compile(corpus: Path, copies: int) -> None:
    texts = [text.text for text in read_texts(corpus)]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "texts.jsonl")
        with source.open("w") as file:
            for copy in range(copies):
                rotated = ascii_lowercase[copy % 26 :] + ascii_lowercase[: copy % 26]
                respell = str.maketrans(ascii_lowercase, rotated)
                file.writelines(json.dumps({"text": t.translate(respell)}) + "\n" for t in texts)
        command = [sys.executable, "-m", "foresay_server", "compile", source, "-o", f"{scratch}/m"]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit("the compile failed")
    megabytes = copies * sum(len(text.encode()) for text in texts) / 1e6
    peak = usage.ru_maxrss * 1024 / 1e9
    print(f"{f'compile {megabytes:.0f} MB':36} {megabytes / seconds:.2f} MB/s, {peak:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prompts", type=Path)
    parser.add_argument("--keys", type=int, default=1_000_000)
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--times", type=int, default=10)
    args = parser.parse_args()
    if args.keys:
        time_keys([text.text for text in read_texts(args.prompts)], args.keys)
    for copies in sorted({1, args.times}) if args.corpus else ():
        time_compile(args.corpus, copies)


if __name__ == "__main__":
    main()
