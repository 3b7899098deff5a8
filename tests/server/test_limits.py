"""Past each stated limit the server says so and carries on, in bounded memory."""

import pytest

from foresay_server.lsp.client import SERVER, ResponseError
from foresay_server.lsp.document import DOCUMENT_LIMIT
from foresay_server.lsp.frames import MESSAGE_LIMIT
from foresay_server.lsp.open_documents import MOST_CHARACTERS, MOST_DOCUMENTS

DIFFER = "can you explain the differ"
LONGEST = f"\n{DIFFER}".rjust(DOCUMENT_LIMIT)
MEMORY, SECONDS = 500 * 2**20, 60


@pytest.fixture
def editor(spawn):
    caps = f'ulimit -d {MEMORY // 1024} && ulimit -t {SECONDS} && exec "$@"'
    return spawn(["sh", "-c", caps, "sh", *SERVER]).initialize()


def test_a_message_is_refused_at_its_header_and_never_held(editor):
    pieces = MEMORY // MESSAGE_LIMIT + 1
    editor.write(b"Content-Length: %d\r\n\r\n" % (pieces * MESSAGE_LIMIT))
    with pytest.raises(ResponseError, match="over 64 MiB"):
        editor.result(None)
    for _ in range(pieces):
        editor.write(bytes(MESSAGE_LIMIT))
    assert editor.ghost(DIFFER).startswith("ence")


def test_a_document_that_is_too_long_or_grows_so(editor):
    tab = editor.open(LONGEST)
    assert tab.ghost().startswith("ence")
    tab.replace(0, 0, " ")
    tab.cursor = len(tab.text)
    assert tab.ghost() == editor.ghost(f" {LONGEST}") == ""
    [warning] = editor.said()
    assert "over 20,000,000 characters" in warning
    assert editor.ghost(DIFFER).startswith("ence")


@pytest.mark.parametrize(
    ("text", "count"),
    [(DIFFER, MOST_DOCUMENTS), (LONGEST, MOST_CHARACTERS // DOCUMENT_LIMIT)],
    ids=["documents", "characters"],
)
def test_too_much_is_open(editor, text, count):
    tabs = [editor.open(text, language="python") for _ in range(count)]
    assert editor.said() == []
    assert editor.ghost(DIFFER) == ""
    assert "close some" in editor.said()[0]
    tabs[0].close()
    assert editor.ghost(DIFFER).startswith("ence")
