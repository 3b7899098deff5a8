"""An editor for tests: it drives the real server process and keeps its own copy of each text."""

import contextlib
import itertools
import os
import re
import tempfile

import pytest

from foresay_server.lsp.client import SERVER, Client

from .. import waiting

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
INLINE = {"textDocument": {"inlineCompletion": {}}}


def position_after(text, encoding):
    lines = re.split(r"\r\n|\r|\n", text)
    codec, size = CODECS[encoding]
    column = len(lines[-1].encode(codec, "surrogatepass")) // size
    return {"line": len(lines) - 1, "character": column}


class Tab:
    def __init__(self, editor, uri, language, text):
        before, _, after = text.partition("▮")
        self.editor, self.uri, self.text, self.cursor = editor, uri, before + after, len(before)
        self.id = {"textDocument": {"uri": uri}}
        item = {"uri": uri, "languageId": language, "version": 0, "text": self.text}
        editor.notify("textDocument/didOpen", {"textDocument": item})

    def position(self, offset=None):
        offset = self.cursor if offset is None else offset
        return position_after(self.text[:offset], self.editor.encoding)

    def replace(self, start, end, text, **extra):
        span = {"start": self.position(start), "end": self.position(end)}
        self.send({"range": span, "text": text, **extra})
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)

    def send(self, *changes):
        document = {"uri": self.uri, "version": 1}
        params = {"textDocument": document, "contentChanges": changes}
        self.editor.notify("textDocument/didChange", params)

    def paste(self, text, **extra):
        self.replace(self.cursor, self.cursor, text, **extra)

    def type(self, text, **extra):
        for key in text:
            self.paste(key, **extra)

    def clear(self):
        self.replace(0, len(self.text), "")

    def save(self):
        self.editor.notify("textDocument/didSave", self.id)

    def close(self):
        self.editor.notify("textDocument/didClose", self.id)

    def ask(self, method, **extra):
        return self.editor.request(method, {**self.id, "position": self.position(), **extra})

    def items(self):
        return self.ask("textDocument/inlineCompletion", context={"triggerKind": 2})

    def ghost(self):
        return "".join(item["insertText"] for item in self.items())

    def menu(self, **extra):
        return self.ask("textDocument/completion", **extra)["items"]


class Editor(Client):
    def __init__(self, command=SERVER):
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self._numbers = itertools.count(1)
        super().__init__(command, lifetime=600, stderr=self._stderr)

    def __exit__(self, *_):
        self.close()
        self._stderr.close()

    def initialize(self, settings=None, encoding="utf-16", capabilities=INLINE, **extra):
        self.encoding = encoding
        capabilities = {**capabilities, "general": {"positionEncodings": [encoding]}}
        params = {"processId": os.getpid(), "rootUri": None, "capabilities": capabilities}
        answer = self.request("initialize", {**params, "initializationOptions": settings, **extra})
        self.offers = answer["capabilities"]
        self.notify("initialized", {})
        return self

    def open(self, text="", uri=None, language="markdown"):
        return Tab(self, uri or f"untitled:Untitled-{next(self._numbers)}", language, text)

    def box(self, text=""):
        return self.open(text, f"chatSessionInput:input-{next(self._numbers)}", "plaintext")

    def ghost(self, text, **where):
        tab = self.open(text, **where)
        ghost = tab.ghost()
        tab.close()
        return ghost

    def send_prompt(self, text, times=1):
        box = self.box()
        for _ in range(times):
            box.type(text)
            box.clear()

    def configure(self, **settings):
        self.notify("workspace/didChangeConfiguration", {"settings": {"foresay": settings}})

    def command(self, name, **fields):
        params = {"command": f"foresay.{name}", "arguments": [fields]}
        return self.request("workspace/executeCommand", params)

    def stored(self):
        return [entry["text"] for entry in self.command("history")["entries"]]

    def said(self, method="window/showMessage"):
        """The messages sent so far, counting all that earlier traffic has caused."""
        self.command("status")
        return [m["params"]["message"] for m in self.unasked if m.get("method") == method]

    def stderr(self):
        self._stderr.seek(0)
        return self._stderr.read().decode()


@pytest.fixture
def spawn():
    """Starts servers that are not yet initialized."""
    with contextlib.ExitStack() as editors:
        yield lambda *command: editors.enter_context(Editor(*command))


@pytest.fixture
def start(spawn):
    return lambda *args, **kwargs: spawn().initialize(*args, **kwargs)


@pytest.fixture
def editor(start):
    return start()


@pytest.fixture(scope="module")
def shared_editor(tmp_path_factory):
    """One server for a whole module, for tests that teach it nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORESAY_HOME", str(tmp_path_factory.mktemp("home")))
        editor = Editor()
    with editor:
        yield editor.initialize({"completion": True})


@pytest.fixture
def until():
    return waiting.until


@pytest.fixture(scope="session")
def position_of():
    return position_after
