import json
import shutil

import pytest

from foresay import ForesayError, Predictor
from foresay.compiled.model import Model
from foresay.compiler import Recipe, Source, compile_model
from foresay.personal import load_personal
from foresay.sources.passages import Passages
from foresay.store import Store

PHRASE = "please feed the walrus before lunch"
OPENING = "please feed the wal"
LINES = ["please run the tests", "walk to the shop", PHRASE, "feed the cat after lunch"]


def support(explanation, source):
    return next(each for each in explanation.pieces[0].sources if each.source == source)


def everything_in(explanation):
    return f"{explanation}\n{json.dumps(explanation.as_json())}"


def test_a_ghost_is_the_sum_of_its_pieces(predictor):
    explanation = predictor.explain("write a python fun", places=False)
    assert (explanation.ghost, explanation.confidence) == predictor.suggest("write a python fun")
    assert f'"{explanation.guess}"' in str(explanation)
    assert "".join(piece.text for piece in explanation.pieces) == explanation.guess
    confidence = 1.0
    for piece in explanation.pieces:
        confidence *= piece.chance
        assert sum(source.share for source in piece.sources) == pytest.approx(1, abs=0.01)
    assert confidence == pytest.approx(explanation.confidence)


def test_the_best_guess_is_what_a_lower_threshold_would_show(predictor):
    before = "how to convert a string to "
    explanation = predictor.explain(before, places=False)
    assert (explanation.verdict, explanation.ghost) == ("unsure", "")
    assert 0 < explanation.confidence < explanation.threshold
    assert predictor.suggest(before, "", explanation.confidence).text == explanation.guess
    assert predictor.suggest(before, "", explanation.confidence + 1e-6).text == ""


def test_each_source_gives_its_context_and_counts(predictor):
    for text in (PHRASE, PHRASE, "please feed the cat"):
        predictor.learn(text)
    predictor.documents = Passages(["the walrus and the carpenter"])
    explanation = predictor.explain(f"a walrus\n{OPENING}", places=False)
    counts = {s.source: (s.context, s.seen, s.total) for s in explanation.pieces[0].sources}
    assert counts["history"] == ("please feed the", 2, 3)
    assert counts["workspace"] == ("the", 1, 2)
    assert counts["this text"] == ("", 1, 6)
    assert '2 of 3 times after "please feed the"' in str(explanation)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("write a python fun▮ction", "in-word"),
        ("```\nwrite a python fun", "code"),
        ("see https://example.com/fun", "address"),
        ("", "no-words"),
        ("a list:\n- ", "no-words"),
        ("write a python ▮ function", "written"),
    ],
)
def test_it_says_why_it_is_quiet(predictor, text, verdict):
    before, _, after = text.partition("▮")
    explanation = predictor.explain(before, after, places=False)
    assert explanation.verdict == verdict
    assert str(explanation).startswith("Quiet: ")


def test_one_character_is_too_short_and_then_the_text_ends(predictor):
    for _ in range(5):
        predictor.learn("please feed the walrus")
    explanation = predictor.explain("please feed the walru", places=False)
    assert (explanation.verdict, explanation.guess) == ("short", "s")
    assert predictor.explain("please feed the walrus").verdict == "nothing"


@pytest.mark.parametrize(
    "template",
    [
        "my token is {0} and again my token is ghp",
        "my token is {0} so write a python fun",
        "my token is {0}\nmy token is ghp",
        "the password is:\nswordfish swordf",
    ],
)
def test_no_secret_is_shown(predictor, secret, template):
    shown = everything_in(predictor.explain(template.format(secret), places=False))
    assert "ab3de" not in shown.lower()
    assert "swordfish" not in shown


def test_no_forgotten_phrase_is_shown(compiled):
    model = compiled(f"{PHRASE}\n\n" * 9, name="walrus.txt")
    assert load_personal(model).predictor.explain(OPENING).ghost.startswith("rus")
    Store().forget("walrus")
    predictor = load_personal(model).predictor
    assert predictor.explain(OPENING).verdict == "forgotten"
    for end in range(len(PHRASE) + 1):
        explanation = predictor.explain(PHRASE[:end])
        assert "walrus" not in everything_in(explanation).replace(model.parent.name, "")
        assert "walrus" not in PHRASE[max(end - 5, 0) : end] + explanation.guess


