import os
import sys

import pytest

from foresay_server.lsp.client import encoded
from foresay_server.lsp.commit_message import SCISSORS

DIFFER = "can you explain the differ"
COMMIT = {"uri": "file:///p/.git/COMMIT_EDITMSG", "language": "gitcommit"}
FILLER = "Some earlier words stand on this line.\n"


@pytest.fixture(autouse=True)
def keen(shared_editor):
    """Most tests here are about where the cursor is, and should hold whatever the model."""
    shared_editor.configure(threshold=0.5)


@pytest.fixture
def ghost(shared_editor):
    return shared_editor.ghost


def test_ghosts(shared_editor, ghost):
    shared_editor.configure(threshold=None)
    assert ghost(DIFFER).startswith("ence")
    assert ghost("write a python fun").startswith("ction")


def test_an_item_has_a_range_and_counts_itself(shared_editor):
    tab = shared_editor.open(DIFFER)
    [item] = tab.items()
    tab.close()
    assert item["range"] == {"start": tab.position(), "end": tab.position()}
    assert item["command"]["command"] == "foresay.accepted"
    assert item["command"]["arguments"] == [{"uri": tab.uri, "text": item["insertText"]}]


@pytest.mark.parametrize(
    "text",
    [
        "how to convert a string to ",
        "write a python func▮tion",
        "- ",
        "1. ",
        "",
        f"{DIFFER}\n",
        f"{DIFFER}\n    ",
        f"```\n{DIFFER}",
        "see https://example.com/the/differ",
        "请解释一下这个函数",
        "اشرح لي الفرق بين",
        "Kannst du mir bitte erklären, wie die Funk",
        "请解释一下 zhe'ge'han'shu",
    ],
)
def test_quiet_is_an_empty_list(shared_editor, text):
    shared_editor.configure(threshold=None)
    tab = shared_editor.open(text)
    assert tab.items() == []
    tab.close()


def test_what_follows_is_not_repeated(ghost):
    assert ghost("(can you explain the differ▮ between them)") == "ence"


@pytest.mark.parametrize("text", ["write a ", "write a  ", "can you explain the difference  "])
def test_no_space_is_doubled(shared_editor, ghost, text):
    shared_editor.configure(threshold=0)
    assert not ghost(text).startswith(" ")


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("please refac", "tor"),
        ("Expl", "ain"),
        ("EXPL", "AIN"),
        ("in JavaS", "cript"),
        ("in javas", "cript"),
        ("it doesn'", "t "),
        ("it doesn’", "t "),
    ],
)
def test_the_rest_fits_what_was_typed(shared_editor, ghost, text, rest):
    shared_editor.configure(threshold=0.2)
    assert ghost(text).startswith(rest)


def test_every_encoding_gives_the_same_ghost_and_its_own_columns(start):
    ghosts = set()
    for encoding, column in [("utf-8", 42), ("utf-16", 37), ("utf-32", 35)]:
        editor = start({"completion": True, "threshold": 0.5}, encoding=encoding)
        assert editor.offers["positionEncoding"] == encoding
        tab = editor.open("▮ and so on")
        tab.type(f"🚀🚀 naïve {DIFFER}")
        [item] = tab.items()
        assert item["range"]["start"] == item["range"]["end"] == {"line": 0, "character": column}
        assert tab.menu()[0]["textEdit"]["range"]["start"]["character"] == column - len("differ")
        ghosts.add(item["insertText"])
    [only] = ghosts
    assert only.startswith("ence")


def test_line_ends_make_no_difference(ghost):
    ghosts = {ghost(f"Hello.{end}{DIFFER}▮{end}Bye.") for end in ("\n", "\r\n", "\r")}
    [only] = ghosts
    assert only.startswith("ence") and "\r" not in only


@pytest.mark.parametrize("odd", ["\u2028", "\f", "\x85", "\ud83d", "\0"])
def test_an_odd_character_on_an_earlier_line(shared_editor, odd):
    tab = shared_editor.open(f"one{odd}two\n▮\nthree")
    tab.type(DIFFER)
    assert tab.ghost().startswith("ence")
    tab.close()


def test_a_fence_far_above_is_followed_through_edits(shared_editor):
    tab = shared_editor.open(f"```\n{FILLER * 1000}{DIFFER}")
    assert tab.ghost() == ""
    tab.replace(0, 1, "")
    tab.cursor = len(tab.text)
    assert tab.ghost().startswith("ence")
    tab.close()


def test_prose_after_a_long_code_block(ghost):
    assert ghost(f"```\n{FILLER * 1000}```\n{DIFFER}").startswith("ence")


@pytest.mark.parametrize(
    "above", [FILLER * 50_000, "and so on. " * 200_000], ids=["50,000 lines", "a 2 MB line"]
)
def test_a_huge_document(shared_editor, above):
    tab = shared_editor.open(above + DIFFER[:-2])
    tab.type(DIFFER[-2:])
    assert tab.ghost().startswith("ence")
    tab.close()


def test_comments_and_the_diff_of_a_commit_message_are_quiet(ghost):
    assert ghost(f"{DIFFER}▮\n# Changes\n#{SCISSORS}\n", **COMMIT).startswith("ence")
    assert ghost(f"Fix it\n# {DIFFER}", **COMMIT) == ""
    assert ghost(f"Fix it\n#{SCISSORS}\n{FILLER * 500}{DIFFER}", **COMMIT) == ""
    assert ghost(f"# {DIFFER}").startswith("ence")


def test_comments_of_a_commit_message_are_not_context(ghost):
    lines = "{0}polish the quenzelator today\n" * 4 + "polish the quenz"
    assert ghost(lines.format(""), **COMMIT).startswith("elator")
    assert ghost(lines.format("# "), **COMMIT) == ""


def test_two_spellings_of_a_uri_are_one_file(shared_editor):
    tab = shared_editor.open("can you explain", uri="file:///c%3A/A%20B/x.md")
    tab.uri = "file:///C:/A%20B/x.md"
    tab.type(" the differ")
    assert tab.ghost().startswith("ence")
    tab.close()


def test_a_file_that_is_not_open_is_not_read(shared_editor, tmp_path):
    path = tmp_path / "note.md"
    path.write_text(DIFFER)
    tab = shared_editor.open(DIFFER, uri=path.as_uri())
    tab.close()
    assert tab.items() == []


def test_explain(shared_editor):
    tab = shared_editor.open(DIFFER)
    why = shared_editor.command("explain", **tab.id, position=tab.position())
    assert why["ghost"] == tab.ghost()
    assert why["phrase"].startswith("the difference")
    assert 0.5 < why["confidence"] <= 1
    assert why["guess"].startswith("ence") and "ence" in why["report"]
    tab.close()


def test_keys_are_answered_while_explain_searches(spawn, tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    waits_at_the_gate = (
        "from foresay.views import explaining; from foresay_server.cli import main\n"
        "search = explaining.places_in_history\n"
        "def held(*arguments):\n"
        f"    open({str(gate)!r}).read()\n"
        "    return search(*arguments)\n"
        "explaining.places_in_history = held\n"
        "main(['serve'])"
    )
    editor = spawn([sys.executable, "-c", waits_at_the_gate]).initialize()
    tab = editor.open(DIFFER)
    params = {"command": "foresay.explain", "arguments": [{**tab.id, "position": tab.position()}]}
    editor.write(encoded(id="why", method="workspace/executeCommand", params=params))
    with gate.open("w"):
        tab.type("e")
        assert tab.ghost().startswith("nce")
    assert editor.result("why")["ghost"].startswith("ence")
