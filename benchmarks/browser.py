"""The web export's size, load time and time a key in Chromium, and both pages' time to a ghost.

    python benchmarks/browser.py FILE      # texts to type; run .ci/browser once first

Each text is typed a key at a time and then learned. The library gets the same keys.
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.hosting import PYODIDE, Files, chromium, hosted
from tests.playground.running import playground

from foresay import Predictor
from foresay.compiled.model import Model
from foresay.text.reading import read_texts
from foresay_server.playground.export import export_web

KEYS = 10_000
PAGE_KEYS = 300
LOADS = 5
LONGEST_TEXT = 500

LOAD = """async () => {
    const start = performance.now();
    globalThis.predictor = await (await import("./foresay.js")).load();
    return performance.now() - start;
}"""
TYPE = """texts => texts.flatMap(text => {
    const keys = [...text].map((_, at, characters) => {
        const before = characters.slice(0, at + 1).join("");
        const start = performance.now();
        const ghost = predictor.suggest(before).text;
        return [performance.now() - start, ghost];
    });
    predictor.learn(text);
    return keys;
})"""
# The page writes the ghost twice for a key: at once, and again with the engine's answer.
TYPE_IN_PAGE = """async text => {
    const changed = (element, what) => new Promise(resolve => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(element, what);
    });
    const times = [];
    for (const key of text) {
        const start = performance.now();
        document.execCommand("insertText", false, key);
        await changed(document.getElementById("mirror"), { childList: true, subtree: true });
        times.push(performance.now() - start);
        while (document.body.ariaBusy === "true") {
            await changed(document.body, { attributes: true });
        }
        await new Promise(resolve => setTimeout(resolve, 30));
    }
    return times;
}"""


class Isolated(Files):
    """Without these headers, Chromium's clock ticks in tenths of a millisecond."""

    def end_headers(self) -> None:
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


def texts_in(path: str) -> list[str]:
    texts: list[str] = []
    for text in read_texts(path):
        texts.append(text.text[:LONGEST_TEXT])
        if sum(map(len, texts)) >= KEYS:
            break
    return texts


def in_library(texts: list[str]) -> list[tuple[float, str]]:
    predictor, keys = Predictor.load(), []
    for text in texts:
        for at in range(len(text)):
            before, start = text[: at + 1], time.perf_counter()
            ghost = predictor.suggest(before).text
            keys.append((1000 * (time.perf_counter() - start), ghost))
        predictor.learn(text)
    return keys


def report(label: str, times: list[float]) -> None:
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{label:30} median {median:6.2f} ms   p99 {p99:6.2f} ms")


def main(path: str, folder: Path) -> None:
    texts = texts_in(path)
    sizes = export_web(Model(), folder, PYODIDE)
    zipped = sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in sizes)
    pyodide = sum(size for name, size in sizes.items() if name.startswith("pyodide/"))
    print(
        f"download: {sum(sizes.values()) / 1e6:.1f} MB, of which Pyodide {pyodide / 1e6:.1f} MB;",
        f"gzipped {zipped / 1e6:.1f} MB",
    )
    (folder / "blank.html").touch()
    with chromium() as browser, hosted(folder, Isolated) as site, playground() as served:
        loads = []
        for load in range(LOADS):
            with browser.new_page() as page:  # in a context of its own, with an empty cache
                page.goto(site + "blank.html")
                loads.append(page.evaluate(LOAD) / 1000)
                if load == 0:
                    keys = page.evaluate(TYPE, texts)
        print(f"load() in Chromium {browser.version}: median {statistics.median(loads):.1f} s")

        expected = in_library(texts)
        same = sum(ours[1] == theirs[1] for ours, theirs in zip(keys, expected, strict=True))
        print(f"the same ghost as the library at {same:,} of {len(keys):,} keys")
        report("suggest, library", [took for took, _ in expected])
        report("suggest, Chromium", [took for took, _ in keys])
        report("  its first 1,000 keys", [took for took, _ in keys[:1000]])

        for label, url in (("served", served.url), ("exported", site)):
            with browser.new_page() as page:
                page.goto(url)
                page.wait_for_selector("body[aria-busy=false]", timeout=120_000)
                typed = " ".join(" ".join(texts).split())[:PAGE_KEYS]
                report(f"key to ghost, {label} page", page.evaluate(TYPE_IN_PAGE, typed))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
