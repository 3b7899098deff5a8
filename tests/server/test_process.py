"""The process's life, and traffic that breaks the protocol."""

import re
import select
import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresay_server.lsp.client import SERVER, ResponseError, encoded
from foresay_server.lsp.frames import batches, framed

DIFFER = "can you explain the differ"
INLINE = "textDocument/inlineCompletion"
PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602


def error_code(call, *args):
    with pytest.raises(ResponseError) as raised:
        call(*args)
    return raised.value.code


def test_a_whole_life(spawn):
    editor = spawn()
    editor.notify("textDocument/didClose", {"textDocument": {"uri": "untitled:early"}})
    assert error_code(editor.request, "shutdown", None) == -32002
    assert editor.unasked == []
    editor.initialize()
    assert error_code(editor.initialize) == INVALID_REQUEST
    assert editor.request("shutdown", None) is None
    assert error_code(editor.command, "status") == INVALID_REQUEST
    editor.notify("exit", None)
    assert editor.process.wait() == 0
    assert editor.stderr() == ""


def test_exit_without_shutdown(editor):
    editor.notify("exit", None)
    assert editor.process.wait() == 1


def test_the_server_exits_when_its_input_closes(editor):
    editor.write(b"Content-Length: 50\r\n\r\n{")
    editor.close()
    assert editor.process.returncode == 0


def test_the_server_exits_when_the_named_editor_is_killed(start):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as named:
        editor = start(processId=named.pid)
        assert editor.ghost(DIFFER)
        named.kill()
    assert editor.process.wait(60) == 1


def test_the_server_exits_when_its_parent_is_killed(spawn):
    editor = spawn([sys.executable, "-c", f"import subprocess; subprocess.run({SERVER!r})"])
    assert editor.initialize(processId=None).ghost(DIFFER)
    editor.process.kill()
    assert select.select([editor.process.stdout], [], [], 60)[0]
    assert editor.process.stdout.read() == b""


@pytest.mark.parametrize("how", ["stops listening", "terminates it", "kills it"])
def test_a_save_is_stored_although_the_editor_quits_at_once(start, how):
    editor = start()
    message = editor.open(uri="file:///p/.git/COMMIT_EDITMSG", language="gitcommit")
    message.type("Fix the parser")
    message.save()
    if how == "terminates it":
        message.ghost()
        editor.process.send_signal(signal.SIGTERM)
    elif how == "kills it":
        editor.request("shutdown", None)
        editor.process.kill()
    else:
        editor.process.stdout.close()
        editor.write(encoded(id="last", method="shutdown") + encoded(method="exit"))
    editor.process.wait(60)
    editor.process.stdin.close()
    editor.process.stdout.close()
    assert start().stored() == ["Fix the parser"]


def test_stdout_holds_only_frames(spawn):
    noisy = (
        "import foresay; from foresay_server.cli import main\n"
        "load = foresay.Predictor.load\n"
        "foresay.Predictor.load = lambda: (print('noise', flush=True), load())[1]\n"
        "main(['serve'])"
    )
    editor = spawn([sys.executable, "-c", noisy])
    params = {"capabilities": {}, "initializationOptions": {"threshold": "high"}}
    output, _ = editor.process.communicate(encoded(id=1, method="initialize", params=params))
    chunks = iter([output, b""])
    [bodies] = batches(lambda _: next(chunks))
    assert len(bodies) == 2
    assert re.sub(rb"Content-Type: .*\r\n", b"", output) == b"".join(map(framed, bodies))
    assert editor.stderr() == "noise\n"


