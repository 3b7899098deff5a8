import contextlib
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from foresay.store import Entry, NotScrubbed, Store, StoreError
from foresay.store.database import VERSION

NOBODY = 65534

# Prints each prompt's name once it is stored. Imports and erasures come in between.
RESTLESS_WRITER = """
import itertools, os, sys
from foresay.store import Entry, Store
store, name = Store(), sys.argv[1]
print(flush=True)
for step in itertools.count():
    store.add(f"kept {name} {step}", "chat")
    os.write(1, f"kept {name} {step}\\n".encode())
    store.merge(Entry(0, f"batch {name} {step} " + "filler " * 200, 1, "file") for _ in range(10))
    store.forget("batch")
    store.allow("batch")
"""
STEADY_WRITER = """
import sys
from foresay.store import Store
sys.stdin.read()
for step in range(25):
    Store().add(f"{sys.argv[1]} {step}", "chat")
    Store().count_accepted(1, 2)
"""
WRITES = [
    lambda store: store.add("one more " * 2000, "chat"),
    lambda store: store.merge([Entry(0, "imported " * 2000, 1, "file")]),
    lambda store: store.forget("prompt"),
    lambda store: store.forget_all(),
    lambda store: store.count_accepted(1, 1),
]


def fill(store):
    store.merge(Entry(0, f"prompt number {n} " * 10, n, "file") for n in range(200))


def run_sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def assert_writes_are_refused(store, message):
    before = store.path.read_bytes()
    for write in WRITES:
        with pytest.raises(StoreError, match=message) as refusal:
            write(store)
        assert str(store.path) in str(refusal.value)
    assert store.path.read_bytes() == before
    assert list(store.path.parent.iterdir()) == [store.path]


def test_a_writer_killed_at_100_random_moments_loses_and_corrupts_nothing(store, stored):
    generator, confirmed = random.Random(0), set()
    for name in range(100):
        command = [sys.executable, "-c", RESTLESS_WRITER, str(name)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            assert writer.stdout.readline() == "\n"
            if name % 2:  # so that a slow disk, too, is caught at every stage
                confirmed.add(writer.stdout.readline().strip())
            time.sleep(generator.uniform(0, 0.03))
            writer.kill()
            confirmed.update(writer.stdout.read().splitlines())
        texts = stored()
        assert confirmed <= set(texts)
        assert sum(text.startswith("batch") for text in texts) % 10 == 0
        if store.path.exists():
            assert run_sql(store.path, "PRAGMA integrity_check") == [("ok",)]
    assert len(confirmed) >= 50


def test_processes_that_start_at_once_on_no_store_all_keep_their_prompts(store, stored):
    writers = [
        subprocess.Popen([sys.executable, "-c", STEADY_WRITER, name], stdin=subprocess.PIPE)
        for name in "abcd"
    ]
    for writer in writers:
        writer.stdin.close()
    heard, mark, running = [], None, True
    while running:
        running = any(writer.poll() is None for writer in writers)
        mark, whole, entries, *_ = store.changes(mark)
        heard = ([] if whole else heard) + [entry.text for entry in entries]
        time.sleep(0.01)
    assert [writer.returncode for writer in writers] == [0] * 4
    assert (
        sorted(heard) == sorted(stored()) == sorted(f"{x} {n}" for x in "abcd" for n in range(25))
    )
    assert store.totals() == (100, 100, 200)


def test_threads_may_share_a_store(store, stored):
    texts = [f"prompt {number}" for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: (store.add(text, "chat"), store.changes()), texts))
    assert sorted(stored()) == sorted(texts)


@contextlib.contextmanager
def files_limited_to(size):
    """Writes past `size` fail, as they do on a full disk. Only this process is affected."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_leaves_the_store_as_it_was(store, stored):
    fill(store)
    with files_limited_to(0):
        assert_writes_are_refused(store, "disk is full")
        assert len(stored()) == 200
    assert store.add("there is room again", "chat")


def test_a_disk_that_fills_in_mid_write_leaves_the_store_as_it_was(store, on_disk):
    fill(store)
    before = on_disk()
    with files_limited_to(len(before) + 4096), pytest.raises(StoreError, match="disk is full"):
        store.add("one more " * 2000, "chat")
    assert on_disk() == before


def test_a_forget_with_no_room_to_rebuild_the_file_says_that_it_erased(store, stored, on_disk):
    store.merge([Entry(0, "feed the walrus", 0, "file")])
    store.merge(Entry(0, f"prompt {n} " * 500, n, "file") for n in range(100))
    with files_limited_to(100_000), pytest.raises(NotScrubbed, match=r"is erased.*disk is full"):
        store.forget("walrus")
    assert len(stored()) == 100
    assert b"walrus" not in on_disk()
    assert store.forget("walrus") == 0


def test_a_forget_ends_a_write_ahead_log_that_another_program_turned_on(store, on_disk):
    store.add("first", "chat")
    with contextlib.closing(sqlite3.connect(store.path)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("SELECT * FROM entries").fetchall()
        store.add("feed the walrus", "chat")
        with pytest.raises(NotScrubbed, match="Close that program"):
            store.forget("walrus")
    store.forget("walrus")
    assert run_sql(store.path, "PRAGMA journal_mode") == [("delete",)]
    assert b"walrus" not in on_disk()


@pytest.fixture
def unprivileged_folder():
    """Permissions do not bind root, so root becomes another user for the test."""
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, user or NOBODY, -1)
        os.seteuid(user or NOBODY)
        try:
            yield Path(folder)
        finally:
            os.seteuid(user)


def test_a_read_only_folder_can_still_be_read(unprivileged_folder):
    store = Store(unprivileged_folder)
    fill(store)
    unprivileged_folder.chmod(0o500)
    assert_writes_are_refused(store, "read-only")
    assert len(store.changes().entries) == 200
    with pytest.raises(StoreError, match="Permission denied"):
        Store(unprivileged_folder / "new").add("a prompt", "chat")


def test_a_file_in_place_of_the_folder_is_named(store, foresay_home):
    foresay_home.write_text("mine")
    with pytest.raises(StoreError, match="FORESAY_HOME"):
        store.add("a prompt", "chat")
    assert foresay_home.read_text() == "mine"


def test_a_newer_store_is_left_alone(store):
    fill(store)
    run_sql(store.path, f"PRAGMA user_version = {VERSION + 1}")
    with pytest.raises(StoreError, match="Upgrade"):
        store.changes()
    assert_writes_are_refused(store, "newer")


def test_another_programs_database_is_left_alone(store, foresay_home):
    foresay_home.mkdir()
    run_sql(store.path, "CREATE TABLE recipes (name)")
    assert_writes_are_refused(store, "damaged")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"this is not a database" * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:40960] + bytes(4096) + data[45056:],
    ],
)
def test_a_damaged_store_is_left_alone(store, damage):
    fill(store)
    store.path.write_bytes(damage(store.path.read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        store.changes()
    assert_writes_are_refused(Store(), "damaged")
