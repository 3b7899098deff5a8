"""Witten-Bell probabilities, against a slow model written straight from the equation."""

import random

import pytest

from foresay import ForesayError
from foresay.compiled.ngrams import WHOLE
from foresay.compiler import Recipe
from foresay.text.tokens import END, START, UNKNOWN, key_of, tokenize

WORDS = ["ash", "beech", "cedar", "elm", "fir", "holly", "larch", "oak", "pine", "yew"]


def texts(seed, count):
    chance = random.Random(seed)
    odds = [1 / rank**1.5 for rank in range(1, len(WORDS) + 1)]
    return [" ".join(chance.choices(WORDS, odds, k=chance.randint(1, 7))) for _ in range(count)]


def keys_of(text):
    return (START, *map(key_of, tokenize(text)), END)


def contexts(order):
    for keys in map(keys_of, texts(1, 5) + texts(2, 5)):
        yield from (keys[max(end - order + 1, 0) : end] for end in range(1, len(keys)))


def textbook(corpus, context, key):
    shorter = textbook(corpus, context[1:], key) if context else float(key == UNKNOWN)
    followers = [
        keys[at]
        for keys in corpus
        for at in range(max(len(context), 1), len(keys))
        if keys[at - len(context) : at] == context
    ]
    kinds = len(set(followers))
    return (followers.count(key) + kinds * shorter) / (len(followers) + kinds) if kinds else shorter


def chances(model, context):
    ids = model.context(context)
    return [model.general.probability(ids, word) for word in range(len(model.keys))]


@pytest.mark.parametrize(("order", "weight"), [(1, 1), (2, 1), (4, 1), (3, 6.5)])
def test_probabilities_are_the_textbooks(source, compiled, order, weight):
    model = compiled(source(texts(1, 60), weight=weight), order=order, smoothing="witten-bell")
    corpus = [*map(keys_of, texts(1, 60))]
    for context in contexts(order):
        expected = [textbook(corpus, context, key) for key in model.keys]
        assert chances(model, context) == pytest.approx(expected, abs=1e-7)


def test_a_heavier_source_counts_for_more_and_pruning_loses_no_mass(source, compiled):
    model = compiled(
        source(["plant ash"] * 3 + texts(1, 60)),
        source(["plant yew"] * 3, weight=4),
        smoothing="witten-bell",
        min_count=(2, 2, 3),
    )
    [run, _] = model.general.runs([model.id_of(" plant")])
    left = 1 - run.level.cumulative[run.end - 1] / WHOLE
    ash, yew = (
        model.general.probability([model.id_of(" plant")], word)
        - left * model.general.probability([], word)
        for word in map(model.id_of, (" ash", " yew"))
    )
    assert yew == pytest.approx(4 * ash)
    for context in contexts(5):
        assert sum(chances(model, context)) == pytest.approx(1, abs=1e-6)


def test_another_smoothing_is_refused(source):
    with pytest.raises(ForesayError, match="kneser-ney or witten-bell"):
        Recipe((source(["ash"]),), smoothing="laplace")
