import json
import shutil

import pytest

from foresay import ForesayError
from foresay.compiled.model import Model
from foresay_server.playground.overview import overview

from .running import measure, small_model


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("measured")
    model = small_model(folder)
    return model, *measure(model, folder)


def curve_of(model, file=None):
    return json.loads(overview(Model(model), file))["curve"]


def test_the_curve_is_what_eval_measured(measured):
    model, file, report = measured
    curve = curve_of(model, file)
    assert (curve["files"], curve["texts"]) == (["held-out.txt"], 3)
    for point, row in zip(curve["points"], report["thresholds"], strict=True):
        assert point.items() <= row.items()
    assert str(model.parent) not in overview(Model(model), file).decode()


def test_a_curve_beside_the_model_is_found(measured, tmp_path):
    model = shutil.copy(measured[0], tmp_path / "mine.safetensors")
    assert curve_of(model) is None
    shutil.copy(measured[1], tmp_path / "mine.curve.json")
    assert curve_of(model) == curve_of(model, measured[1])


def test_a_curve_is_never_shown_for_another_model(measured, tmp_path, capsys):
    other = small_model(tmp_path, "some other words")
    with pytest.raises(ForesayError, match="measured on another model"):
        curve_of(other, measured[1])
    shutil.copy(measured[1], other.with_suffix(".curve.json"))
    assert curve_of(other) is None
    assert "measured on another model" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_curve_redirected_by_powershell_reads_alike(measured, tmp_path, encoding):
    model, file, _ = measured
    saved = tmp_path / "saved.json"
    saved.write_text(file.read_text(), encoding, newline="\r\n")
    assert curve_of(model, saved) == curve_of(model, file)


NOT_A_NUMBER = {"threshold": 0.5, "saved": float("nan"), "precision": 9, "precision_as_met": 9}


@pytest.mark.parametrize("rows", [[], [{}], None, "rows", [NOT_A_NUMBER]])
def test_a_file_that_is_no_curve_is_named(measured, tmp_path, rows):
    model, _, report = measured
    broken = tmp_path / "broken.json"
    broken.write_text(json.dumps(report | {"thresholds": rows}))
    with pytest.raises(ForesayError, match=r"broken\.json is not a measured curve"):
        curve_of(model, broken)
