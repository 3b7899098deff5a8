"""Random traffic against the real process, and random edits. See fuzzing.py for a longer run."""

import contextlib
import re

import pytest
from lsprotocol import types

from foresay_server.lsp.changes import Change
from foresay_server.lsp.client import ResponseError, encoded
from foresay_server.lsp.commands import COMMANDS
from foresay_server.lsp.document import Document
from foresay_server.lsp.frames import framed
from foresay_server.lsp.kinds import Kind

from ..fuzzing import ODD_VALUES, garbled, mutated, rounds

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
PIECES = ["the ", "differ", "a", " ", "\n", "\r\n", "🚀", "\ud83d", "é", "\0", "```", "#", "(", "’"]
PLACES = [
    ("untitled:fuzz", "markdown"),
    ("chatSessionInput:fuzz", "plaintext"),
    ("file:///p/COMMIT_EDITMSG", "gitcommit"),
    ("foresay-chat:fuzz", "foresay-chat"),
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A workspace that is also the only home that an import can find."""
    for variable in ("HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "history.jsonl").write_text('{"ts": 1, "text": "the differ the differ"}\n')
    return {"uri": tmp_path.as_uri(), "name": "fuzz"}


def some_text(chance):
    return "".join(chance.choices(PIECES, k=chance.choice([0, 1, 1, 1, 2, 5, 30, 900])))


def some_position(chance):
    return {"line": chance.choice([0, 0, 1, 2, 500]), "character": chance.randrange(12)}


def some_change(chance):
    start = some_position(chance)
    span = {"start": start, "end": chance.choice([start, start, some_position(chance)])}
    return {
        "range": span if chance.random() < 0.8 else None,
        "text": some_text(chance),
        "typed": chance.choice([None, True, False]),
    }


def well_formed_message(chance, folder):
    uri, language = chance.choice(PLACES)
    where = {"textDocument": {"uri": uri}, "position": some_position(chance)}
    opened = {"uri": uri, "languageId": language, "version": 1, "text": some_text(chance)}
    changes = [some_change(chance) for _ in range(chance.choice([1, 1, 3]))]
    settings = {"threshold": chance.random(), "model": None} | {
        switch: chance.random() < 0.9
        for switch in ("learn", "trailingSpace", "project", "completion")
    }
    fields = {**where, "uri": uri, "search": "the", "limit": 2, "dryRun": chance.random() < 0.5}
    fields["from"] = chance.choice(["all", "codex", "git"])
    fields |= {"text": some_text(chance)} if chance.random() < 0.9 else {"all": True}
    added, removed = chance.sample([[folder], []], 2)
    notifications = {
        "textDocument/didOpen": {"textDocument": opened},
        "textDocument/didChange": {"textDocument": opened, "contentChanges": changes},
        "textDocument/didSave": where,
        "textDocument/didClose": where,
        "workspace/didChangeConfiguration": {"settings": {"foresay": settings}},
        "workspace/didChangeWorkspaceFolders": {"event": {"added": added, "removed": removed}},
        "$/cancelRequest": {"id": chance.choice([7, "fuzz", "unawaited"])},
    }
    command = {"command": chance.choice(list(COMMANDS)), "arguments": [fields]}
    requests = {
        "textDocument/inlineCompletion": {**where, "context": {"triggerKind": 2}},
        "textDocument/completion": where,
        "workspace/executeCommand": command,
    }
    common = ["textDocument/didChange", "workspace/executeCommand"]
    method = chance.choice([*notifications, *requests, *common * 4])
    if method in requests:
        request_id = "fuzz" if chance.random() < 0.8 else "unawaited"
        return {"id": request_id, "method": method, "params": requests[method]}
    return {"method": method, "params": notifications[method]}


def send_some_traffic(editor, chance, folder):
    message, luck = well_formed_message(chance, folder), chance.random()
    if luck < 0.35:
        message["params"] = mutated(message["params"], chance)
    elif luck < 0.4:
        part = chance.choice(["result", "error", "method"])
        envelope = encoded(id=chance.choice(ODD_VALUES), **{part: chance.choice(ODD_VALUES)})
        _, body = encoded(**message | {"id": "garbled"}).split(b"\r\n\r\n")
        editor.write(envelope + framed(garbled(body, chance)))
    editor.write(encoded(**message))
    if message.get("id") == "fuzz":
        try:
            editor.result("fuzz")
        except ResponseError as error:
            assert "internal" not in str(error).lower(), message


def test_spoiled_traffic_causes_no_internal_error(start, folder, tmp_path, monkeypatch):
    for number, chance in enumerate(rounds(1)):
        monkeypatch.setenv("FORESAY_HOME", str(tmp_path / f"store {number}"))
        editor = start({"completion": True}, encoding=chance.choice(ENCODINGS))
        with contextlib.closing(editor):
            for _ in range(1500):
                send_some_traffic(editor, chance, folder)
            editor.configure(threshold=None, model=None)
            assert editor.ghost("write a python fun").startswith("ction")
        errors = [m for m in editor.unasked if "result" not in m]
        assert [error for error in errors if "internal" in str(error).lower()] == []
        assert editor.stderr() == ""


def some_span(text, chance):
    """No position lies between a CR and its LF."""
    ends = sorted(chance.choices(range(len(text) + 1), k=2))
    start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in ends)
    return start, end if len(text) > 5000 or chance.random() < 0.2 else start


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_edited_document_equals_a_string_and_owns_no_paste(position_of, encoding):
    for chance in rounds(8):
        text = ""
        document = Document(chance.choice(list(Kind)), text, encoding)
        for _ in range(150):
            ends = start, end = some_span(text, chance)
            span = types.Range(*(types.Position(**position_of(text[:at], encoding)) for at in ends))
            new, typed = some_text(chance) + chance.choice(["", "\r"]), chance.choice([True, None])
            if chance.random() < 0.2:
                new, typed = re.sub(r"\w", "Q", new), False
            text = text[:start] + new + text[end:]
            whole = not typed and chance.random() < 0.1
            change = Change(text, None, typed) if whole else Change(new, span, typed)
            document.change([change], learning=True)
            assert document.head(len(document)) == text
        assert "Q" not in document.own_writing()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_edited_document_is_answered_like_a_fresh_one(start, encoding):
    editor = start({"threshold": 0.1}, encoding=encoding)
    for chance in rounds(1):
        tab, ghosts = editor.open(uri="untitled:fuzz", language="python"), 0
        for _ in range(150):
            first, last = some_span(tab.text, chance)
            last = len(tab.text) if len(tab.text) > 2000 else last
            tab.replace(first, last, some_text(chance)[:600].rstrip("\r") + " the differ")
            marked = f"{tab.text[: tab.cursor]}▮{tab.text[tab.cursor :]}"
            ghost = tab.ghost()
            assert ghost == editor.ghost(marked, language="python")
            ghosts += bool(ghost)
        assert ghosts
    assert editor.said() == []
