import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from foresay.store import Store
from foresay_server.lsp.client import SERVER, ResponseError

PHRASE, START, REST = "polish the quenzelator today", "polish the quenz", "elator"
OTHER, OTHER_START, OTHER_REST = "rotate the brindlewick now", "rotate the brind", "lewick"
COMMIT = {"uri": "file:///p/.git/COMMIT_EDITMSG", "language": "gitcommit"}


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def foresay(*arguments):
    command = [sys.executable, "-m", "foresay_server", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_a_sent_prompt_comes_back_at_once_and_after_a_restart(start, until):
    editor = start()
    assert editor.ghost(START) == ""
    editor.send_prompt(PHRASE, times=3)
    assert editor.ghost(START).startswith(REST)
    editor.close()
    again = start()
    assert until(lambda: again.ghost(START)).startswith(REST)
    assert again.stored() == [PHRASE] * 3


def test_a_prompt_reaches_the_disk_unprompted(editor, until):
    editor.send_prompt(PHRASE)
    assert until(lambda: PHRASE in foresay("history"))


def test_an_accepted_ghost_is_stored_and_counted(start):
    editor = start()
    box = editor.box()
    box.type("can you explain the differ")
    [item] = box.items()
    box.paste(item["insertText"])
    editor.request("workspace/executeCommand", item["command"])
    text = box.text.strip()
    box.clear()
    editor.close()
    again = start()
    assert again.stored() == [text]
    status = again.command("status")
    assert (status["prompts"], status["accepted"]) == (1, 1)
    assert status["keysSaved"] == len(item["insertText"]) - 1


def test_pastes_and_recalled_prompts_are_not_stored(editor):
    box = editor.box()
    box.type("why this: ")
    box.paste("ERROR 500 in worker 3\n  at handler (app.js:10)")
    box.clear()
    for recalled in ("why this: ", PHRASE):
        box.paste(recalled)
        box.clear()
    assert editor.stored() == ["why this:"]


def test_a_box_closed_or_typed_over_was_not_sent(editor):
    box = editor.box()
    box.type(PHRASE)
    box.replace(0, len(PHRASE), "x")
    box.type(OTHER)
    box.close()
    assert editor.stored() == []


def test_a_chat_buffer_stores_the_prompt_and_not_the_reply(editor):
    chat = editor.open("## Me\n\n", "foresay-chat:1", "foresay-chat")
    for prompt in (PHRASE, OTHER):
        chat.type(prompt)
        chat.ghost()
        editor.command("sent", uri=chat.uri)
        for token in ["\n\n", "Sure", ",", " I", " will", " do", " so", ".", "\n\n", "## Me\n\n"]:
            chat.paste(token)
    assert editor.stored() == [PHRASE, OTHER]


def test_a_chat_buffer_stores_only_within_the_text_sent_even_once_cleared(editor):
    chat = editor.open("", "foresay-chat:1", "foresay-chat")
    chat.type(f"a note in the margin\n{PHRASE}")
    for cursor in (3, len(chat.text)):
        chat.cursor = cursor
        chat.ghost()
    chat.clear()
    assert editor.stored() == []
    editor.command("sent", uri=chat.uri, text=PHRASE)
    editor.command("sent", uri=chat.uri, text=PHRASE)
    assert editor.stored() == [PHRASE]


def test_a_commit_message_is_one_entry_however_often_it_is_saved(editor):
    message = editor.open("▮\nSigned-off-by: a template\n# Please enter a message\n", **COMMIT)
    message.type("Polish the quenz")
    message.save()
    message.save()
    assert editor.stored() == ["Polish the quenz"]
    message.type("elator")
    message.save()
    message.type(" today")
    message.close()
    assert editor.stored() == ["Polish the quenzelator today"]
    assert editor.command("history")["entries"][0]["source"] == "commit"


@pytest.mark.parametrize("status", ["one.py", "two.py"])
def test_a_commit_file_left_open_keeps_each_commits_message(editor, status):
    message = editor.open("▮\n# Changed: one.py\n", **COMMIT)
    for text in ("Add the first thing", "Mend the second thing"):
        message.type(text)
        message.save()
        message.replace(0, len(message.text), f"\n# Changed: {status}\n")
        message.cursor = 0
    message.close()
    assert editor.stored() == ["Add the first thing", "Mend the second thing"]


@pytest.mark.parametrize(("typed", "stored"), [(False, [PHRASE, OTHER]), (None, [OTHER])])
def test_a_commit_message_deleted_by_a_reload_stays_and_by_hand_does_not(editor, typed, stored):
    message = editor.open("▮\n# Please enter a message\n", **COMMIT)
    message.type(PHRASE)
    message.save()
    message.replace(0, len(PHRASE), "", typed=typed)
    message.type(OTHER)
    message.save()
    assert editor.stored() == stored


def test_a_commit_message_emptied_to_abort_the_commit_is_taken_back(editor):
    message = editor.open(**COMMIT)
    message.type(PHRASE)
    message.save()
    message.clear()
    message.save()
    assert editor.stored() == []


def test_an_assistants_prompt_file_is_stored_and_an_ordinary_file_is_not(editor):
    for name, text in [("claude-prompt-1f.md", PHRASE), ("diary.md", OTHER)]:
        tab = editor.open(uri=f"file:///tmp/{name}")
        tab.type(text)
        tab.save()
        editor.command("sent", uri=tab.uri)
        tab.close()
    assert editor.stored() == [PHRASE]


def test_with_learning_off_nothing_is_kept(start, foresay_home):
    editor = start({"learn": False})
    editor.send_prompt(PHRASE, times=3)
    editor.command("accepted", uri="untitled:1", text="ence ")
    assert editor.ghost(START) == ""
    assert editor.command("status")["keysSaved"] == 4
    assert not foresay_home.exists()

    box = editor.box()
    box.type(f"{PHRASE} ")
    editor.configure(learn=True)
    box.type(OTHER)
    box.clear()
    assert editor.stored() == [OTHER]


def test_secrets_reach_no_ghost_file_or_log(editor, foresay_home):
    key = "sk-" + "ant-api03-" + "Zx9Qw8Er7Ty6Ui5Op4As3Df2Gh1Jk0Lm"
    editor.configure(threshold=0)
    editor.open("GREETING is marmalade_walrus\n" * 5, "file:///p/.env", "plaintext")
    editor.open("the password is plum-Otter-77\n" * 5, "file:///p/notes.md")
    editor.send_prompt(f"the password is plum-Otter-77\nuse {key} for it\n{PHRASE}", times=3)
    starts = ["the password is ", "the password is pl", "plum-", f"use {key[:9]}", "GREETING is m"]
    ghosts = " ".join(editor.ghost(text) for text in starts)
    assert editor.stored() == [PHRASE] * 3
    editor.close()
    traces = ghosts + on_disk(foresay_home).decode("latin-1") + editor.stderr()
    for secret in ("Otter", "Zx9Qw8", "_walrus"):
        assert secret not in traces + str(editor.unasked)


def test_a_slip_typed_once_is_not_offered(editor):
    editor.send_prompt("write a fucntion that sorts")
    for text in ("fu", "write a fu", "write a fuc"):
        assert "ntion" not in editor.ghost(text)


def test_a_lone_surrogate_does_not_lose_the_prompt(editor):
    editor.send_prompt(f"{PHRASE} \ud83d")
    assert editor.stored() == [f"{PHRASE} \ufffd"]


def test_two_windows_soon_have_each_others_prompts_and_forgets(start, until):
    one, two = start(), start()
    one.send_prompt(PHRASE, times=3)
    two.send_prompt(OTHER, times=3)
    assert until(lambda: two.ghost(START)).startswith(REST)
    assert until(lambda: one.ghost(OTHER_START)).startswith(OTHER_REST)
    assert sorted(one.stored()) == [PHRASE] * 3 + [OTHER] * 3

    foresay("forget", "quenzelator")
    until(lambda: one.ghost(START) == two.ghost(START) == "")
    assert one.ghost(OTHER_START).startswith(OTHER_REST)


def test_a_forgotten_phrase_is_gone_from_ghosts_and_bytes(start, foresay_home):
    editor = start()
    editor.send_prompt(PHRASE, times=3)
    editor.send_prompt(OTHER)
    assert editor.command("forget", text="quenzelator") == {"erased": 3}
    assert editor.ghost(START) == ""
    assert b"quenzelator" not in on_disk(foresay_home)
    editor.close()
    again = start()
    assert again.stored() == [OTHER]
    assert again.ghost(START) == ""
    assert again.command("forget", all=True) == {"erased": 1}
    assert b"brindlewick" not in on_disk(foresay_home)


def test_forgetting_a_suggestion_silences_the_shipped_model(editor):
    tab = editor.open("write a python fun")
    phrase = editor.command("explain", **tab.id, position=tab.position())["phrase"]
    ghost = tab.ghost()
    editor.command("forget", text=phrase)
    assert ghost.startswith("ction") and not tab.ghost().startswith(ghost.strip())


def test_why_names_the_line_that_taught_a_phrase(start, tmp_path, until):
    (tmp_path / "past.txt").write_text(f"{PHRASE}\n\n" * 3)
    foresay("learn", str(tmp_path / "past.txt"))
    editor = start()
    tab = editor.open(START)
    until(tab.ghost)
    assert "past.txt:5" in editor.command("explain", **tab.id, position=tab.position())["report"]


def test_import_and_search(start, tmp_path, monkeypatch):
    (tmp_path / ".codex").mkdir()
    records = [f'{{"ts": {1700000000 + n}, "text": "{PHRASE} {n}"}}\n' for n in range(3)]
    (tmp_path / ".codex/history.jsonl").write_text("".join(records))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / ".codex"))
    editor = start()
    assert editor.command("import", **{"from": "codex"}, dryRun=True)["taken"] == 3
    assert editor.stored() == []
    assert editor.command("import", **{"from": "codex"})["taken"] == 3
    assert editor.ghost(START).startswith(REST)
    [found] = editor.command("history", search="today", limit=1)["entries"]
    assert found == {"text": f"{PHRASE} 2", "time": 1700000002, "source": "codex"}
    with pytest.raises(ResponseError, match="clippy"):
        editor.command("import", **{"from": "clippy"})


