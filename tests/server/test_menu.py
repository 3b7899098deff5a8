"""Plain completion, for editors without ghost text."""

import pytest

DIFFER = "can you explain the differ"


def applied(tab, item):
    span = item["textEdit"]["range"]
    assert span["end"] == tab.position()
    return tab.text[: span["start"]["character"]] + item["textEdit"]["newText"]


def test_the_phrase_comes_first_and_then_words(shared_editor):
    tab = shared_editor.open(DIFFER)
    items = tab.menu()
    assert applied(tab, items[0]) == (DIFFER + tab.ghost()).rstrip()
    assert "different" in [item["label"] for item in items]
    assert items == sorted(items, key=lambda item: item["sortText"])
    assert len({item["label"] for item in items}) == len(items)
    for item in items:
        assert item["filterText"].startswith("differ")
        assert applied(tab, item) == "can you explain the " + item["label"]
    assert tab.ask("textDocument/completion")["isIncomplete"]
    tab.close()


def test_a_correction_survives_the_editors_filter(shared_editor):
    tab = shared_editor.open("write a python funv")
    [item] = [item for item in tab.menu() if item["label"] == "function"]
    assert item["filterText"] == "funv"
    assert applied(tab, item) == "write a python function"
    tab.close()


def test_a_space_opens_no_menu_of_mere_guesses(shared_editor):
    tab = shared_editor.open("how to convert a string to ")
    assert tab.menu(context={"triggerKind": 2, "triggerCharacter": " "}) == []
    assert tab.menu(context={"triggerKind": 1})
    tab.close()


@pytest.mark.parametrize("text", [f"```\n{DIFFER}", "a func▮tion", "https://example.com/differ"])
def test_no_menu_where_a_ghost_must_be_quiet(shared_editor, text):
    tab = shared_editor.open(text)
    assert tab.menu() == []
    tab.close()


def test_on_by_default_only_without_inline_completion(start):
    assert "completionProvider" not in start().offers
    plain = start(capabilities={})
    assert "completionProvider" in plain.offers
    assert plain.open(DIFFER).menu()
    plain.configure(completion=False)
    assert plain.open(DIFFER).menu() == []


def test_turned_on_while_running(start):
    abilities = {"inlineCompletion": {}, "completion": {"dynamicRegistration": True}}
    editor = start(capabilities={"textDocument": abilities})
    editor.configure(completion=True)
    assert editor.open(DIFFER).menu()
    [request] = editor.unasked
    assert request["params"]["registrations"][0]["method"] == "textDocument/completion"
