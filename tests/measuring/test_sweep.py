import dataclasses
import random
from pathlib import Path

import pytest

from foresay.compiler import Recipe
from foresay.compiler.corpus import chosen_texts
from foresay.measuring.grid import changed, grid, write_changed
from foresay.measuring.split import Split

PHRASES = [
    "water the kumquat before sunrise",
    "whitewash every garden wall twice",
    "sharpen those secateurs with care",
    "shelter young seedlings from frost",
]
RECIPE = """# For the garden.
order = 1

[[source]]
path = "garden.jsonl"  # everyone's notes
group = "person"
"""


@pytest.fixture
def recipe(records):
    chance = random.Random(1)
    rows = [
        {"text": f"{chance.choice(PHRASES)} plot{person}", "person": person, "project": person // 2}
        for person in range(16)
        for _ in range(12)
    ]
    records("garden.jsonl", rows)
    Path("recipe.toml").write_text(RECIPE)
    return "recipe.toml"


def test_the_recipe_that_saves_most_is_written(recipe, result):
    options = ["--order", "1", "3", "--vocabulary", "2", "100", "--cold", "--sample", "600"]
    results = result("sweep", recipe, "-o", "best.toml", *options)["results"]
    assert len(results) == 5
    [best] = [row for row in results if row["best"]]
    assert best["changes"] == {"order": 3, "vocabulary": 100}
    assert best["at_90"]["saved"] > max(row["at_90"]["saved"] for row in results[1:])
    expected = dataclasses.replace(Recipe.read(Path(recipe)), order=3, vocabulary=100)
    assert Recipe.read(Path("best.toml")) == expected


def test_the_budget_holds_for_the_model_of_all_the_text(recipe, result, printed):
    options = [recipe, "-o", "best.toml", "--order", "3", "--cold", "--sample", "600"]
    roomy, *_ = result("sweep", *options, "--max-size", "1GB")["results"]
    assert roomy["best"]
    assert roomy["full_bytes"] > roomy["bytes"]
    budget = roomy["full_bytes"] - 1
    report = printed("sweep", *options, "--max-size", str(budget))
    assert "too big" in next(line for line in report.splitlines() if line.startswith("order=3"))
    assert result("compile", "best.toml", "-o", "model")["bytes"] <= budget


def test_nothing_is_written_when_no_model_fits(recipe, refusal):
    message = refusal("sweep", recipe, "-o", "best.toml", "--order", "2", "--max-size", "1k")
    assert "no model fits in 1,000 bytes" in message
    assert not Path("best.toml").exists()


def test_no_writer_or_project_is_on_both_sides(recipe):
    split = Split(read := Recipe.read(Path(recipe)))
    compiled = {int(writer) // 2 for writer, _ in chosen_texts(read.sources[0], split.keeps)}
    sessions = split.sessions(100_000, warm=True)
    typed = {int(text.split("plot")[1]) // 2 for session in sessions for text in session.texts}
    assert typed
    assert typed == set(range(8)) - compiled
    assert all(session.warm for session in sessions)
    assert sum(session.characters for session in split.sessions(100, warm=True)) == 100


def test_one_file_may_be_listed_twice_with_different_groups(recipe):
    Path(recipe).write_text(RECIPE + '[[source]]\npath = "garden.jsonl"\ngroup = "text"')
    assert Split(Recipe.read(Path(recipe))).sessions(100, warm=True)


def test_plain_text_is_held_out_by_paragraph(result):
    Path("notes.txt").write_text("\n\n".join(f"{PHRASES[n % 4]} {n}" for n in range(100)))
    Path("recipe.toml").write_text('[[source]]\npath = "notes.txt"')
    swept = result("sweep", "recipe.toml")
    assert 0 < swept["characters"] < 1_000
    assert len(swept["results"]) == 6
    assert {row["changes"].get("smoothing") for row in swept["results"]} > {"witten-bell"}


def test_a_recipe_written_elsewhere_keeps_its_comments_and_its_sources(recipe):
    changes = {"weight:garden": 2.5, "min_count": (2, 1), "smoothing": "witten-bell"}
    (output := Path("other/best.toml")).parent.mkdir()
    write_changed(Path(recipe), changes, output)
    written, expected = Recipe.read(output), changed(Recipe.read(Path(recipe)), changes)
    assert written.sources[0].path.samefile("garden.jsonl")
    assert written.sources[0].weight == 2.5
    assert dataclasses.replace(written, sources=expected.sources) == expected
    assert "# everyone's notes" in output.read_text()


def test_the_grid_tries_each_recipe_once(recipe):
    assert grid(Recipe.read(Path(recipe)), {"order": [1, 2, 2], "weight:1": [1, 3]}) == [
        {},
        {"order": 1, "weight:1": 3},
        {"order": 2, "weight:1": 1},
        {"order": 2, "weight:1": 3},
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--order", "99"], "`order` must be"),
        (["--weight", "orchard=1,2"], "no source named 'orchard'; it has garden.jsonl"),
        (["--vocabulary", *map(str, range(1, 1002))], "the limit is 1,000"),
        (["-o", "garden.jsonl"], "exists and is not a recipe"),
        (["-o", "missing/best.toml"], "a folder that exists"),
    ],
)
def test_bad_options_name_their_cause(recipe, refusal, options, cause):
    assert cause in refusal("sweep", recipe, *options)


def test_a_single_writer_cannot_be_split(recipe, records, refusal):
    records("garden.jsonl", [{"text": phrase, "person": "a"} for phrase in PHRASES])
    assert "too few writers" in refusal("sweep", recipe)
