import pytest

from foresay import ForesayError
from foresay.importing import import_files, import_tools
from foresay.text import limits

from .histories import (
    FORMATS,
    START,
    aider,
    claude_code,
    codex,
    commit,
    gemini,
    git,
    json_lines,
    request,
    save,
    vscode_document,
    vscode_sessions,
)

PASSWORD = "-".join(["plum", "Otter", "77"])
PROMPTS = ["run the tests", "run the tests", f"now deploy\nthe password is {PASSWORD}"]
EXPECTED = ["run the tests", "run the tests", "now deploy"]


@pytest.mark.parametrize(("tool", "history"), FORMATS)
@pytest.mark.parametrize("on_windows", [False, True])
def test_prompts_are_imported_once(store, stored, on_disk, home, tool, history, on_windows):
    path, content = history(home, PROMPTS)
    save(path, "\ufeff" + content.replace("\n", "\r\n") if on_windows else content)
    assert import_tools(store, [tool], dry_run=True).taken == 3
    assert not store.path.parent.exists()

    assert import_tools(store, [tool]).taken == 3
    assert stored() == EXPECTED
    for entry in store.entries():
        assert (entry.source, entry.path) == (tool, str(path.resolve()))
        assert entry.time == pytest.approx(START, abs=86_400)  # aider's is local time
    before = on_disk()
    assert b"Otter" not in before

    again = import_tools(store, ["all"], [home])
    assert (again.taken, again.skipped) == (0, 3)
    assert on_disk() == before

    save(*history(home, [*PROMPTS, "run the tests", "and push"]))
    store.forget("deploy")
    assert import_tools(store, [tool]).taken == 2
    assert stored() == ["run the tests"] * 3 + ["and push"]


def test_broken_records_are_passed_over_and_reported(store, stored, home):
    path, content = codex(home, ["first"])
    save(path, b'{"ts": 1, "te\n\0\0\xff\n[]\n{"ts": 2}\n' + content.encode())
    save(gemini(home, [])[0], '[{"type": "us')
    report = import_tools(store, ["all"])
    assert stored() == ["first"]
    assert store.entries()[0].origin == f"{path.resolve()}:5"
    assert "codex: took 1, skipped 4 (4 broken)" in str(report)
    assert "history.jsonl:2: not UTF-8" in str(report)
    assert "logs.json: not JSON" in str(report)
    assert "aider: nothing found" in str(report)


def test_pastes_and_commands_are_not_the_users_writing(store, stored, home):
    trace = 'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    g()\nKeyError: 1'
    prompts = ["/clear ", "!ls -l", "[Pasted text #1 +40 lines]", "[Image #2] match this"]
    prompts += [f"why?\n{trace}\n2024-01-31 12:00:01 worker died\n    at run (a.js:3:9)\nfix it"]
    save(*claude_code(home, prompts))
    save(*aider(home, ["/add a.py", "/ask what is this?"]))
    import_tools(store, ["claude-code", "aider"])
    assert sorted(stored()) == ["match this", "what is this?", "why?\n\nfix it"]


