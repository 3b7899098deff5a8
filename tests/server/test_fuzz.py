"""Random traffic against the real process. Set FORESAY_FUZZ_ROUNDS for a longer run."""

import copy
import os
import random

import pytest

from foresay_server.lsp.client import ResponseError, encoded
from foresay_server.lsp.frames import framed

ROUNDS = int(os.environ.get("FORESAY_FUZZ_ROUNDS", "1"))
PIECES = ["the ", "differ", "a", " ", "\n", "\r\n", "🚀", "\ud83d", "é", "\0", "```", "#", "(", "’"]
VALUES = [None, True, 0, -1, 3, 2**31, 10**30, 0.5, float("nan"), "", "x", "\ud83d", [], [[]], {}]
PLACES = [
    ("untitled:fuzz", "markdown"),
    ("chatSessionInput:fuzz", "plaintext"),
    ("file:///p/COMMIT_EDITMSG", "gitcommit"),
    ("foresay-chat:fuzz", "foresay-chat"),
]


def some_text(rng):
    return "".join(rng.choices(PIECES, k=rng.choice([0, 1, 1, 1, 2, 5, 30, 900])))


def well_formed_message(rng):
    uri, language = rng.choice(PLACES)
    start, end = ({"line": rng.randrange(3), "character": rng.randrange(12)} for _ in range(2))
    where = {"textDocument": {"uri": uri}, "position": start}
    opened = {"uri": uri, "languageId": language, "version": 1, "text": some_text(rng)}
    change = {"range": {"start": start, "end": end}, "text": some_text(rng), "typed": None}
    settings = {"threshold": rng.random(), "learn": True, "trailingSpace": True, "model": None}
    command = rng.choice(["accepted", "sent", "explain", "history", "status", "forget"])
    fields = {**where, "uri": uri, "text": some_text(rng), "search": "the", "limit": 2}
    folders = {"added": [{"uri": "untitled:folder", "name": "a"}], "removed": []}
    notifications = {
        "textDocument/didOpen": {"textDocument": opened},
        "textDocument/didChange": {"textDocument": opened, "contentChanges": [change]},
        "textDocument/didSave": where,
        "textDocument/didClose": where,
        "workspace/didChangeConfiguration": {"settings": {"foresay": settings}},
        "workspace/didChangeWorkspaceFolders": {"event": folders},
        "$/cancelRequest": {"id": 7},
    }
    requests = {
        "textDocument/inlineCompletion": {**where, "context": {"triggerKind": 2}},
        "textDocument/completion": where,
        "workspace/executeCommand": {"command": f"foresay.{command}", "arguments": [fields]},
    }
    method = rng.choice([*notifications, *requests])
    if method in requests:
        return {"id": "fuzz", "method": method, "params": requests[method]}
    return {"method": method, "params": notifications[method]}


def spoiled(value, rng):
    if not value or not isinstance(value, dict | list) or rng.random() < 0.15:
        return rng.choice(VALUES)
    value = copy.copy(value)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = spoiled(value[key], rng)
    return value


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_spoiled_traffic_causes_no_internal_error(start, seed):
    rng, editor = random.Random(seed), start({"completion": True})
    for _ in range(1500):
        message, luck = well_formed_message(rng), rng.random()
        if luck < 0.4:
            message["params"] = spoiled(message["params"], rng)
        elif luck < 0.45:
            envelope = {"id": rng.choice(VALUES), rng.choice(["result", "error", "method"]): {}}
            editor.write(encoded(**envelope) + framed(rng.randbytes(20)))
        editor.write(encoded(**message))
        if "id" in message:
            try:
                editor.result("fuzz")
            except ResponseError as error:
                assert "internal" not in str(error).lower(), message
    editor.configure(threshold=None)
    assert editor.ghost("write a python fun").startswith("ction")
    assert [message for message in editor.unasked if "internal" in str(message).lower()] == []
    assert editor.stderr() == ""


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_an_edited_document_is_answered_like_a_fresh_one(start, encoding, seed):
    rng = random.Random(seed)
    editor = start({"threshold": 0.1}, encoding=encoding)
    tab, ghosts = editor.open(uri="untitled:fuzz", language="python"), 0
    for _ in range(150):
        offsets = [at for at in range(len(tab.text) + 1) if tab.text[at - 1 : at] != "\r"]
        start, end = sorted(rng.choices(offsets, k=2))
        end = end if len(tab.text) > 2000 or rng.random() < 0.2 else start
        tab.replace(start, end, some_text(rng)[:600].rstrip("\r") + " the differ")
        marked = f"{tab.text[: tab.cursor]}▮{tab.text[tab.cursor :]}"
        ghost = tab.ghost()
        assert ghost == editor.ghost(marked, language="python")
        ghosts += bool(ghost)
    assert ghosts
    assert editor.said() == []
