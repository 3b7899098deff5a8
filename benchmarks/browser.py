"""The ES module and both of the playground's pages, in Chromium."""

import gzip
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from tests.playground.running import playground

from benchmarks.inputs import Inputs
from benchmarks.processes import FORESAY, REPOSITORY, run
from benchmarks.rows import Figure, Row, latency, ratio, typical
from foresay import Predictor

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_PYODIDE = REPOSITORY / "tests" / "browser" / "node_modules" / "pyodide"

_LOAD = """async () => {
    const start = performance.now();
    globalThis.predictor = await (await import("./foresay.js")).load();
    return (performance.now() - start) / 1000;
}"""
_TYPE = """texts => {
    const timed = action => {
        const start = performance.now();
        const result = action();
        return [(performance.now() - start) / 1000, result];
    };
    const keys = [], learning = [];
    for (const text of texts) {
        let before = "";
        for (const key of text) {
            before += key;
            keys.push(timed(() => predictor.suggest(before).text));
        }
        learning.push(timed(() => predictor.learn(text))[0]);
    }
    return [keys, learning];
}"""
# The page writes the ghost twice for a key: at once, and again with the engine's answer.
_TYPE_IN_PAGE = """async text => {
    const changed = (element, what) => new Promise(resolve => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(element, what);
    });
    const times = [];
    for (const key of text) {
        const start = performance.now();
        document.execCommand("insertText", false, key);
        await changed(document.getElementById("mirror"), { childList: true, subtree: true });
        times.push((performance.now() - start) / 1000);
        while (document.body.ariaBusy === "true") {
            await changed(document.body, { attributes: true });
        }
        await new Promise(resolve => setTimeout(resolve, 30));
    }
    return times;
}"""


def rows(inputs: Inputs) -> Iterator[Row]:
    if not (shutil.which("chromium") and find_spec("playwright") and _PYODIDE.is_dir()):
        yield Row("the module and the pages", "", needs="what `.ci/browser` installs")
        return
    from tests.browser.hosting import Files, chromium, hosted

    class Isolated(Files):
        """Without these headers, Chromium's clock ticks in tenths of a millisecond."""

        def end_headers(self) -> None:
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
            super().end_headers()

    folder = inputs.scratch / "site"
    run(*FORESAY, "export", "web", "-o", folder, "--pyodide", _PYODIDE)
    yield _download(folder)
    (folder / "blank.html").touch()
    with chromium() as browser, hosted(folder, Isolated) as site, playground() as served:
        yield from _module(inputs, browser, site + "blank.html")
        for name, url in (("the served page", served.url), ("the exported page", site)):
            with browser.new_page() as page:
                page.goto(url)
                page.wait_for_selector("body[aria-busy=false]", timeout=120_000)
                typed = " ".join(inputs.typed)[: inputs.scale.keys // 30]
                yield Row("key to ghost", name, latency(page.evaluate(_TYPE_IN_PAGE, typed)))


def _download(folder: Path) -> Row:
    contents = [file.read_bytes() for file in folder.rglob("*") if file.is_file()]
    size = Figure("size", sum(map(len, contents)), "bytes")
    zipped = Figure("gzipped", sum(len(gzip.compress(each, 6)) for each in contents), "bytes")
    return Row("download", "the exported folder", [size, zipped])


def _module(inputs: Inputs, browser: "Browser", blank: str) -> Iterator[Row]:
    ends = accumulate(map(len, inputs.typed), initial=0)
    texts = [text for text, end in zip(inputs.typed, ends, strict=False) if end < inputs.scale.keys]
    loads = []
    for round_number in range(inputs.scale.few):
        with browser.new_page() as page:  # in a context of its own, with an empty cache
            page.goto(blank)
            loads.append(page.evaluate(_LOAD))
            if round_number == 0:
                keys, learning = page.evaluate(_TYPE, texts)
    yield Row("`load()`", "an empty cache", [typical(loads)])

    times, ghosts = zip(*keys, strict=True)
    base, expected = zip(*_type_in_library(texts), strict=True)
    same = sum(ours == theirs for ours, theirs in zip(ghosts, expected, strict=True))
    figures = [ratio(times, base), *latency(times), Figure("same", same / len(keys), "share")]
    yield Row("ghost, against the library", f"{len(keys):,} keys, history on", figures)
    yield Row("learn a prompt", "history on", [typical(learning)])


def _type_in_library(texts: list[str]) -> Iterator[tuple[float, str]]:
    predictor = Predictor.load()
    for text in texts:
        for before in accumulate(text):
            started = perf_counter()
            ghost = predictor.suggest(before).text
            yield perf_counter() - started, ghost
        predictor.learn(text)
