import json
import subprocess
import sys

import pytest

from foresay.personal import load_personal

PHRASE = "please feed the walrus before lunch"


def foresay(*arguments, typed="", status=0):
    command = [sys.executable, "-m", "foresay_server", *arguments]
    result = subprocess.run(command, input=typed, capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stderr
    return result.stderr if status else result.stdout


def ghost(before):
    return load_personal().predictor.suggest(before).text


@pytest.fixture
def notes(home):
    (home / "notes.txt").write_text(f"{PHRASE}\n\n" * 3 + "run the tests\n")
    return "notes.txt"


def test_learn_reports_and_history_lists(store, notes):
    assert "would take 4" in foresay("learn", notes, "--dry-run")
    assert foresay("learn", notes) == "file: took 4\n"
    assert json.loads(foresay("learn", notes, "--json"))["sources"] == {"file": {"known": 4}}
    store.count_accepted(2, 31)
    listing = foresay("history", "THE", "tests")
    assert "run the tests" in listing
    assert "walrus" not in listing
    assert f"1 of 4 entries in {store.path}" in listing
    assert "keys saved: 31" in listing
    assert foresay("history", "--path") == f"{store.path}\n"


def test_an_export_can_be_learned_again(store, home):
    before = [store.add(text, "chat") for text in ("one\n\ntwo 🚀", "three", "three")]
    (home / "backup.jsonl").write_text(foresay("history", "--json"))
    store.forget_all()
    foresay("learn", "backup.jsonl")
    after = store.entries()
    assert [entry.text for entry in after] == [entry.text for entry in before]
    assert after[0].time == pytest.approx(before[0].time, abs=1e-3)


def test_a_forgotten_phrase_is_gone_from_ghosts_and_disk_after_a_restart(notes, on_disk):
    foresay("learn", notes)
    assert ghost("please feed the wal").startswith("rus")
    assert "Erased 3 entries" in foresay("forget", typed="the walrus\n")
    assert "3 forgotten" in foresay("learn", notes)
    assert not ghost("please feed the wal").startswith("rus")
    assert b"walrus" not in on_disk()


def test_forgetting_silences_the_shipped_model_until_undone():
    before = "can you explain the differ"
    assert ghost(before).startswith("ence")
    assert json.loads(foresay("forget", "the", "difference", "--json")) == {"erased": 0}
    assert not ghost(before).startswith("ence")
    foresay("forget", "--undo", "the difference")
    assert ghost(before).startswith("ence")


def test_forget_all_asks_first(notes, stored):
    foresay("learn", notes)
    for answer in ("", "\n", "n\n"):
        assert "nothing was erased" in foresay("forget", "--all", typed=answer, status=1)
    assert len(stored()) == 4
    assert foresay("forget", "--all", typed="y\n") == "Erased 4 entries.\n"
    assert stored() == []


def test_suggestions_go_on_with_a_damaged_store(store, foresay_home):
    foresay_home.mkdir()
    store.path.write_text("not a database, " * 20)
    personal = load_personal()
    assert "damaged" in personal.problem
    assert personal.predictor.suggest("can you explain the differ").text.startswith("ence")
    assert "damaged" in foresay("history", status=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["learn"], "name the files"),
        (["learn", "gone.txt"], "gone.txt: no such file"),
        (["learn", "--from", "git", "notes.txt"], "not a folder"),
        (["history", "-n", "-1"], "from 1 up"),
        (["forget"], "at least 3"),
        (["forget", "--all", "walrus"], "either"),
        (["forget", "--undo", "walrus"], "not a forgotten phrase"),
    ],
)
def test_a_mistake_gets_a_message(notes, arguments, message):
    error = foresay(*arguments, status=1)
    assert message in error
    assert "Traceback" not in error
