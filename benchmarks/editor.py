"""Stands in for an editor: starts a server process, types into it, and times the replies."""

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from benchmarks.inputs import IN_HISTORY, Phrase
from benchmarks.processes import is_busy
from benchmarks.timing import Trial, timed
from foresay_server.lsp.client import SERVER, Client, encoded

GHOST, MENU = "textDocument/inlineCompletion", "textDocument/completion"
_PATIENCE = 120  # seconds
_LIFETIME = 3600  # after which a server is killed and any wait for it fails


class Editor(Client):
    def __init__(
        self, home: Path, command: Sequence[str] = SERVER, root: Path | None = None
    ) -> None:
        os.environ["FORESAY_HOME"] = str(home)
        self.spawned = time.perf_counter()
        super().__init__(command, lifetime=_LIFETIME)
        self.request("initialize", {"capabilities": {}, "rootUri": root and root.as_uri()})
        self.initialized = time.perf_counter()
        self.notify("initialized", {})

    def __enter__(self) -> Self:
        return self

    def execute(self, command: str, **argument: object) -> Any:
        return self.request("workspace/executeCommand", command_params(command, argument))

    @contextlib.contextmanager
    def document(self, text: str = "", language: str = "markdown") -> Iterator["Document"]:
        document = Document(self, f"untitled:{time.monotonic_ns()}", text)
        opened = {"uri": document.uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": opened})
        yield document
        self.notify("textDocument/didClose", {"textDocument": {"uri": document.uri}})

    def knows(self, phrase: Phrase) -> bool:
        with self.document(phrase.start) as document:
            items = self.request(MENU, document.cursor())["items"]
        return any(phrase.rest in item["label"] for item in items)

    def has_loaded(self, phrase: Phrase) -> bool:
        """Whether it knows the phrase, and has no work left in the background."""
        return self.knows(phrase) and not is_busy(self.process.pid)

    def settled(self) -> Self:
        wait_until(self.has_loaded, IN_HISTORY)
        return self


class Document:
    """The cursor stays at the end."""

    def __init__(self, editor: Editor, uri: str, text: str) -> None:
        self.uri = uri
        self.answered = 0  # keys at which something was offered
        self._editor = editor
        self._line = text.count("\n")
        self._column = _columns(text.rpartition("\n")[2])

    def cursor(self) -> dict[str, Any]:
        position = {"line": self._line, "character": self._column}
        return {"textDocument": {"uri": self.uri, "version": 1}, "position": position}

    def typing(self, keys: Iterable[str], method: str = GHOST) -> Trial:
        """For each key, the time from sending the change to having the answer to `method`."""
        for key in keys:
            before = self.cursor()
            at = before["position"]
            self._line += key == "\n"
            self._column = 0 if key == "\n" else self._column + _columns(key)
            change = {"range": {"start": at, "end": at}, "text": key}
            edit = {"textDocument": before["textDocument"], "contentChanges": [change]}
            question = self.cursor() | {"context": {"triggerKind": 1}}
            yield timed(
                self._exchange,
                encoded(method="textDocument/didChange", params=edit),
                encoded(id="key", method=method, params=question),
            )

    def _exchange(self, change: bytes, question: bytes) -> None:
        self._editor.write(change)
        self._editor.write(question)
        self.answered += bool(self._editor.result("key"))


def pause() -> None:
    """Between questions to a busy server, so that its other work is running again."""
    time.sleep(0.01)


def wait_until(
    condition: Callable[[Phrase], bool], phrase: Phrase, meanwhile: Callable[[], None] = pause
) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not condition(phrase):
        if time.monotonic() > deadline:
            raise RuntimeError(f"the server is still busy, or has not learned '{phrase}'")
        meanwhile()


def command_params(command: str, argument: dict[str, object]) -> dict[str, object]:
    return {"command": f"foresay.{command}", "arguments": [argument]}


def _columns(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
