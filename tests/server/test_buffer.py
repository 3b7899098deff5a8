import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foresay.text.fences import open_fence
from foresay_server.lsp.buffer import Buffer
from foresay_server.lsp.edits import narrowed

PIECES = [
    "a",
    "bc ",
    "é",
    "字",
    "🚀",
    "\ud83d",
    "\ude80",
    "\n",
    "\r",
    "\r\n",
    "\f",
    "\u2028",
    "\x85",
]
texts = st.lists(st.sampled_from([*PIECES, "\n```\n", "~~~"]), max_size=25).map("".join)
encodings = st.sampled_from(["utf-8", "utf-16", "utf-32"])


def offsets(text):
    """Every offset that a position can name: none lies between a CR and its LF."""
    return [at for at in range(len(text) + 1) if not (at and text.startswith("\r\n", at - 1))]


@settings(max_examples=200)
@given(texts, encodings, st.integers(2, 9), st.data())
def test_edits_leave_the_buffer_equal_to_a_string(position_of, text, encoding, chunk_size, data):
    buffer = Buffer(text, encoding, chunk_size)
    for inserted in data.draw(st.lists(texts | st.sampled_from(["", *PIECES]), max_size=8)):
        start, end = sorted(data.draw(st.sampled_from(offsets(text))) for _ in range(2))
        found = [buffer.offset(*position_of(text[:at], encoding).values()) for at in (start, end)]
        assert found == [start, end]
        edit = narrowed(start, buffer.slice(start, end), inserted)
        buffer.replace(edit.start, edit.start + len(edit.removed), edit.inserted)
        text = text[:start] + inserted + text[end:]

        cursor = data.draw(st.sampled_from(offsets(text)))
        carry, window = buffer.window(cursor, 3)
        assert text[:cursor].endswith(window) and len(window) >= min(3, cursor)
        seen, whole = (re.sub("\r\n?", "\n", t) for t in (carry.as_text() + window, text[:cursor]))
        assert open_fence(seen) == open_fence(whole)
    assert buffer.slice(0, len(buffer)) == text
    for at in offsets(text):
        assert buffer.offset(*position_of(text[:at], encoding).values()) == at


@given(texts, encodings, st.integers(2, 9))
def test_a_position_past_an_end_is_that_end(text, encoding, chunk_size):
    buffer = Buffer(text, encoding, chunk_size)
    ends = [match.start() for match in re.finditer(r"\r\n|\r|\n|\Z", text)]
    assert [buffer.offset(line, 10_000) for line in range(len(ends))] == ends
    assert buffer.offset(len(ends), 0) == buffer.offset(2**31 - 1, 3) == len(text)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 3), ("utf-16", 2)])
def test_a_column_inside_a_character_moves_back(encoding, column):
    assert Buffer("a🚀b", encoding).offset(0, column) == 1


def test_the_window_starts_at_the_same_place_from_key_to_key():
    buffer, starts = Buffer("some words\n" * 5000, "utf-16"), set()
    for _ in range(500):
        buffer.replace(len(buffer), len(buffer), "x")
        starts.add(len(buffer) - len(buffer.window(len(buffer), 4000)[1]))
    assert len(starts) <= 2
