import gzip
import json
import os
import subprocess
import sys

import pytest
from safetensors.numpy import load_file

from foresay.compiled.model import Model
from foresay_server.cli import main

TEXT = "Please water the kumquat.\n\nThen water the fern.\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text(TEXT)
    return tmp_path


def test_the_same_input_gives_the_same_bytes_in_a_standard_container(folder):
    for seed in "12":
        command = [sys.executable, "-m", "foresay_server", "compile", "notes.txt", "-o", seed]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert (folder / "1").read_bytes() == (folder / "2").read_bytes()
    assert "general.5.words" in load_file(folder / "1")


def test_every_kind_of_source(folder, capsys):
    (folder / "more").mkdir()
    (folder / "more/a.md").write_text("Prune the quince.\n\n```\nimport rhubarb\n```\n")
    (folder / "b.jsonl.gz").write_bytes(gzip.compress(b'{"body": "Pick a medlar."}\n'))
    arguments = ["notes.txt", "more", "b.jsonl.gz", "--field", "body", "--order", "3", "--json"]
    assert main(["compile", *arguments, "-o", "model"]) == 0
    assert json.loads(capsys.readouterr().out)["order"] == 3
    keys = set(Model("model").keys)
    assert keys >= {" kumquat", " quince", " medlar"}
    assert " rhubarb" not in keys


def test_a_recipe_finds_its_sources_from_its_own_folder(folder):
    (folder / "recipes").mkdir()
    recipe = '\ufefforder = 2\r\n[[source]]\r\npath = "../notes.txt"\r\nweight = 2\r\n'
    (folder / "recipes/r.toml").write_bytes(recipe.encode())
    assert main(["compile", "recipes/r.toml", "-o", "model"]) == 0
    assert Model("model").order == 2


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ("order = ", "not a valid recipe"),
        ("order = 3", "no [[source]]"),
        ('[source]\npath = "notes.txt"', "[[source]]"),
        ("[[source]]\nweight = 1", "needs a `path`"),
        ('ordre = 3\n[[source]]\npath = "notes.txt"', "unknown setting `ordre`"),
        ('order = 0\n[[source]]\npath = "notes.txt"', "`order` must be"),
        ('min_count = 2\n[[source]]\npath = "notes.txt"', "`min_count` must be a list"),
        (f'min_weight = [{10**400}]\n[[source]]\npath = "notes.txt"', "`min_weight` must be"),
        ('[[source]]\npath = "notes.txt"\nweight = nan', "`weight` must be"),
        ('[[source]]\npath = "notes.txt"\nprivate = true', "needs a `group`"),
        ('[[source]]\npath = "notes.txt"\ngroup = "person"', "no field `person`"),
        ('[[source]]\npath = "missing.txt"', "missing.txt"),
        ('[[source]]\npath = "~no-such-user/a.txt"', "home directory"),
    ],
)
def test_a_bad_recipe_names_the_cause(folder, capsys, recipe, cause):
    (folder / "r.toml").write_text(recipe)
    assert main(["compile", "r.toml", "-o", "model"]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("build.MOST_BYTES", "the limit is 5"),
        ("corpus.MOST_TOKENS", "more than 5 tokens"),
        ("recipe.LARGEST_RECIPE", "over 5 bytes"),
    ],
)
def test_input_past_a_limit_is_refused(folder, capsys, monkeypatch, limit, cause):
    monkeypatch.setattr(f"foresay.compiler.{limit}", 5)
    (folder / "r.toml").write_text('[[source]]\npath = "notes.txt"')
    assert main(["compile", "r.toml", "-o", "model"]) == 1
    assert cause in capsys.readouterr().err


def test_a_pipe_is_not_replaced_by_a_model(folder, capsys):
    os.mkfifo("pipe")
    assert main(["compile", "notes.txt", "-o", "pipe"]) == 1
    assert "give a file name" in capsys.readouterr().err


def test_no_text_is_an_error_that_leaves_the_old_model(folder, capsys):
    main(["compile", "notes.txt", "-o", "model"])
    old = (folder / "model").read_bytes()
    (folder / "blank.txt").write_text(" \n\n")
    assert main(["compile", "blank.txt", "-o", "model"]) == 1
    assert "no text to compile in blank.txt" in capsys.readouterr().err
    assert (folder / "model").read_bytes() == old


def test_only_a_model_is_ever_overwritten(folder, capsys):
    assert main(["compile", "notes.txt", "-o", "notes.txt"]) == 1
    assert "is not a model" in capsys.readouterr().err
    assert (folder / "notes.txt").read_text() == TEXT


def test_a_model_in_use_survives_being_replaced(folder):
    main(["compile", "notes.txt", "-o", "model"])
    in_use = Model("model")
    (folder / "other.txt").write_text("Something else.")
    main(["compile", "other.txt", "-o", "model"])
    assert in_use.count_of(" water") == 2
    assert Model("model").count_of(" water") == 0
    assert not list(folder.glob(".*"))