def test_tools_are_found_where_their_variables_point(store, stored, home, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(home / "elsewhere"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~no-such-user")
    save(home / "elsewhere/history.jsonl", codex(home, ["moved"])[1])
    save(*aider(home / "shop", ["in the project"]))
    import_tools(store, ["all"], [home / "shop/src"])
    assert sorted(stored()) == ["in the project", "moved"]


def test_a_vscode_log_is_replayed(store, stored, home):
    save(*vscode_document(home, ["left behind by the conversion"]))
    patches = [
        {"kind": 0, "v": {"requests": [request("one"), request("withdrawn")]}},
        {"kind": 1, "k": ["inputState", "inputText"], "v": "never sent"},
        {"kind": 2, "k": ["requests"], "i": 1, "v": [request("tow", 1)]},
        {"kind": 1, "k": ["requests", 1, "message"], "v": {"text": "two"}},
        {"kind": 2, "k": ["requests", 1, "response"], "v": [{"value": "a reply"}]},
        {"kind": 2, "k": ["requests"], "v": [request("Continue", 2) | {"confirmation": "Yes"}]},
    ]
    save(vscode_sessions() / "a.jsonl", json_lines(patches))
    import_tools(store, ["vscode"])
    assert stored() == ["one", "two"]


def test_only_the_users_own_commit_messages_are_imported(store, stored, home):
    git("init", "-q")
    assert "user.email" in str(import_tools(store, ["git"], [home]))
    git("config", "user.email", "Me+git@example.test")
    assert "nothing found" in str(import_tools(store, ["git"], [home]))
    commit("Add the café\n\nIt was missing.\n\nSigned-off-by: Writer <me@example.test>")
    commit("Somebody else's", email="not-me+git@example.test")
    commit('Revert "Add the café"')
    commit("Polish\n\nCo-authored-by: aider (a model) <aider@example.test>")
    commit("Fix the menu")
    (home / "src").mkdir()
    import_tools(store, ["git"], [home, home / "src"])
    assert stored() == ["Add the café\n\nIt was missing.", "Fix the menu"]
    assert import_tools(store, ["git"], [home]).taken == 0


def test_an_unknown_tool_is_refused_with_the_choices(store):
    with pytest.raises(ForesayError, match="choose claude-code"):
        import_tools(store, ["emacs"])


def test_files_keep_their_place_and_lose_their_secrets(store, home):
    path = save(home / "a.md", f"first\n\nthe password is:\n\n{PASSWORD}\n\n```\ncode\n```\nlast\n")
    report = import_files(store, [path, "a.md"])
    found = [(entry.text, entry.origin) for entry in store.entries()]
    assert found == [
        ("first", f"{path}:1"),
        ("the password is:", f"{path}:3"),
        ("last", f"{path}:10"),
    ]
    assert (report.taken, report.skipped) == (3, 0)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("run\n```py\na = 1\n\nb = 2\n\nc = 3\n```\nwhy?\n\nlast", ["run", "why?", "last"]),
        ("~~~\n\na = 1\n\n~~~\n\nwhy?\n\n```\n\nb = 2\n```", ["why?"]),
        ("````\n```\n\na = 1\n```\n\nb = 2\n````\n\nwhy?", ["why?"]),
        ("never closed\n```\na = 1\n\nwhy?\n\nlast", ["never closed", "why?", "last"]),
        ("API\n~~~\n\nwhy?\n\nFAQ\n~~~\n\nlast", ["API", "why?", "FAQ", "last"]),
    ],
)
def test_a_code_block_in_plain_text_is_left_out_whole(store, stored, home, content, expected):
    import_files(store, [save(home / "a.txt", content)])
    assert stored() == expected


def test_an_open_fence_does_not_reach_into_the_next_file_or_record(store, stored, home):
    save(home / "notes/a.jsonl", json_lines({"text": t} for t in ["one\n```", "two", "```"]))
    save(home / "notes/b.txt", "three\n```")
    save(home / "notes/c.txt", "four\n\n```")
    import_files(store, [home / "notes"])
    assert sorted(stored()) == ["four", "one", "three", "two"]


def test_a_wrong_field_is_an_error_and_nothing_is_stored(store, stored, home):
    paths = [save(home / "a.txt", "fine"), save(home / "b.jsonl", '{"prompt": "hello"}')]
    with pytest.raises(ForesayError, match=r"no field 'text'.*'prompt'"):
        import_files(store, paths)
    assert stored() == []
    assert import_files(store, paths, "prompt").taken == 2


def test_an_import_past_the_limit_is_refused_whole(store, stored, home, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TEXTS", 2)
    save(*codex(home, PROMPTS))
    with pytest.raises(ForesayError, match="at most 2 texts"):
        import_tools(store, ["codex"])
    assert stored() == []


def test_a_password_in_a_code_block_below_its_label_is_left_out(store, stored, tmp_path):
    (tmp_path / "notes.txt").write_text("the password is:\n\n```\nmarmalade\n```\n\nthen log in\n")
    import_files(store, [tmp_path / "notes.txt"])
    assert stored() == ["the password is:", "then log in"]
