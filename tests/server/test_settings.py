import contextlib
import os
import sys
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types

from foresay import DEFAULT_THRESHOLD, Predictor
from foresay_server.cli import main
from foresay_server.lsp.client import ResponseError, encoded

DIFFER = "can you explain the differ"


def test_settings_at_start_and_changed_live(start):
    editor = start({"threshold": 1})
    assert editor.ghost(DIFFER) == ""
    editor.configure(trailingSpace=False)
    assert editor.ghost(DIFFER) == ""
    editor.configure(threshold=None)
    assert editor.ghost(DIFFER).startswith("ence")
    editor.configure(threshold=0.4)
    for colour in ("red", "green", "blue", "pink", "grey", "teal"):
        editor.send_prompt(f"paint the quenzelator {colour}")
    assert editor.ghost("paint the quenz") == "elator"
    editor.configure(trailingSpace=True)
    assert editor.ghost("paint the quenz") == "elator "
    assert editor.said() == []


def test_a_bad_value_warns_once_and_falls_back(start):
    editor = start({"threshold": "high", "model": "/no/such/model", "serverPath": 7})
    for bad in (2, -0.1, True, [0.5]):
        editor.configure(threshold=bad)
        assert editor.command("status")["threshold"] == DEFAULT_THRESHOLD
    assert editor.ghost(DIFFER).startswith("ence")
    threshold, model = editor.said()
    assert "threshold must be a number from 0 to 1" in threshold
    assert "/no/such/model" in model


def test_a_model_in_the_home_of_an_unknown_user_is_named(start):
    editor = start({"model": "~no-such-user/model"})
    assert editor.ghost(DIFFER).startswith("ence")
    [warning] = editor.said()
    assert "~no-such-user/model" in warning


def test_a_bad_value_for_learn_turns_it_off(start):
    editor = start({"learn": "no"})
    editor.send_prompt("keep this to yourself")
    assert editor.stored() == []
    assert "learning is off" in editor.said()[0]


def test_settings_are_pulled_when_a_change_brings_none(start):
    editor = start(capabilities={"workspace": {"configuration": True}})
    for threshold in (0.9, 0.3):
        editor.command("status")
        request = editor.unasked.pop()
        assert request["params"] == {"items": [{"section": "foresay"}]}
        editor.write(encoded(id=request["id"], result=[{"threshold": threshold}]))
        assert editor.command("status")["threshold"] == threshold
        editor.notify("workspace/didChangeConfiguration", {"settings": None})


def test_another_model_keeps_the_history(editor, tmp_path):
    source, model = tmp_path / "text.txt", tmp_path / "own model"
    source.write_text("the walrus juggles marmalade daily\n\n" * 50)
    assert main(["compile", str(source), "-o", str(model)]) == 0
    editor.send_prompt("polish the quenzelator today", times=3)
    editor.configure(model=str(model), threshold=0.3)
    assert editor.ghost("the walrus juggles marm").startswith("alade")
    assert editor.ghost("polish the quenz").startswith("elator")


def test_a_model_damaged_inside_gives_way_to_the_shipped_one(start, tmp_path):
    whole = Path(Predictor.load().model.path).read_bytes()
    arrays = 8 + int.from_bytes(whole[:8], "little")
    (model := tmp_path / "damaged").write_bytes(whole[:arrays].ljust(len(whole), b"\xff"))
    editor = start({"model": str(model)})
    with contextlib.suppress(ResponseError):
        editor.ghost(DIFFER)
    assert editor.ghost(DIFFER).startswith("ence")
    [warning] = editor.said()
    assert str(model) in warning


@pytest.fixture
async def client():
    command = [sys.executable, "-m", "foresay_server", "serve", "--stdio"]
    client = await pytest_lsp.ClientServerConfig(command, server_env=dict(os.environ)).start()
    yield client
    await client.shutdown_session()
    await client.stop()


@pytest.mark.parametrize("name", ["visual-studio-code", "neovim", "emacs"])
async def test_a_session_with_a_real_editors_capabilities(client, name):
    capabilities = pytest_lsp.client_capabilities(name)
    result = await client.initialize_session(types.InitializeParams(capabilities))
    assert result.capabilities.inline_completion_provider is not None
    assert result.capabilities.text_document_sync.change == types.TextDocumentSyncKind.Incremental

    uri, end = "untitled:Untitled-1", types.Position(0, len(DIFFER))
    item = types.TextDocumentItem(uri, "markdown", 1, DIFFER)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    document = types.TextDocumentIdentifier(uri)
    context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Invoked)
    [ghost] = await client.text_document_inline_completion_async(
        types.InlineCompletionParams(context, document, end)
    )
    assert ghost.insert_text.startswith("ence")
    assert ghost.range == types.Range(end, end)
    menu = await client.text_document_completion_async(types.CompletionParams(document, end))
    assert menu.items[0].label.startswith("difference")
    assert client.messages == client.log_messages == []
