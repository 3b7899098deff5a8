import pytest

from foresay import ForesayError, Predictor


@pytest.fixture
def path(source, compiled):
    return compiled(source(["Water the kumquat, then the fern.", "Water the fern."] * 3)).path


@pytest.mark.parametrize("kept", [0, 0.001, 0.1, 0.5, 0.9999])
def test_a_truncated_file_names_itself_and_the_remedy(path, tmp_path, kept):
    data, cut = path.read_bytes(), tmp_path / "cut.safetensors"
    cut.write_bytes(data[: int(kept * len(data))])
    with pytest.raises(ForesayError, match=r"cut\.safetensors is cut short.*foresay compile"):
        Predictor.load(cut)


def test_a_newer_format_names_itself_and_the_remedy(path, tmp_path):
    newer = tmp_path / "newer.safetensors"
    newer.write_bytes(path.read_bytes().replace(b'format\\": 1', b'format\\": 9'))
    with pytest.raises(ForesayError, match=r"newer\.safetensors has format 9.*upgrade foresay"):
        Predictor.load(newer)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ForesayError, match=r"absent: No such file"):
        Predictor.load(tmp_path / "absent")
