"""Time to gather a project's words, and how long that keeps another thread waiting.

python benchmarks/project_index.py [FOLDER...]      # by default, 50,000 generated files
"""

import random
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from foresay.sources.project import MOST_FILES, project_texts

NAP = 0.002
WORDS = ("parse", "load", "user", "order", "price", "stock", "item", "cart", "total", "note", "tax")


def generate(root: Path) -> None:
    generator = random.Random(0)
    (root / ".gitignore").write_text("".join(f"*.out{n}\nbuild{n}/\n" for n in range(30)))
    for number in range(MOST_FILES):
        names = ("_".join(generator.choices(WORDS, k=5)) for _ in range(10))
        file = root / f"package{number // 100}" / f"module{number}.py"
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(f"def {name}(value):\n    return value\n" for name in names))


def measure(root: Path) -> None:
    waits = []
    with ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        indexing = pool.submit(project_texts, root)
        while len(waits) < 2 or not indexing.done():
            start = time.perf_counter()
            time.sleep(NAP)
            waits.append((time.perf_counter() - start - NAP) * 1000)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"{root}: {sum(map(len, indexing.result())):,} characters "
        f"in {time.perf_counter() - started:.1f} s, "
        f"peak {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB; "
        f"another thread waits {statistics.quantiles(waits, n=100)[98]:.1f} ms (p99), "
        f"{max(waits):.1f} ms at most"
    )


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(Path(argument))
    if not sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder))
            measure(Path(folder))
