import json
import random

import lightgbm
import numpy as np
import pytest

from foresay.calibration import rules
from foresay.compiler import Source
from foresay.ghost.facts import SPACE_FACTS, TOKEN_FACTS
from foresay.ghost.gate import Rules, shipped_gate, starting_log_odds
from foresay.measuring.folds import Folds
from foresay.sources.mixture import CELLS
from foresay.text.reading import read_texts
from foresay_server.cli import main


def test_the_shipped_gate_was_fitted_for_this_engine():
    assert tuple(shipped_gate().for_token.facts) == TOKEN_FACTS
    assert tuple(shipped_gate().for_space.facts) == SPACE_FACTS
    assert len(shipped_gate().mixture_weights) == CELLS


def test_the_packed_rules_give_what_the_trees_give():
    chance = np.random.default_rng(1)
    facts = np.c_[chance.random((5_000, 2)), chance.integers(0, 4, 5_000)].astype(np.float32)
    right = chance.random(5_000) < facts[:, 0] * (facts[:, 2] > 0)
    packed = Rules(*rules.pack_rules("abc", rules.fit_rules(np.c_[facts, right], 100)))
    start = np.array([*map(starting_log_odds, facts[:, 0].tolist())])
    steps = lightgbm.Dataset(facts, right, init_score=start)
    trees = lightgbm.train(rules.SETTINGS, steps, 100)
    expected = 1 / (1 + np.exp(-start - trees.predict(facts, raw_score=True)))
    found = [packed.chance(row) for row in facts[:300].tolist()]
    assert found == pytest.approx(expected[:300], abs=0.01)


@pytest.fixture
def prompts(tmp_path):
    chance = random.Random(1)
    verbs, nouns = ["check", "change", "remove", "review"], ["parser", "package", "tests", "text"]
    records = [
        {"person": person, "project": project, "text": f"{verb} the {chance.choice(nouns)}"}
        for person, project in ("ap", "bp", "bq", "cq", "dr", "es", "ft")
        for verb in chance.choices(verbs, k=25)
    ]
    (tmp_path / "prompts.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "prompts.jsonl"


def test_people_who_share_a_project_share_a_fold(prompts):
    source = Source(prompts, group="person")
    folds = Folds([source])
    fold = {text.record["person"]: folds.of(source, text) for text in read_texts(prompts)}
    assert fold["a"] == fold["b"] == fold["c"]
    assert len(set(fold.values())) == 4


def test_one_command_rebuilds_the_gate_byte_for_byte(prompts, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    source = f'path = "{prompts.name}"\ngroup = "person"\nregister = "prompts"'
    (tmp_path / "r.toml").write_text(f"[[source]]\n{source}")
    assert main(["calibrate", "r.toml", "-o", "first"]) == 0
    assert main(["calibrate", "r.toml", "-o", "second", "--check", "0.7"]) == 0
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    warm = next(row for row in capsys.readouterr().out.splitlines() if "prompts, warm" in row)
    saved, precision = map(float, warm.split()[3:5])
    assert saved > 20
    assert precision > 85
