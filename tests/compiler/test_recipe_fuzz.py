import dataclasses
import datetime
import json
from os.path import normpath
from pathlib import Path

import pytest
import tomlkit

from foresay import ForesayError, Predictor
from foresay.compiler import Recipe, compile_model
from foresay.measuring.grid import write_changed
from foresay.measuring.split import Split
from foresay.views.summary import summarize

from ..fuzzing import garbled, mutated, rounds

PHRASES = ["Water the kumquat, then the fern.", "Water the fern.", "?", "prune it\nand feed it"]
NUMBERS = [0, 1, 2, 3, 8, 1000, 1e-6, 0.5, 1e6, 10**18]
SETTINGS = {
    "order": range(1, 9),
    "smoothing": ["kneser-ney", "witten-bell"],
    "vocabulary": [1, 2, 5, 10_000_000],
    "min_count": [[a, b] for a in NUMBERS for b in NUMBERS],
    "min_weight": [[a, b] for a in NUMBERS for b in NUMBERS],
    "min_register_weight": NUMBERS,
    "distinct": [True, False],
}
SOURCE_SETTINGS = {
    "weight": [1e-6, 0.5, 3, 1e6],
    "field": ["text", "text", "title"],
    "group": ["person", "person", "tags"],
    "private": [True, False, False],
    "register": ["prompts", "commits", "general.1", "é \n"],
    "where": [{}, {"person": 1}, {"tags": [0]}, {"title": "a"}, {"on": datetime.date(2024, 1, 1)}],
}
PATHS = ["a.jsonl"] * 6 + ["~/a.jsonl", "b.md", "word.txt", "blank.txt", "."]
PIECES = [b"[[source]]", b"[source.where]", b'"', b"[", b"=", b".", b"-", b"e9", b"\\u0000", b"#"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "garden").mkdir()
    monkeypatch.setenv("HOME", str(folder))
    records = (
        {"text": PHRASES[n % 4], "title": "a", "person": n % 5, "tags": [n % 2]} for n in range(12)
    )
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "b.md").write_text("\n\n".join(PHRASES))
    (folder / "word.txt").write_text("fern")
    (folder / "blank.txt").write_text("")
    return folder


def some(settings, chance):
    return {name: chance.choice(all_) for name, all_ in settings.items() if chance.random() < 0.3}


def odd_recipe(chance):
    """Valid settings at their edges; and half the time, damage to the tables or to the bytes."""
    sources = [
        {"path": chance.choice(PATHS)} | some(SOURCE_SETTINGS, chance)
        for _ in range(chance.randint(1, 3))
    ]
    recipe = some(SETTINGS, chance) | {"source": sources}
    try:
        text = tomlkit.dumps(mutated(recipe, chance, PATHS) if chance.random() < 0.3 else recipe)
    except (TypeError, ValueError):  # TOML has no null, and is always a table
        text = tomlkit.dumps(recipe)
    data = text.encode(errors="surrogatepass")
    return garbled(data, chance, PIECES) if chance.random() < 0.25 else data


def check_model(recipe, path):
    compile_model(recipe, path)
    predictor = Predictor.load(path)
    model = predictor.model
    context = model.context([" water", " the"])
    for table in (model.general, *model.registers.values()):
        chances = [table.probability(context, word) for word in range(len(model.keys))]
        assert sum(chances) == pytest.approx(1)
    assert 0 <= predictor.suggest("Water the f", threshold=0).confidence <= 1
    assert predictor.explain("Water the k").as_json()
    assert len(summarize(model)["sources"]) == len(recipe.sources)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_recipe_gives_a_sound_model_or_names_a_file(folder, tmp_path):
    path, copy, compiled = folder / "r.toml", folder / "copy.toml", 0
    for chance in rounds(150):
        path.write_bytes(odd_recipe(chance))
        try:
            recipe = Recipe.read(path)
            if not all(Path(normpath(s.path)).is_relative_to(folder) for s in recipe.sources):
                continue  # it would read what is not the test's
            write_changed(path, {"order": 2}, copy)
            assert repr(Recipe.read(copy)) == repr(dataclasses.replace(recipe, order=2))
            check_model(recipe, tmp_path / "model")
            compiled += 1
            assert Split(recipe).sessions(100, warm=True)
        except (ForesayError, OSError) as error:  # the command prints either
            assert str(folder) in str(error) or "too little text" in str(error)
    assert compiled
