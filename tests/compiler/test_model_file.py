import contextlib
import random

import pytest

from foresay import ForesayError, Predictor
from foresay.compiler import Recipe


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


def mutations(data, seed, count, alphabet=range(256)):
    chance = random.Random(seed)
    # The table of letters is most of a tiny model, and any value in it is valid.
    places = [at for at in range(len(data)) if at < 5_000 or at > len(data) - 2_000]
    for _ in range(count):
        changed = bytearray(data)
        for at in chance.sample(places, chance.randint(1, 4)):
            changed[at] = chance.choice(alphabet)
        yield changed


def test_a_damaged_model_works_or_says_that_it_is_damaged(path, tmp_path, fuzz_rounds):
    refused = 0
    for number, data in enumerate(mutations(path.read_bytes(), 1, fuzz_rounds)):
        (damaged := tmp_path / f"damaged-{number}").write_bytes(data)
        try:
            predictor = Predictor.load(damaged)
            for before in ("Water the k", "Water the ", "then the fern", "the kumquat,"):
                assert 0 <= predictor.suggest(before, threshold=0).confidence <= 1
        except ForesayError as error:
            assert damaged.name in str(error)
            refused += 1
        with contextlib.suppress(PermissionError):  # Windows keeps a mapped file
            damaged.unlink()
    assert 0 < refused < fuzz_rounds


def test_a_mangled_recipe_is_read_or_refused(tmp_path, fuzz_rounds):
    recipe = (
        b'order = 5\nmin_count = [2, 1]\n[[source]]\npath = "~/a"\nweight = 2.5\nwhere = {a=1}\n'
    )
    refused = 0
    for data in mutations(recipe, 2, fuzz_rounds, b'[]{}=",.-~0159ae \n\\\xff\0'):
        (tmp_path / "r.toml").write_bytes(data)
        try:
            assert Recipe.read(tmp_path / "r.toml").sources
        except ForesayError as error:
            assert "r.toml" in str(error)
            refused += 1
    assert 0 < refused < fuzz_rounds
