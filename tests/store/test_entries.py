import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresay import ForesayError
from foresay.store import Entry, Forgotten, Store
from foresay.store.forgotten import Trace, fold
from foresay.store.screening import LONGEST_ENTRY, Outcome

PASSWORD = "-".join(["plum", "Otter", "77"])


def imported(*texts, path="notes.txt"):
    return [Entry(0, text, number, "file", path, number) for number, text in enumerate(texts, 1)]


def test_reading_creates_nothing(store, foresay_home):
    assert store.entries() == []
    assert store.totals() == (0, 0, 0)
    assert not store.changes(store.changes().mark).whole
    assert not foresay_home.exists()


def test_the_default_place_is_the_platforms_data_folder(home, monkeypatch):
    monkeypatch.delenv("FORESAY_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Store().path.is_relative_to(home)
    assert Store().path.parent.name == "foresay"


def test_an_entry_outlives_its_store_in_a_folder_of_any_name(tmp_path):
    folder = tmp_path / "my data #1?mode=ro %41 é"
    entry = Store(folder).add("rename it'); DROP TABLE entries; --\r\nplease \ud83d", "chat")
    assert entry.text == "rename it'); DROP TABLE entries; --\nplease \ufffd"
    assert Store(folder).entries() == [entry]


def test_only_the_owner_can_read_it(store):
    mask = os.umask(0)
    try:
        store.add("first", "chat")
    finally:
        os.umask(mask)
    assert store.path.parent.stat().st_mode & 0o777 == 0o700
    assert store.path.stat().st_mode & 0o777 == 0o600
    store.path.chmod(0o644)
    store.add("second", "chat")
    assert store.path.stat().st_mode & 0o777 == 0o600


def test_secrets_and_code_never_reach_the_disk(store, stored, on_disk):
    assert store.add(f"the password is {PASSWORD}", "chat") is None
    assert store.add("word " * LONGEST_ENTRY, "chat") is None
    store.add(f"deploy it\nthe password is {PASSWORD}\n```\nrm -r build\n```\nthen test", "chat")
    assert stored() == ["deploy it\n\nthen test"]
    assert b"Otter" not in on_disk()


def test_each_reader_hears_once_of_what_another_added(store):
    other = Store()
    store.add("first", "chat")
    start = other.changes()
    second = store.add("second", "chat")
    later = other.changes(start.mark)
    assert (start.whole, later.whole, later.entries) == (True, False, [second])
    assert other.changes(later.mark).entries == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda store: store.forget("first"), ["second"]),
        (lambda store: store.forget_all(), []),
        (lambda store: store.add("again", "commit", replaces=2), ["first", "again"]),
        (lambda store: store.add("", "commit", replaces=2), ["first"]),
        (lambda store: store.merge(imported("older")), ["older", "first", "second"]),
        (lambda store: store.path.unlink(), []),
        (lambda store: (store.path.unlink(), [store.add(x, "chat") for x in "abc"]), list("abc")),
    ],
)
def test_any_other_change_gives_readers_the_whole_history(store, change, expected):
    store.add("first", "chat")
    store.add("second", "chat")
    mark = store.changes().mark
    change(Store())
    changes = store.changes(mark)
    assert changes.whole
    assert [entry.text for entry in changes.entries] == expected


def test_search_is_literal_but_for_case_and_spacing(store):
    store.merge(imported("Straße  100%", "100 things", "in the STRASSE\n100% done"))
    assert [entry.line for entry in store.entries("strasse 100%")] == [1, 3]
    assert [entry.line for entry in store.entries("100", limit=2)] == [2, 3]


def test_merging_keeps_repeats_but_not_copies(store, stored):
    store.add("typed here", "chat")
    store.merge(imported("commit", "commit", "typed here"))
    tally = store.merge(imported("commit", "commit", "commit"))
    assert tally == {("file", Outcome.KNOWN): 2, ("file", Outcome.TAKEN): 1}
    assert sorted(stored()) == ["commit", "commit", "commit", "typed here"]


def test_counts_add_up_across_stores(store):
    store.count_accepted(2, 30)
    Store().count_accepted(1, 4)
    assert store.totals() == (0, 3, 34)


def test_a_forgotten_phrase_leaves_the_disk(store, stored, on_disk):
    generator = random.Random(0)
    texts = [
        "some filler " * generator.choice([1, 9, 900]) + generator.choice(["end", "Project Walrus"])
        for _ in range(300)
    ]
    store.merge(imported(*texts, path="/notes/project walrus/a.txt"))
    store.add(
        "draft for project\nwalrus", "commit", replaces=store.add("project walrus", "commit").id
    )
    kept = [text for text in texts if text.endswith("end")]
    assert store.forget("project  WALRUS") == len(texts) - len(kept) + 1
    assert stored() == kept
    assert b"walrus" not in on_disk().lower()


def test_a_forgotten_phrase_does_not_come_back_until_allowed(store, stored, on_disk):
    store.forget("walrus")
    store.forget_all()
    assert store.add("feed the Walruses", "chat") is None
    tally = store.merge(imported("a walrus", "a seal", path="walrus.txt"))
    assert tally["file", Outcome.FORGOTTEN] == 1
    assert b"walrus" not in on_disk().lower()
    assert not store.allow("seal")
    assert store.allow("Walrus")
    store.add("a walrus", "chat")
    assert stored() == ["a seal", "a walrus"]


def test_a_phrase_forgotten_during_an_import_stays_out(store, stored):
    def slow_source():
        yield from imported("a walrus", "a seal")
        Store().forget("walrus")

    store.merge(slow_source())
    assert stored() == ["a seal"]


def test_forgetting_all_erases_texts_and_counts(store, on_disk):
    store.add("feed the walrus", "chat")
    store.count_accepted(1, 9)
    assert store.forget_all() == 1
    assert store.totals() == (0, 0, 0)
    assert b"walrus" not in on_disk()


@pytest.mark.parametrize("text", ["", "  \n", "e "])
def test_a_phrase_that_would_erase_everything_is_refused(store, stored, text):
    store.add("keep me here", "chat")
    with pytest.raises(ForesayError, match="at least 3"):
        store.forget(text)
    assert stored() == ["keep me here"]


def test_a_phrase_longer_than_any_entry_is_refused(store):
    with pytest.raises(ForesayError, match="at most 20,000"):
        store.forget("a" * (LONGEST_ENTRY + 1))


@pytest.mark.parametrize(
    ("line", "ghost", "refused"),
    [
        ("the differ", "ence between ", True),
        ("The  Difference ", "between them", True),
        ("the ", "difference between", True),
        ("the differ", "ence ", False),
        ("the difference between", " them", False),
        ("a choice ", "between", False),
    ],
)
def test_a_ghost_is_refused_if_it_completes_the_phrase(store, line, ghost, refused):
    store.forget("difference between")
    assert store.changes().forgotten.veto(line, ghost) == refused


@given(st.lists(st.text("abé", min_size=1, max_size=4), max_size=4), st.text("abéA "))
def test_hashes_find_what_a_plain_search_finds(phrases, text):
    forgotten = Forgotten([Trace.of(fold(phrase), b"salt") for phrase in phrases], b"salt")
    assert forgotten.holds(text) == any(phrase in text.lower() for phrase in phrases)
