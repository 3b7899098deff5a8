"""The language server, through its real process."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice

from benchmarks.editor import MENU, Editor, command_params, pause, wait_until
from benchmarks.inputs import IN_HISTORY, IN_PROJECT, Inputs, Phrase, stored
from benchmarks.processes import processor_seconds, resident_bytes
from benchmarks.rows import Figure, Row, latency, p99, ratio, typical
from benchmarks.timing import Trial, each_timed, in_turns, take, timed
from foresay_server.lsp.client import SERVER, encoded

_STOCK_SERVER = """
from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("stock", "1")

@server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
def inline(params):
    return [types.InlineCompletionItem("ence", range=types.Range(params.position, params.position))]

server.start_io()
"""
_STOCK = (sys.executable, "-c", _STOCK_SERVER)


def rows(inputs: Inputs) -> Iterator[Row]:
    for measure in (_spawn, _documents, _histories, _indexing, _importing):
        with ExitStack() as stack:
            yield from measure(inputs, stack)


def _spawn(inputs: Inputs, _: ExitStack) -> Iterator[Row]:
    size = inputs.scale.histories[0]
    home = inputs.home(size)

    def spawning(command: Sequence[str]) -> Trial:
        while True:
            with Editor(home, command) as editor:
                took = editor.initialized - editor.spawned
            yield took

    ours, stock = in_turns({c: spawning(c) for c in (SERVER, _STOCK)}, inputs.scale.rounds).values()
    figures = [ratio(ours, stock, at_most=1.2), typical(ours)]
    yield Row("spawn to `initialize` reply, against stock pygls", stored(size), figures)


def _documents(inputs: Inputs, stack: ExitStack) -> Iterator[Row]:
    """A server for each document, so that none is evidence for another."""
    size, count, texts = inputs.scale.histories[0], inputs.scale.keys, inputs.documents()
    small, *large = texts
    in_lines, in_one_line = "\n".join(inputs.typed), " ".join(inputs.typed).replace("\n", " ")
    stock = stack.enter_context(Editor(inputs.home(0), _STOCK))
    trials = {"stock": stack.enter_context(stock.document(texts[small])).typing(cycle(in_lines))}
    documents, opening = {}, {}
    for name, text in texts.items():
        editor = stack.enter_context(Editor(inputs.home(size))).settled()
        started = time.perf_counter()
        documents[name] = stack.enter_context(editor.document(text))
        trials[name] = documents[name].typing(cycle(in_lines if "\n" in text else in_one_line))
        next(trials[name])
        opening[name] = time.perf_counter() - started
        editor.settled()
    times = in_turns(trials, count)
    comparisons = [(small, "stock pygls", times["stock"], 0.6)]
    comparisons += [(name, small, times[small], 1.5) for name in large]
    for name, against, base, target in comparisons:
        # Silence is cheap, so the share of keys with a ghost shows that the work was alike.
        shown = Figure("ghosts at", documents[name].answered / count, "share")
        figures = [ratio(times[name], base, at_most=target), *latency(times[name]), shown]
        yield Row(f"ghost, against {against}", name, figures)
    for name in large:
        yield Row("open to the first answer", name, [typical([opening[name]])])


def _histories(inputs: Inputs, stack: ExitStack) -> Iterator[Row]:
    editors = {}
    for size in inputs.scale.histories:
        editor = stack.enter_context(Editor(inputs.home(size)))
        wait_until(editor.knows, IN_HISTORY)
        took = time.perf_counter() - editor.spawned
        editors[size] = editor.settled()
        if size in inputs.small_and_large:
            yield Row("spawn to the first word from history", stored(size), [typical([took])])
    yield from _keys(inputs, {size: editors[size] for size in inputs.small_and_large})
    yield from _idle(inputs, editors)
    for size in inputs.small_and_large:
        yield from _commands(inputs, editors[size], size)


def _keys(inputs: Inputs, editors: dict[int, Editor]) -> Iterator[Row]:
    count = inputs.scale.keys
    with ExitStack() as stack:
        documents = {size: stack.enter_context(e.document()) for size, e in editors.items()}
        keys = {size: cycle("\n".join(inputs.typed)) for size in editors}
        ghosts = {size: document.typing(keys[size]) for size, document in documents.items()}
        menus = {size: document.typing(keys[size], MENU) for size, document in documents.items()}
        for what, trials, each in (("ghost", ghosts, count), ("next words", menus, count // 5)):
            for size, times in in_turns(trials, each).items():
                yield Row(what, stored(size), latency(times))


def _idle(inputs: Inputs, editors: dict[int, Editor]) -> Iterator[Row]:
    for (
        editor
    ) in editors.values():  # A server that has answered nothing has yet to fill its caches.
        with editor.document() as document:
            take(document.typing(cycle("\n".join(inputs.typed))), inputs.scale.keys)
    pids = {size: editor.settled().process.pid for size, editor in editors.items()}
    before = {size: processor_seconds(pid) for size, pid in pids.items()}
    time.sleep(inputs.scale.idle)
    used = {size: processor_seconds(pid) - before[size] for size, pid in pids.items()}
    for size, pid in pids.items():
        memory = Figure("memory", resident_bytes(pid), "bytes", at_most=80e6)
        processor = Figure("CPU", used[size] / inputs.scale.idle, "share", at_most=0.01)
        yield Row("idle, after typing", stored(size), [memory, processor])


def _commands(inputs: Inputs, editor: Editor, size: int) -> Iterator[Row]:
    def explaining() -> Trial:
        for phrase in inputs.phrases():
            with editor.document(phrase) as document:
                yield timed(partial(editor.execute, "explain", **document.cursor()))

    def sending() -> Trial:
        def send(uri: str) -> None:
            editor.execute("sent", uri=uri)
            editor.execute("history", limit=1)  # answers once the prompt is on disk

        for prompt in cycle(inputs.typed):
            with editor.document(language="foresay-chat") as document:
                list(document.typing(prompt))
                yield timed(send, document.uri)

    def forgetting() -> Trial:
        for phrase in inputs.phrases():
            editor.settled()  # the last forget may have left a history to build again
            yield timed(partial(editor.execute, "forget", text=phrase))

    searching = each_timed(lambda text: editor.execute("history", search=text), inputs.phrases())
    for what, trial in {
        "explain": explaining(),
        "store a prompt": sending(),
        "search the history": searching,
    }.items():
        yield Row(what, stored(size), [typical(take(trial, inputs.scale.rounds))])
    yield Row("forget", stored(size), [typical(take(forgetting(), inputs.scale.few))])


def _indexing(inputs: Inputs, stack: ExitStack) -> Iterator[Row]:
    files = inputs.scale.projects[-1]
    editor = Editor(inputs.home(inputs.scale.histories[0]), root=inputs.project(files))
    times, seconds = _type_until_loaded(inputs, stack.enter_context(editor), IN_PROJECT)
    yield Row("ghost while indexing", f"{files:,} files", _while_busy(times, [seconds]))


def _importing(inputs: Inputs, _: ExitStack) -> Iterator[Row]:
    """One import is over in too few keys for a 99th percentile."""
    size = inputs.scale.histories[-1]
    os.environ["CODEX_HOME"] = str(inputs.history_file(size).parent)
    command = command_params("import", {"from": "codex"})
    times, durations = [], []
    for _round in range(inputs.scale.few):
        with Editor(inputs.home(0)) as editor:
            editor.write(encoded(id="import", method="workspace/executeCommand", params=command))
            keys, seconds = _type_until_loaded(inputs, editor, IN_HISTORY)
        times += keys
        durations.append(seconds)
    yield Row("ghost while importing", f"{size:,} prompts", _while_busy(times, durations))


def _type_until_loaded(inputs: Inputs, editor: Editor, phrase: Phrase) -> tuple[list[float], float]:
    """The time of each key, and of the whole wait."""
    started, times = time.perf_counter(), []
    with editor.document() as document:
        typing = document.typing(cycle("\n".join(inputs.typed)))

        def type_some() -> None:
            for took in islice(typing, 3 * inputs.scale.rounds):
                times.append(took)
                pause()

        type_some()
        wait_until(editor.has_loaded, phrase, meanwhile=type_some)
    return times, time.perf_counter() - started


def _while_busy(keys: list[float], durations: list[float]) -> list[Figure]:
    done = typical(durations)._replace(name="done in")
    return [p99(keys, at_most=0.010), Figure("worst", max(keys), "seconds"), done]