def test_a_long_history_is_built_while_prompts_arrive(start, tmp_path, until):
    texts = [f"{OTHER} {n}" for n in range(3)] + [f"step {n} is done" for n in range(2500)]
    (tmp_path / "past.txt").write_text("\n\n".join(texts))
    foresay("learn", str(tmp_path / "past.txt"))
    editor = start({"threshold": 0.3})
    editor.send_prompt(PHRASE, times=3)
    assert until(lambda: editor.ghost(OTHER_START)).startswith(OTHER_REST)
    assert editor.ghost(START).startswith(REST)


@pytest.mark.parametrize("fault", ["damaged", "newer", "not a folder"])
def test_a_faulty_store_is_reported_once_and_left_alone(start, foresay_home, fault):
    first = start()
    first.send_prompt(OTHER)
    path = first.command("status")["store"]
    first.close()
    if fault == "damaged":
        with Path(path).open("r+b") as store:
            store.write(b"rubbish " * 100)
    elif fault == "newer":
        connection = sqlite3.connect(path)
        connection.execute("PRAGMA user_version = 99")
        connection.close()
    else:
        foresay_home.rename(foresay_home.with_name("moved"))
        foresay_home.write_text("a file")
    before = on_disk(foresay_home.parent)

    editor = start()
    editor.send_prompt(PHRASE, times=3)
    assert editor.ghost(START).startswith(REST)
    [message] = editor.said()
    assert editor.command("status")["problem"] in message
    editor.close()
    assert on_disk(foresay_home.parent) == before


