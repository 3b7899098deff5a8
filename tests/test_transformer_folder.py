"""The export's sizes and files. tests/transformers_export runs them in transformers."""

import json
import os
import subprocess
import sys

import pytest
from safetensors.numpy import load_file

from foresay.compiled.model import Model
from foresay.transformer.pruning import Pruned
from foresay_server.cli import main


def export(folder, *options):
    return main(["export", "transformers", "-o", str(folder), "--parameters", "300k", *options])


def test_the_default_budget_holds_3_000_words_and_24_773_contexts():
    pruned = Pruned(Model(), 270_000_000)
    assert pruned.words >= 3_000
    assert len(pruned.contexts) >= 24_773
    assert pruned.layout.parameters <= 270_000_000
    kept = {(), *pruned.contexts}
    assert all(context[1:] in kept for context in pruned.contexts)


def test_the_weights_fill_the_budget_with_the_words_asked_for(tmp_path, capsys):
    assert export(tmp_path, "--words", "50", "--json") == 0
    sizes = json.loads(capsys.readouterr().out)
    parameters = sum(matrix.size for matrix in load_file(tmp_path / "model.safetensors").values())
    assert 299_000 < parameters == sizes["parameters"] <= 300_000
    assert sizes["words"] == 50


def test_a_rebuild_in_place_gives_the_same_bytes(tmp_path):
    command = [sys.executable, "-m", "foresay_server", "export", "transformers"]
    builds = []
    for seed in "12":
        options = ["-o", tmp_path, "--parameters", "1M"]
        subprocess.run([*command, *options], check=True, env=os.environ | {"PYTHONHASHSEED": seed})
        builds.append({file.name: file.read_bytes() for file in tmp_path.iterdir()})
    assert len(builds[0]) == 5
    assert builds[0] == builds[1]


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_another_models_folder_is_left_alone(tmp_path, capsys, name):
    (tmp_path / name).write_text("{}")
    assert export(tmp_path) == 1
    assert "not an earlier export" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["{}"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--parameters", "100"], "100 parameters are too few"),
        (["--words", "3000"], "3,000 of this model's words need"),
        (["--words", "0"], "at least one word"),
        (["--parameters", "7G"], "at most 2,000,000,000"),
    ],
)
def test_an_impossible_size_is_refused(tmp_path, capsys, options, cause):
    assert export(tmp_path / "llama", *options) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "llama").exists()
