import gzip
import json
import math
import shutil
import subprocess

import pytest

from foresay import ForesayError
from foresay.importing import import_files, import_tools
from foresay.store import Store

from ..fuzzing import garbled, mutated, rounds
from .histories import FORMATS, START, git, json_lines, request, save, vscode_sessions

PROMPTS = ["run the tests", "and\nthen push", "/ask why", "[Image #1] naïve\n```\na\n\nb\n```\nso"]
WORDS = ["0001-01-01", "9999-12-31T23:59:59-23:59", "2023-11-14 22:13", 1e11, 1e14 - 1, "user"]
WORDS += [["requests"], ["requests", 0], ["requests", 1, "message", "text"], {"text": 1}, "\r"]
WORDS += ["\n```\n", "\n\n", "\x1b[1m", "\nKeyError: 1\n", "the password is:\n", "\u0301", "\x85"]
PIECES = [b"\n+", b"\n# ", b"\n---\n", b"\n```\n", b"\n~~~\n", b"\n    ", b"\n- ", b"\\", b"\xc3"]
PIECES += [b"\npassword:\n\n", b"[" * 2000, b"9" * 5000, b'"', b"\xed\xa0\x80", b"\xe2\x80\xa8"]


def vscode_patches(_home, prompts):
    requests = [request(text, number) for number, text in enumerate(prompts)]
    patches = [
        {"kind": 0, "v": {"requests": requests[:2]}},
        {"kind": 2, "k": ["requests"], "i": 1, "v": requests[2:]},
        {"kind": 1, "k": ["requests", 0], "v": requests[1] | {"confirmation": None}},
        {"kind": 1, "k": ["requests", 1, "message"], "v": {"text": "two"}},
        {"kind": 1, "k": ["requests", 2, "message", "text"], "v": "three"},
    ]
    return vscode_sessions() / "c.jsonl", json_lines(patches)


def damaged(name, content, chance):
    if name.endswith(".json"):
        content = json.dumps(mutated(json.loads(content), chance, WORDS))
    elif name.endswith(".jsonl"):
        records = mutated([*map(json.loads, content.splitlines())], chance, WORDS)
        content = json_lines(records if isinstance(records, list) else [records])
    elif isinstance(lines := mutated(content.split("\n"), chance, WORDS), list):
        content = "\n".join(map(str, lines))
    data = content.encode(errors="replace")
    return garbled(data, chance, PIECES) if chance.random() < 0.5 else data


def imported(run, folder):
    """The texts that `run` leaves in a new store, which are sound and are not taken twice."""
    shutil.rmtree(folder, ignore_errors=True)
    store = Store(folder)
    first, again = run(store), run(store)
    assert (again.taken, again.skipped) == (0, first.taken + first.skipped)
    entries = store.entries()
    assert len(entries) == first.taken
    for entry in entries:
        assert entry.text == entry.text.strip() != ""
        assert not {"\0", "\r", "\x1b"} & set(entry.text)
        assert 0 < entry.time < math.inf
    return [entry.text for entry in entries]


@pytest.mark.parametrize(("tool", "history"), [*FORMATS, ("vscode", vscode_patches)])
def test_a_damaged_history_never_stops_an_import(home, foresay_home, tool, history):
    path, content = history(home, PROMPTS)
    # Where each record stands alone, one that comes after the damage must survive it.
    last = history(home, ["survives"])[1] if tool in ("claude-code", "codex", "aider") else ""
    taken = 0
    for chance in rounds(40):
        save(path, damaged(path.name, content, chance) + f"\n{last}".encode())
        texts = imported(lambda store: import_tools(store, [tool]), foresay_home)
        assert not last or "survives" in texts
        taken += len(texts)
    assert taken


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.jsonl"])
def test_a_damaged_file_is_imported_or_named(home, foresay_home, name):
    content = "---\ntitle: a\n---\n" + "\n\n".join([*PROMPTS, "- item", "    code", "API\n~~~"])
    if name.endswith(".jsonl"):
        content = json_lines({"text": text, "time": START} for text in PROMPTS)
    taken = 0
    for chance in rounds(40):
        path, data = home / name, damaged(name, content, chance)
        if chance.random() < 0.2:
            path, data = home / f"{name}.gz", gzip.compress(data, mtime=0)
            data = chance.choice([data, garbled(data, chance)])
        save(path, data)
        try:
            taken += len(
                imported(lambda store, path=path: import_files(store, [path]), foresay_home)
            )
        except ForesayError as error:
            assert str(path) in str(error)
    assert taken


def test_damaged_commits_never_stop_an_import(home, foresay_home):
    """git itself writes these only when told to take an object literally."""
    git("init", "-q", "--initial-branch=main")
    git("config", "user.email", "me@example.test")
    write = ["git", "hash-object", "-w", "--literally", "--stdin", "-t"]
    tree = subprocess.check_output([*write, "tree"], input=b"")
    person = f"Writer <me@example.test> {START} +0000"
    body = f"author {person}\ncommitter {person}\nencoding latin1\n\n" + "\n\n".join(PROMPTS)
    taken = 0
    for chance in rounds(15):
        commit = b"tree " + tree + damaged("commit", body, chance)
        save(
            home / ".git/refs/heads/main", subprocess.check_output([*write, "commit"], input=commit)
        )
        taken += len(imported(lambda store: import_tools(store, ["git"], [home]), foresay_home))
    assert taken