@pytest.mark.parametrize("fault", ["disk is full", "read-only"])
def test_a_store_that_cannot_be_written_is_reported_once_and_still_read(
    spawn, foresay_home, until, fault
):
    for _ in range(3):
        Store().add(OTHER, "chat")
    before = on_disk(foresay_home)
    if fault == "read-only":
        foresay_home.chmod(0o500)
        # Permissions bind root only once it has given up the right to override them.
        as_owner = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        command = [*as_owner, *SERVER] if os.geteuid() == 0 else SERVER
    else:
        command = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh", *SERVER]

    editor = spawn(command).initialize()
    editor.send_prompt(PHRASE, times=3)
    editor.command("accepted", uri="untitled:1", text="ence ")
    assert editor.ghost(START).startswith(REST)
    assert until(lambda: editor.ghost(OTHER_START)).startswith(OTHER_REST)
    assert editor.stored() == [OTHER] * 3
    [message] = editor.said()
    assert fault in message and editor.command("status")["problem"] in message
    editor.close()
    assert on_disk(foresay_home) == before


def test_a_damaged_store_that_is_moved_away_is_no_longer_a_problem(start, foresay_home, until):
    foresay_home.mkdir()
    Store().path.write_text("rubbish " * 100)
    editor = start()
    assert editor.command("status")["problem"]
    Store().path.unlink()
    until(lambda: editor.command("status")["problem"] is None)


