import contextlib
import random
import sqlite3

import pytest

from foresay import Predictor
from foresay.personal import load_personal
from foresay.sources.archive import Archive
from foresay.sources.contexts import contexts_of
from foresay.sources.history import History
from foresay.sources.indexed import IndexedWriting
from foresay.sources.packing import PLACES_KEPT, pack, unpack
from foresay.store import Entry, Store, index

pytestmark = pytest.mark.usefixtures("early_archive")

WORDS = "the " * 6 + "The fix Fix test tests kumquat KUMQUAT café doesn’t , . ( \n"
OLD = "regenerate the narwhal fixtures"

# As it was before there was an index.
FIRST_SCHEMA = """
PRAGMA application_id = 1718837625; PRAGMA user_version = 1;
CREATE TABLE entries (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, time REAL NOT NULL,
    source TEXT NOT NULL, path TEXT NOT NULL, line INTEGER NOT NULL);
CREATE INDEX entries_by_time ON entries (time);
CREATE TABLE forgotten (
    digest BLOB PRIMARY KEY, length INTEGER NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE state (salt BLOB NOT NULL, revision INTEGER NOT NULL,
    accepted INTEGER NOT NULL, keys_saved INTEGER NOT NULL);
INSERT INTO state VALUES (randomblob(16), 5, 0, 0);
"""


def texts(number, seed=0):
    generator, words = random.Random(seed), WORDS.split(" ")
    return [f"w{n} " + " ".join(generator.choices(words, k=8)) + " now" for n in range(number)]


def fill(store, number=120):
    store.merge(Entry(0, text, n, "file") for n, text in enumerate([OLD] * 4 + texts(number)))


@contextlib.contextmanager
def other_program(store):
    with contextlib.closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        yield connection


def answers(predictor):
    typed = [OLD, "w0 the Fix kumquat, the", "w7 the the test", "w119 café doesn’t"]
    return [predictor.suggest(text[:end], "", 0) for text in typed for end in range(len(text))]


def answers_from(texts):
    predictor = Predictor.load()
    predictor.history = History(texts)
    return answers(predictor)


def recalls_the_oldest():
    return load_personal().predictor.suggest("regenerate the nar").text.startswith("whal")


def test_an_archive_cut_from_more_texts_reads_like_a_writing_of_its_own():
    every = texts(200)
    writing = IndexedWriting(every[30:170])
    archive = Archive(unpack(pack(every[:150], every[150:])), range(30, 170))
    start = len(archive.keys) - len(writing.keys)
    assert archive.keys[0 : len(archive.keys)] == writing.keys
    assert archive.spellings[0 : len(archive.keys)] == writing.spellings
    assert len(writing.places[" the"]) > PLACES_KEPT
    for key, places in writing.places.items():
        assert [at - start for at in archive.places[key]] == places[-PLACES_KEPT:]
    assert not any(key in archive.places for key in (" w29", " w170", " zebra", "\U0010ffff"))
    for at in writing.places[" café"]:  # it is rare enough for all its places to be searched
        keys = ["\x02", *writing.keys[at : at + 2]]
        contexts = contexts_of(keys, len(keys))
        found, expected = (each.followers(keys, contexts) for each in (archive, writing))
        assert (found[0], found[2:]) == (expected[0], expected[2:])


def test_more_spellings_than_two_bytes_can_number():
    words = [f"w{number}" for number in range(70_000)]
    archive = Archive(unpack(pack([" ".join(words)])), range(1))
    assert archive.spellings[1:70_001] == words


def test_answers_do_not_depend_on_when_the_index_was_made(store, stored, monkeypatch):
    monkeypatch.setattr(index, "MOST_LOADED", 120)
    fill(store, 114)
    reused = 0
    for step, text in enumerate(texts(14, seed=1)):
        store.add(text, "chat")
        reused += store.changes(limit=120).archive is not None
        personal = load_personal(limit=120, lazy=step % 2)
        assert answers(personal.predictor) == answers_from(stored()[-120:])
    assert 7 < reused < 13


def test_an_entry_from_a_clock_that_went_back_is_not_missed(store, stored, monkeypatch):
    fill(store)
    store.load()
    monkeypatch.setattr("time.time", lambda: 50.5)
    store.add("w7 the the test of time", "chat")
    assert answers(load_personal().predictor) == answers_from(stored())


@pytest.mark.parametrize("limit", [0, 1, 50, 123])
def test_only_the_newest_entries_are_loaded(store, limit):
    fill(store)
    kept = [entry.text for entry in store.entries(limit=limit)]
    assert answers(load_personal(limit=limit).predictor) == answers_from(kept)


def test_only_the_newest_characters_are_loaded(store, stored, monkeypatch):
    fill(store)
    kept = stored()[4:]
    monkeypatch.setattr(index, "MOST_LOADED_CHARACTERS", sum(map(len, kept)) + len(OLD) - 1)
    assert answers(load_personal().predictor) == answers_from(kept)


def test_a_store_from_before_the_index_opens_whole(store, foresay_home):
    foresay_home.mkdir()
    with other_program(store) as connection:
        connection.executescript(FIRST_SCHEMA)
        rows = [(text, n) for n, text in enumerate([OLD] * 4 + texts(20))]
        connection.executemany("INSERT INTO entries VALUES (NULL, ?, ?, 'chat', '', 0)", rows)
    assert recalls_the_oldest()
    assert store.changes().archive
    assert [(entry.text, entry.time) for entry in store.entries()] == rows


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE packed SET data = substr(data, 1, 900)",
        "UPDATE packed SET data = CAST(replace(data, 'narwhal', 'narwhel') AS BLOB)",
        "UPDATE packed SET data = x''",
        "UPDATE packed SET data = 7",
        "DROP TABLE packed",
    ],
)
def test_a_damaged_index_is_made_again(store, damage):
    fill(store)
    store.load()
    with other_program(store) as connection:
        connection.execute(damage)
    assert store.changes().archive is None
    assert recalls_the_oldest()
    assert store.changes().archive


def test_a_store_that_is_being_written_is_read_without_waiting_to_save_an_index(store):
    fill(store)
    with other_program(store) as connection:
        connection.execute("BEGIN IMMEDIATE")
        assert recalls_the_oldest()
    assert store.changes().archive is None


def erase_by_hand(store):
    with other_program(store) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("UPDATE entries SET text = 'gone' WHERE text = ?", (OLD,))


ERASURES = [
    lambda store: store.forget("narwhal"),
    lambda store: store.forget_all(),
    lambda store: [store.add("new", "commit", replaces=number) for number in (1, 2, 3, 4)],
]


@pytest.mark.parametrize("erase", [*ERASURES, erase_by_hand])
def test_erased_text_leaves_the_index(store, on_disk, erase):
    fill(store)
    assert recalls_the_oldest()
    assert b"\0 narwhal\0" in on_disk()
    erase(Store())
    assert b"narwhal" not in on_disk()
    assert not recalls_the_oldest()
    assert b"narwhal" not in on_disk()


@pytest.mark.parametrize("erase", [*ERASURES, lambda store: store.path.unlink()])
def test_an_index_made_before_an_erasure_is_neither_saved_nor_used(store, on_disk, erase):
    fill(store)
    made_index = store.make_index()
    erase(Store())
    store.save_index(made_index)
    assert b"narwhal" not in on_disk()
    archive = store.changes(made_index=made_index).archive
    assert archive is None or " narwhal" not in archive.places
