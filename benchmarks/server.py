"""Times the language server through its real process. Linux only: it reads /proc.

    python benchmarks/server.py [--text FILE...] [--only PART...]

The text that is typed and stored is Python's own reference manual, or the files given. Servers that
are compared take turns, so that a busy machine slows both alike.
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from pydoc_data.topics import topics
from statistics import median

from foresay.store import Entry, Store
from foresay.text.reading import read_texts
from foresay_server.lsp.client import SERVER, Client, encoded

STOCK = (
    sys.executable,
    "-c",
    """
from lsprotocol import types
from pygls.lsp.server import LanguageServer
server = LanguageServer("stock", "1")
@server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
def inline(params):
    return [types.InlineCompletionItem("ence", range=types.Range(params.position, params.position))]
server.start_io()
""",
)
KEYS = 3000
TAUGHT, TAUGHT_START = "polish the quenzelator today", "polish the quenz"
PAUSE = 0.01  # between keys while the server is busy, so that its other work is running again


class Bench:
    def __init__(self, texts: list[str], folder: Path, stack: contextlib.ExitStack) -> None:
        random.Random(0).shuffle(texts)
        self.typed, self.texts = "\n".join(texts[:200]), texts[200:]
        self.folder, self._stack = folder, stack
        self._homes = itertools.count()

    def prompts(self, count: int) -> list[str]:
        """Where the text is too short, further prompts are joined from halves of two others."""
        rng, prompts = random.Random(1), self.texts[:count]
        while len(prompts) < count:
            one, other = (text.split(" ") for text in rng.choices(self.texts, k=2))
            prompts.append(" ".join(one[: len(one) // 2] + other[len(other) // 2 :]))
        return prompts

    def new_home(self, prompts: int = 0) -> None:
        os.environ["FORESAY_HOME"] = str(self.folder / f"home-{next(self._homes)}")
        if prompts:
            texts = self.prompts(prompts - 3) + [TAUGHT] * 3
            Store().merge(Entry(0, text, at, "chat") for at, text in enumerate(texts))

    def start(self, command: Sequence[str] = SERVER, root: Path | None = None) -> Client:
        client = self._stack.enter_context(Client(command, lifetime=7200))
        client.request("initialize", {"capabilities": {}, "rootUri": root and root.as_uri()})
        client.notify("initialized", {})
        return client

    def document(self, size: int, separator: str) -> str:
        text = separator.join(text.replace("\n", separator) for text in self.texts[:5000])
        text = text.replace("```", "").replace("~~~", "")
        return (text * (size // len(text) + 1))[:size] + separator


class Typist:
    """Types at the end of a document, and asks for a ghost after each key."""

    def __init__(self, client: Client, text: str, keys: str, uri: str = "untitled:a") -> None:
        self._client, self._uri, self._keys = client, uri, itertools.cycle(keys)
        self._line = text.count("\n")
        self._column = len(text.rpartition("\n")[2].encode("utf-16-le")) // 2
        self.times: list[float] = []
        document = {"uri": uri, "languageId": "markdown", "version": 1, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": document})

    def key(self) -> list[object]:
        key, at = next(self._keys), self._position()
        self._column += len(key.encode("utf-16-le")) // 2
        if key == "\n":
            self._line, self._column = self._line + 1, 0
        change = {"range": {"start": at, "end": at}, "text": key}
        document = {"uri": self._uri, "version": 2}
        edit = {"textDocument": document, "contentChanges": [change]}
        ask = {
            "textDocument": document,
            "position": self._position(),
            "context": {"triggerKind": 2},
        }
        first = encoded(method="textDocument/didChange", params=edit)
        second = encoded(id="key", method="textDocument/inlineCompletion", params=ask)
        started = time.perf_counter()
        self._client.write(first)
        self._client.write(second)
        items: list[object] = self._client.result("key")
        self.times.append((time.perf_counter() - started) * 1000)
        return items

    def summary(self) -> str:
        ordered = sorted(self.times)
        p99 = ordered[len(ordered) * 99 // 100]
        return f"median {median(ordered):.3f} ms, p99 {p99:.2f} ms, worst {ordered[-1]:.0f} ms"

    def _position(self) -> dict[str, int]:
        return {"line": self._line, "character": self._column}


def compare(typists: dict[str, Typist]) -> None:
    """Each median is also given as a ratio to the first."""
    for _ in range(KEYS // 50):
        for typist in typists.values():
            for _ in range(50):
                typist.key()
    base = median(next(iter(typists.values())).times)
    for name, typist in typists.items():
        print(f"{name:28} {median(typist.times) / base:.2f}x  {typist.summary()}")


def megabytes(client: Client, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def cpu_seconds(client: Client) -> float:
    threads = Path(f"/proc/{client.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def is_busy(client: Client) -> bool:
    before, pid = cpu_seconds(client), client.process.pid
    time.sleep(0.3)
    is_indexing = bool(Path(f"/proc/{pid}/task/{pid}/children").read_text())
    return is_indexing or cpu_seconds(client) - before > 0.01


def settled(client: Client) -> Client:
    while is_busy(client):
        pass
    return client


def type_while_busy(client: Client, typist: Typist) -> None:
    started = time.perf_counter()
    while True:
        for _ in range(50):
            time.sleep(PAUSE)
            typist.key()
        if not is_busy(client):
            break
    seconds, peak = time.perf_counter() - started, megabytes(client, "VmHWM")
    print(f"{typist.summary()}; {len(typist.times)} keys in {seconds:.0f} s; peak {peak:.0f} MB")


def round_trip(bench: Bench) -> None:
    bench.new_home(500)
    text = bench.document(2000, "\n")
    servers = {"stock pygls": bench.start(STOCK), "foresay, 500 prompts": settled(bench.start())}
    compare({name: Typist(server, text, bench.typed) for name, server in servers.items()})


def size(bench: Bench) -> None:
    bench.new_home(500)
    keys = bench.typed.replace("\n", " ")
    texts = {
        "2 KB": bench.document(2000, "\n"),
        "5 MB": bench.document(5_000_000, "\n"),
        "one line of 2 MB": bench.document(2_000_000, " "),
    }
    compare({name: Typist(settled(bench.start()), text, keys) for name, text in texts.items()})


def spawn(bench: Bench) -> None:
    bench.new_home(500)
    times: dict[Sequence[str], list[float]] = {STOCK: [], SERVER: []}
    for command in list(times) * 15:
        started = time.perf_counter()
        client = bench.start(command)
        times[command].append((time.perf_counter() - started) * 1000)
        client.close()
    stock, ours = map(median, times.values())
    print(f"stock pygls {stock:.0f} ms, foresay {ours:.0f} ms: {ours / stock:.2f}x")


def history(bench: Bench) -> None:
    typists = {}
    for count in (500, 5000, 50_000):
        bench.new_home(count)
        started = time.perf_counter()
        client = bench.start()
        while not Typist(client, TAUGHT_START[:-1], TAUGHT_START[-1]).key():
            time.sleep(PAUSE)
        first_ghost = time.perf_counter() - started
        before = cpu_seconds(settled(client))
        time.sleep(5)
        print(
            f"{count:6,} prompts: first ghost from history {first_ghost:.2f} s after spawn; idle"
            f" {megabytes(client):.0f} MB (peak {megabytes(client, 'VmHWM'):.0f}),"
            f" {(cpu_seconds(client) - before) / 5:.2%} of a core"
        )
        typists[f"{count:,} prompts"] = Typist(client, "", bench.typed)
    compare(typists)


def indexing(bench: Bench) -> None:
    bench.new_home(500)
    rng, words = random.Random(2), [word for word in bench.typed.split() if word.isalpha()]
    for number in range(50_000):
        path = bench.folder / f"project/part_{number // 100}/{rng.choice(words)}_{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        names = ("_".join(rng.choices(words, k=2)) for _ in range(10))
        path.write_text("".join(f"def {name}(value):\n    return value\n" for name in names))
    client = bench.start(root=bench.folder / "project")
    type_while_busy(client, Typist(client, "", bench.typed))


def importing(bench: Bench) -> None:
    bench.new_home()
    records = ({"ts": at, "text": text} for at, text in enumerate(bench.prompts(50_000)))
    (bench.folder / "history.jsonl").write_text("\n".join(map(json.dumps, records)))
    os.environ["CODEX_HOME"] = str(bench.folder)
    client = bench.start()
    command = {"command": "foresay.import", "arguments": [{"from": "codex"}]}
    client.write(encoded(id="import", method="workspace/executeCommand", params=command))
    type_while_busy(client, Typist(client, "", bench.typed))
    print(f"{Store().totals().prompts:,} prompts were imported")


def endurance(bench: Bench) -> None:
    """A million keys, in documents of 10,000 keys. It takes minutes, so it runs only if named."""
    bench.new_home(500)
    client = settled(bench.start())
    for round_number in range(1, 101):
        typist = Typist(client, "", bench.typed)
        for _ in range(10_000):
            typist.key()
        if round_number in (1, 10, 50, 100):
            print(
                f"{round_number * 10_000:9,} keys: {megabytes(client):.1f} MB, {typist.summary()}"
            )


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (round_trip, size, spawn, history, indexing, importing, endurance)
}


def paragraphs(paths: list[Path]) -> Iterator[str]:
    if paths:
        return (text.text for path in paths for text in read_texts(path))
    manual = (part for topic in topics.values() for part in topic.split("\n\n"))
    return (" ".join(part.split()) for part in manual if part[:1].isalpha())


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the language server.")
    parser.add_argument("--text", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS)[:-1])
    args = parser.parse_args()
    texts = list(dict.fromkeys(text for text in paragraphs(args.text) if len(text) < 500))
    for name in args.only:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
            PARTS[name](Bench(texts.copy(), Path(folder), stack))


if __name__ == "__main__":
    main()
