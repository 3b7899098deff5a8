"""The exported tokenizer, run by transformers, against foresay's own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import AutoTokenizer

from foresay.text.tokens import START, key_of, tokenize
from foresay.transformer.pruning import Pruned

AWKWARD = [
    "Don’t touch it's DOESN'",
    "a  b\t(c) ,d , e\r\n\r\n- [x] f_g2 ... ok?! ",
    "<s>struck</s> out <unk>",
    "café cafe\u0301 İstanbul ΟΔΟΣ Σ हिन्दी עִברִית 你好，世界 ½ x² 🙂 a\u00a0b a‿b",
    "",
]


@pytest.fixture(scope="module")
def tokenizer(exported):
    return AutoTokenizer.from_pretrained(exported[0])


def assert_same_pieces(tokenizer, text):
    backend = tokenizer.backend_tokenizer
    pieces = backend.pre_tokenizer.pre_tokenize_str(backend.normalizer.normalize_str(text))
    assert [key_of(piece) for piece, _ in pieces] == [key_of(token) for token in tokenize(text)]


def test_it_gives_our_ids(tokenizer, model, budget, prose):
    id_of = {model.keys[token]: at for at, token in enumerate(Pruned(model, budget).tokens)}
    for text in prose + AWKWARD:
        keys = [START, *map(key_of, tokenize(text))]
        assert tokenizer(text).input_ids == [id_of.get(key, 0) for key in keys], text


@pytest.mark.parametrize("text", AWKWARD)
def test_it_splits_unknown_words_as_we_do(tokenizer, text):
    assert_same_pieces(tokenizer, text)


@settings(max_examples=500)
@given(st.text("aZ_9é'’ .,(\n\r\t\x01\u0301\u093f\u0e31\u2028²🙂İ"))
def test_it_splits_any_jumble_as_we_do(tokenizer, text):
    assert_same_pieces(tokenizer, text)


def test_decoding_restores_spaces_and_usual_capitals(export_of):
    _, folder = export_of("Can I use (this) file, or not?\nIt's good")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    ids = tokenizer("Can i use (this) zzyzx file, or not?\nIt's good").input_ids
    expected = "can I use (this) <unk> file, or not?\nit's good"
    assert tokenizer.decode(ids, skip_special_tokens=True) == expected
    assert tokenizer.decode(ids[2:4]) == " I use"
