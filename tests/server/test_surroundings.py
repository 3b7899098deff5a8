"""Other open documents and the project's words."""

import pytest

NOTES, START, REST = "Polish the quenzelator today.\n" * 5, "Polish the quenz", "elator"


@pytest.mark.parametrize("padding", [0, 1000], ids=["short", "long"])
def test_open_prose_helps_until_it_is_closed_and_is_not_stored(editor, until, padding):
    box = editor.box(START)
    assert box.ghost() == ""
    notes = editor.open(NOTES + "Some more words.\n" * padding, "file:///p/notes.md")
    assert until(box.ghost).startswith(REST)
    notes.close()
    until(lambda: box.ghost() == "")
    assert editor.stored() == []


def test_edits_to_another_document_are_followed(editor):
    box, notes = editor.box(START), editor.open()
    assert box.ghost() == ""
    notes.paste(NOTES)
    assert box.ghost().startswith(REST)


def test_text_far_above_the_cursor_helps(editor, until):
    notes = editor.open(NOTES + "Some more words.\n" * 600 + START)
    assert until(notes.ghost).startswith(REST)


def test_what_is_deleted_from_a_document_is_not_offered_there(editor):
    notes = editor.open(NOTES)
    assert editor.box(START).ghost().startswith(REST)
    notes.replace(0, len(NOTES), START)
    assert notes.ghost() == ""


def test_source_and_secret_files_lend_nothing(editor):
    editor.open(NOTES, "file:///p/main.py", "python")
    secrets = editor.open(NOTES + START, "file:///p/.env", "plaintext")
    assert editor.box(START).ghost() == secrets.ghost() == ""


def test_a_folder_that_cannot_be_looked_at_is_passed_over(start):
    editor = start(rootUri=f"file:///{'long' * 100}")
    assert editor.ghost("write a python fun").startswith("ction")


def test_indexing_runs_none_of_the_projects_code(start, tmp_path, monkeypatch, until):
    (tmp_path / "json.py").write_text("def parse_quenzelator():\n    pass\nraise SystemExit(1)\n")
    monkeypatch.chdir(tmp_path)
    editor = start({"threshold": 0.3}, rootUri=tmp_path.as_uri())
    box = editor.box("fix the bug in parse_quenz")
    assert until(lambda: editor.said() or box.ghost().startswith("elator")) is True


def test_project_words_follow_the_folders_and_the_setting(start, tmp_path, until):
    folders = []
    for name in ("parse_quenzelator", "render_brindlewick"):
        (folder := tmp_path / f"my {name}").mkdir()
        (folder / "code.py").write_text(f"def {name}():\n    return {name}\n")
        folders.append({"uri": folder.as_uri(), "name": name})
    editor = start({"threshold": 0.3}, rootUri=folders[0]["uri"], workspaceFolders=folders[:1])
    first, second = editor.box("fix the bug in parse_quenz"), editor.box("fix render_brind")
    until(lambda: first.ghost().startswith("elator"))

    event = {"added": folders[1:], "removed": folders[:1]}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    until(lambda: second.ghost().startswith("lewick"))
    assert not first.ghost().startswith("elator")

    editor.configure(project=False)
    assert not second.ghost().startswith("lewick")
