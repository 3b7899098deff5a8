import gzip
import json
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foresay import ForesayError
from foresay.text import lines
from foresay.text.reading import read_texts, total_bytes

PROSE = "fix the naïve parser\nand its tests\n\n修复 the build\n"
RECORDS = "".join(
    json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in PROSE.strip().split("\n\n")
)


def texts(path, **options):
    return [text.text for text in read_texts(path, **options)]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", PROSE), ("A b é.MD", PROSE), ("a.jsonl", RECORDS)]
)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: f"\n\n{text}\n\n",
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("the ", "the\xa0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, content, save):
    expected = ["fix the naïve parser\nand its tests", "修复 the build"]
    saved = save(content).encode()
    assert texts(write(tmp_path / name, saved)) == expected
    assert texts(write(tmp_path / f"{name}.gz", gzip.compress(saved))) == expected


def test_markdown_gives_its_prose_with_the_right_lines(tmp_path):
    page = ["---", "title: x", "---", "one", "```", "a", "", "b", "```", "two", "", "    code"]
    page += ["", "- item", "", "    more of the item"]
    found = read_texts(write(tmp_path / "a.md", "\n".join(page)))
    assert [(text.line, text.text.strip()) for text in found] == [
        (4, "one"),
        (10, "two"),
        (14, "- item"),
        (16, "more of the item"),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_value_in_the_paragraph_below_its_label_is_left_out(tmp_path, name):
    path = write(tmp_path / name, "the password is:\n\nmarmalade\nthen log in\n")
    found = [(text.line, text.text) for text in read_texts(path)]
    assert found == [(1, "the password is:"), (4, "then log in")]


def test_joined_files_may_each_bring_a_byte_order_mark(tmp_path):
    assert len(texts(write(tmp_path / "a.jsonl", ("\ufeff" + RECORDS) * 2))) == 4


def test_lines_are_whole_and_counted_across_blocks(tmp_path):
    content = "é\r\n" * 70_001 + "a\r\n" * 70_000
    assert list(lines.read_lines(write(tmp_path / "a.txt", content))) == content.split()


def test_a_rule_at_the_top_is_not_front_matter(tmp_path):
    assert "prose" in texts(write(tmp_path / "a.md", "---\n\nprose\n\n---\n"))


def test_records_keep_their_fields_and_lines(tmp_path):
    content = '{"q": "a\\r\\nb\u2028c \\ud83d", "person": 7}\n\n{"q": null}\n{"q": "d"}'
    first, last = read_texts(write(tmp_path / "a.jsonl", content), "q")
    assert (first.text, first.record["person"]) == ("a\nb\u2028c \ufffd", 7)
    assert (last.text, last.line) == ("d", 4)


def test_a_long_list_is_cut_at_line_ends(tmp_path):
    content = "\n".join(f"prompt number {number}" for number in range(3000))
    parts = list(read_texts(write(tmp_path / "a.txt", content)))
    assert len(parts) > 1
    assert "\n".join(part.text for part in parts) == content
    assert all(part.text.startswith(f"prompt number {part.line - 1}\n") for part in parts)


def test_a_folder_gives_its_prose_in_order(tmp_path):
    for name in [
        "b.txt",
        "a.md",
        "NOTES",
        "sub/c.txt",
        ".git/d.txt",
        "._a.md",
        "secrets.txt",
        "e.py",
    ]:
        write(tmp_path / name, name)
    write(tmp_path / "program", b"\x7fELF\0\0")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling.txt").symlink_to(tmp_path / "gone")
    assert texts(tmp_path) == ["NOTES", "a.md", "b.txt", "sub/c.txt"]


def test_progress_adds_up_to_the_size_on_disk(tmp_path):
    write(tmp_path / "a.txt", "some words\n" * 50_000)
    write(tmp_path / "b.jsonl.gz", gzip.compress(RECORDS.encode()))
    steps = []
    texts(tmp_path, on_bytes=steps.append)
    assert sum(steps) == total_bytes(tmp_path) > 550_000
    assert max(steps) < 550_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "fine\ncafé\n".encode("latin-1"), r"a\.txt:2: not UTF-8"),
        ("a.txt", PROSE.encode("utf-16"), r"a\.txt:1: not UTF-8"),
        ("a.txt", "fine".encode("utf-16-le"), r"a\.txt:1: not UTF-8"),
        ("a.txt.gz", gzip.compress(PROSE.encode())[:-12], "cut short"),
        ("a.txt.gz", b"plain", "not gzip"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', r"a\.jsonl:2: not a JSON object"),
        ("a.jsonl", "[" * 100_000, "not a JSON object"),
        ("a.json", '[\n{"text": "a"}\n]', r"a\.json:1: .*JSON Lines"),
        ("a.jsonl", '{"prompt": "a"}', "no field 'text'.*'prompt'"),
        ("a.jsonl", '{"text": ["a"]}', "not a string"),
        (".env", "A=1", "hold secrets"),
    ],
    ids=range(11),
)
def test_errors_name_the_file_the_line_and_the_cause(tmp_path, name, content, message):
    with pytest.raises(ForesayError, match=message):
        texts(write(tmp_path / name, content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ForesayError, match="gone: no such file"):
        texts(tmp_path / "gone")


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 100)
    with pytest.raises(ForesayError, match=":2: a line of over 100"):
        texts(write(tmp_path / "a.txt", "short\n" + "x" * 101))


def test_broken_records_can_be_passed_over(tmp_path):
    path = write(tmp_path / "a.jsonl", b'{"text": "a"}\n{"te\n\xff\0\n{"text": "b"}\n')
    faults = []
    found = read_texts(path, on_broken=faults.append)
    assert [(text.text, text.line) for text in found] == [("a", 1), ("b", 4)]
    assert len(faults) == 2


PIECES = [b"\n", b"\r", b"---", b"```", b"    ", b"- ", b'{"text":', b'"a"', b"}", b"\xef\xbb\xbf"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.sampled_from(["a.txt", "a.md", "a.jsonl", "a.md.gz"]),
    pieces=st.lists(st.sampled_from(PIECES) | st.text().map(str.encode) | st.binary(max_size=2)),
)
def test_any_bytes_give_clean_text_or_an_error_that_names_the_file(tmp_path, name, pieces):
    try:
        found = texts(write(tmp_path / name, b"".join(pieces)))
    except ForesayError as error:
        assert name in str(error)
    else:
        assert all(text.strip() and b"\r" not in text.encode() for text in found)