def test_a_prompt_forgotten_while_it_waits_is_never_stored(start, foresay_home):
    foresay_home.write_text("in the way")
    editor = start()
    editor.send_prompt(PHRASE)
    editor.send_prompt(OTHER)
    with pytest.raises(ResponseError, match="cannot use the history"):
        editor.command("forget", text="Quenzelator")
    foresay_home.unlink()
    assert editor.stored() == [OTHER]


@pytest.mark.parametrize("what", [{"text": "Quenzelator"}, {"all": True}])
def test_a_forget_that_the_store_refuses_still_silences(start, foresay_home, what):
    foresay_home.write_text("in the way")
    editor = start()
    editor.send_prompt(PHRASE, times=3)
    assert editor.ghost(START).startswith(REST)
    with pytest.raises(ResponseError, match="disk was not changed"):
        editor.command("forget", **what)
    assert editor.ghost(START) == ""


def test_a_silenced_phrase_stays_so_when_the_store_that_holds_it_recovers(start, until):
    for text in [PHRASE, OTHER] * 3:
        Store().add(text, "chat")
    path = Store().path
    sound = path.read_bytes()
    path.write_text("rubbish " * 100)
    editor = start()
    with pytest.raises(ResponseError, match="disk was not changed"):
        editor.command("forget", text="quenzelator")
    path.with_name("mended").write_bytes(sound)
    path.with_name("mended").replace(path)
    until(lambda: editor.ghost(OTHER_START))
    assert editor.ghost(START) == ""


def test_prompts_wait_for_a_store_that_recovers(start, foresay_home):
    foresay_home.write_text("in the way")
    editor = start()
    editor.send_prompt(PHRASE)
    assert editor.said()
    foresay_home.unlink()
    assert editor.stored() == [PHRASE]
    assert editor.command("status")["problem"] is None


def test_an_unforeseen_fault_quotes_nothing_and_does_not_end_learning(spawn, until):
    fails_once = (
        "from foresay.store import Store; from foresay_server.cli import main\n"
        "add = Store.add\n"
        "def fail(self, text, *_, **__):\n"
        "    Store.add = add\n"
        "    raise KeyError(text)\n"
        "Store.add = fail\n"
        "main(['serve'])"
    )
    editor = spawn([sys.executable, "-c", fails_once]).initialize()
    editor.send_prompt(PHRASE)
    until(lambda: PHRASE in foresay("history"))
    [message] = editor.said()
    assert "KeyError" in message and PHRASE not in message + editor.stderr()