@pytest.mark.parametrize(
    ("name", "opening", "written"),
    [
        ("corpus.txt", "", "{}\n"),
        ("corpus.txt", "\ufeff\r\n", "{}\r\n\r\n"),
        ("corpus.md", f"---\ntitle: x\n---\n```\n{PHRASE}\n```\n", "{}\n\n"),
        ("corpus.jsonl", "", '{{"text": "first\\n{}"}}\n'),
    ],
)
def test_deleting_the_line_removes_the_suggestion(compiled, tmp_path, name, opening, written):
    text = opening + "".join(map(written.format, LINES))
    explanation = Predictor.load(compiled(text, name)).explain(OPENING)
    assert explanation.guess.startswith("rus")
    [place] = support(explanation, "model").places
    path, _, line = place.rpartition(":")
    assert path == str((tmp_path / name).resolve())
    assert place in str(explanation)

    lines = text.split("\n")
    assert PHRASE in lines.pop(int(line) - 1)
    predictor = Predictor.load(compiled("\n".join(lines), name))
    assert "rus" not in predictor.suggest(OPENING, threshold=0).text


def test_only_the_records_that_were_compiled_are_named(tmp_path):
    records = [{"body": PHRASE, "kept": kept} for kept in (False, True)]
    (tmp_path / "all").mkdir()
    (tmp_path / "all/a.jsonl").write_text("\n".join(map(json.dumps, records)))
    source = Source(tmp_path / "all", field="body", where={"kept": True})
    compile_model(Recipe((source,)), tmp_path / "model")
    [place] = support(Predictor.load(tmp_path / "model").explain(OPENING), "model").places
    assert place.endswith("a.jsonl:2")


def test_sources_are_found_where_the_model_has_moved_with_them(compiled, tmp_path):
    model, moved = compiled(PHRASE), tmp_path / "moved"
    assert tmp_path.name.encode() not in model.read_bytes()
    moved.mkdir()
    predictor = Predictor.load(shutil.copy(model, moved))
    assert support(predictor.explain(OPENING), "model").places == []
    (moved / "corpus.txt").write_bytes(b"\xff\0")
    assert support(predictor.explain(OPENING), "model").places == []
    shutil.copy(tmp_path / "corpus.txt", moved)
    assert support(predictor.explain(OPENING), "model").places == [f"{moved / 'corpus.txt'}:1"]
    assert support(predictor.explain(OPENING, places=False), "model").places == []


def test_a_damaged_list_of_sources_is_named(compiled):
    model = compiled(PHRASE)
    model.write_bytes(model.read_bytes().replace(b"where", b"wheat", 1))
    with pytest.raises(ForesayError, match="damaged"):
        Predictor.load(model).explain(OPENING)


def test_another_output_folder_changes_only_the_path(compiled, tmp_path):
    near, far = compiled(PHRASE), tmp_path / "far/own.model"
    far.parent.mkdir()
    compile_model(Recipe((Source(tmp_path / "corpus.txt"),)), far)
    descriptions = [Model(path).description for path in (near, far)]
    assert [d["sources"][0].pop("path") for d in descriptions] == ["corpus.txt", "../corpus.txt"]
    assert descriptions[0] == descriptions[1]
    files = [path.read_bytes() for path in (near, far)]
    assert len({data[8 + int.from_bytes(data[:8], "little") :] for data in files}) == 1


def test_history_is_traced_to_its_file_or_its_time(foresay, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text(f"a heading\n\n{PHRASE}\n\nsomething else\n")
    foresay("learn", notes)
    Store().add(PHRASE, "chat")
    predictor, entries, _ = load_personal()
    latest, imported = support(predictor.explain(OPENING, "", entries), "history").places
    assert latest.startswith("chat, 20")
    assert imported == f"{notes}:3"


def test_history_names_the_line_within_a_paragraph(foresay, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("\n".join(LINES))
    foresay("learn", notes)
    assert f"{notes}:3\n" in foresay("explain", OPENING)


def test_a_place_is_named_though_its_folder_looks_random(foresay, tmp_path):
    notes = tmp_path / "tmpx7qz9k2vj4wq8f" / "notes.txt"
    notes.parent.mkdir()
    notes.write_text("\n".join(LINES))
    foresay("learn", notes)
    assert f"{notes}:3\n" in foresay("explain", OPENING)
