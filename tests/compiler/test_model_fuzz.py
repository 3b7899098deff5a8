import contextlib
import json

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save

from foresay import ForesayError, Predictor
from foresay.measuring.words import WordScore
from foresay.views.orders import by_order
from foresay_server.cli import main

from ..fuzzing import garbled, mutated, rounds

TEXTS = ["Water the kumquat, then the Fern.", "Water the fern.", "water it\nand feed the API"] * 3
TYPED = ["Water the k", "Water the ", "then the fern", "the kumquat,", "feed the A", "wter th", "a"]


def damaged_array(array, chance):
    array, top = array.copy(), np.iinfo(array.dtype).max
    at, action = chance.randint(0, max(len(array) - 1, 0)), chance.randrange(8)
    if action == 0:
        return array[: chance.choice([0, at])]
    if action == 1:
        return np.r_[array, array[at:]]
    if action == 2:
        return array[::-1].copy()
    if action == 3:
        return array.astype(chance.choice([np.uint8, np.uint16, np.uint32, np.float32]))
    values = [0, 0, 1, top, chance.randint(0, 20), chance.randint(0, top)]
    array[at * (action > 4) : None if action < 6 else at + 1] = chance.choice(values)
    return array


def damaged(description, arrays, chance):
    """Most damage leaves a sound container, so that it reaches the code that reads the arrays."""
    arrays, part = dict(arrays), chance.randrange(10)
    if part < 2:
        description = mutated(description, chance)
    for name in chance.sample(sorted(arrays), chance.randint(1, 3) if part > 3 else 0):
        arrays[name] = damaged_array(arrays[name], chance)
    data = save(arrays, {"foresay": json.dumps(description)})
    if part == 2:
        end = 8 + int.from_bytes(data[:8], "little")
        header = json.dumps(mutated(json.loads(data[8:end]), chance, ["U8", "U32"])).encode()
        return len(header).to_bytes(8, "little") + header + data[end:]
    if part == 3:
        at = chance.choice([0, len(data) - 1_500])  # between lie the letters, where all is valid
        return data[:at] + garbled(data[at : at + 1_500], chance) + data[at + 1_500 :]
    return data


def suggest(predictor, text):
    assert 0 <= predictor.suggest(text, threshold=0).confidence <= 1


def next_words(predictor, text):
    assert len(predictor.next_words(text, 3)) <= 3


def explain(predictor, text):
    explanation = predictor.explain(text)
    assert str(explanation) and json.dumps(explanation.as_json())


def orders(predictor, text):
    assert json.dumps([order.as_json() for order in by_order(predictor, text)])


def measure(predictor, text):
    (score := WordScore()).add(predictor, text)
    assert score.figures()


def learn(predictor, text):
    predictor.learn(text + "and more")
    suggest(predictor, text)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_damaged_model_works_or_is_named(source, compiled, tmp_path, capsys):
    sound = compiled(source(TEXTS, register="prompts"), source(TEXTS[:2]), order=3).path
    with safe_open(sound, "numpy") as file:
        description = json.loads(file.metadata()["foresay"])
    arrays, answered, refused = load_file(sound), 0, 0
    export = ["export", "transformers", "-o", str(tmp_path / "llama"), "--parameters", "50k"]
    for number, chance in enumerate(rounds(100)):
        (path := tmp_path / f"damaged-{number}").write_bytes(damaged(description, arrays, chance))
        for ask in (suggest, next_words, explain, orders, measure, learn):
            try:
                predictor = Predictor.load(path)
                for text in chance.sample(TYPED, 3):
                    ask(predictor, text)
                answered += 1
            except ForesayError as error:
                assert path.name in str(error)
                refused += 1
        for command in (["summary"], export):
            status = main([*command, "--model", str(path)])
            assert status == 0 or path.name in capsys.readouterr().err
        with contextlib.suppress(PermissionError):  # Windows keeps a mapped file
            path.unlink()
    assert answered and refused
