import subprocess
import sys

import pytest

from foresay.sources.history import INDEXED_CHARACTERS
from foresay.store import Entry, Store
from foresay_server.lsp.client import SERVER, ResponseError

OLD, START, REST = "polish the quenzelator today", "polish the quenz", "elator"
FILLER = "carry on with the next part of the plan " * 50


def foresay(*arguments):
    command = [sys.executable, "-m", "foresay_server", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(autouse=True)
def store():
    store, texts = Store(), [OLD] * 4 + [FILLER] * (2 * INDEXED_CHARACTERS // len(FILLER))
    store.merge(Entry(0, text, n, "file") for n, text in enumerate(texts))
    return store


def test_the_server_makes_the_index_and_agrees_with_the_command_line(start, store, until):
    editor = start()
    ghost = until(lambda: editor.ghost(START))
    assert ghost.startswith(REST)
    assert store.changes().archive
    assert foresay("suggest", START).startswith(f'"{ghost}"')
    again = start()
    assert until(lambda: again.ghost(START)) == ghost
    assert editor.said() == again.said() == []


def test_a_server_that_does_not_learn_recalls_old_prompts_and_writes_nothing(start, store, until):
    before = store.path.read_bytes()
    editor = start({"learn": False})
    assert until(lambda: editor.ghost(START)).startswith(REST)
    editor.close()
    assert store.path.read_bytes() == before


def test_a_phrase_forgotten_while_the_index_is_made_stays_off_the_disk(editor, store, until):
    assert editor.command("forget", text="quenzelator") == {"erased": 4}
    until(lambda: store.changes().archive)
    assert editor.ghost(START) == ""
    assert b"quenzelator" not in store.path.read_bytes()


def test_a_running_server_moves_what_it_has_learned_into_the_index(editor, store, until):
    until(lambda: editor.ghost(START))
    for _ in range(15):  # a little at a time, so that each is learned in place
        store.add(f"{FILLER} brindlewick", "chat")
        editor.send_prompt("and one of my own")
        editor.command("status")
    until(lambda: b"\0 brindlewick\0" in store.path.read_bytes())
    assert editor.ghost(START).startswith(REST)


def test_forget_leaves_an_index_for_the_next_command(store):
    foresay("forget", "quenzelator")
    assert store.changes().archive


def test_a_forget_with_no_room_to_rebuild_the_file_takes_effect_and_says_so(spawn, store, until):
    editor = spawn(["sh", "-c", 'ulimit -f 200 && exec "$@"', "sh", *SERVER]).initialize()
    until(lambda: editor.ghost(START))
    with pytest.raises(ResponseError, match="the text is erased, but"):
        editor.command("forget", text="quenzelator")
    assert editor.ghost(START) == ""
    assert store.entries("quenzelator") == []


def test_damage_among_old_entries_is_reported_once_and_new_ones_still_count(start, store, until):
    for _ in range(3):
        store.add("rotate the brindlewick now", "chat")
    data = store.path.read_bytes()
    store.path.write_bytes(data.replace(b"quenzelator", b"quenz\xfflator"))
    editor = start()
    until(editor.said)
    assert editor.ghost("rotate the brind").startswith("lewick")
    [message] = editor.said()
    assert "older history could not be read" in message