@pytest.mark.parametrize(
    ("data", "request_id", "code"),
    [
        (framed(b"{not json"), None, PARSE_ERROR),
        (framed(b""), None, PARSE_ERROR),
        (framed(b"\xff\xfe"), None, PARSE_ERROR),
        (framed(b"[" * 100_000), None, PARSE_ERROR),
        (b"Content-Length: many\r\n\r\n", None, PARSE_ERROR),
        (framed(b"[1, 2]"), None, INVALID_REQUEST),
        (framed(b'{"id": "a", "method": "shutdown"}'), "a", INVALID_REQUEST),
        (encoded(id=[1], method="shutdown"), None, INVALID_REQUEST),
        (encoded(id="a", method=5), "a", INVALID_REQUEST),
        (encoded(id="a", method="exit"), "a", INVALID_REQUEST),
        (b"stray text" + encoded(id="a", method="no/such"), "a", NO_METHOD),
        (encoded(id="a", method=INLINE), "a", INVALID_PARAMS),
        (encoded(id="a", method=INLINE, params={"position": 3}), "a", INVALID_PARAMS),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_malformed_message_gets_an_error(shared_editor, data, request_id, code):
    shared_editor.write(data)
    assert error_code(shared_editor.result, request_id) == code
    assert shared_editor.ghost(DIFFER).startswith("ence")


@pytest.mark.parametrize("response_id", [None, [], "never asked"])
def test_a_stray_response_is_not_answered(shared_editor, response_id):
    shared_editor.unasked.clear()
    shared_editor.write(encoded(id=response_id, error={"code": PARSE_ERROR, "message": "what?"}))
    assert shared_editor.ghost(DIFFER).startswith("ence")
    assert shared_editor.unasked == []


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("forget", {}),
        ("forget", {"all": "no"}),
        ("forget", {"all": True, "text": "abc"}),
        ("history", {"limit": -1}),
        ("explain", {"textDocument": {"uri": "a"}}),
        ("no such", {}),
    ],
)
def test_a_command_with_bad_arguments(shared_editor, name, fields):
    assert error_code(lambda: shared_editor.command(name, **fields)) == INVALID_PARAMS


def test_a_malformed_edit_gets_an_error_that_quotes_nothing(editor):
    tab = editor.open(DIFFER)
    tab.send({"range": "private", "text": "private"})
    tab.send({"text": None})
    assert tab.ghost().startswith("ence")
    assert editor.said("window/logMessage") == ["textDocument/didChange: invalid parameters"] * 2
    assert "private" not in str(editor.unasked) and editor.stderr() == ""


@pytest.mark.parametrize("ends", [("start", "end"), ("end", "start")])
def test_a_range_may_run_past_the_end_or_backwards(shared_editor, ends):
    tab = shared_editor.open("```\ncode")
    span = dict(zip(ends, [tab.position(0), {"line": 2**31 - 1, "character": 0}], strict=True))
    tab.send({"range": span, "text": DIFFER})
    tab.text, tab.cursor = DIFFER, len(DIFFER)
    assert tab.ghost().startswith("ence")
    tab.close()


def test_a_cancelled_request_is_not_answered_with_a_ghost(shared_editor):
    tab = shared_editor.open(DIFFER)
    params = {**tab.id, "position": tab.position(), "context": {"triggerKind": 2}}
    shared_editor.write(
        encoded(id="old", method=INLINE, params=params)
        + encoded(method="$/cancelRequest", params={"id": "old"})
        + encoded(id="new", method=INLINE, params=params)
    )
    assert error_code(shared_editor.result, "old") == -32800
    assert shared_editor.result("new")
    tab.close()


@given(st.lists(st.binary(max_size=40), max_size=5), st.integers(1, 50))
def test_frames_may_arrive_in_any_pieces(bodies, size):
    stream = b"".join(b"Content-Type: x\r\n" + framed(body) for body in bodies)
    pieces = iter([stream[at : at + size] for at in range(0, len(stream), size)])
    assert [body for batch in batches(lambda _: next(pieces, b"")) for body in batch] == bodies


@pytest.mark.parametrize("process_id", [0, -1, 2**31 - 1])
def test_a_process_id_that_means_nothing_here(start, process_id):
    assert start(processId=process_id).ghost(DIFFER)
