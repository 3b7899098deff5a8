import pytest

from foresay import Predictor
from foresay.compiled.model import Model


def has(model, phrase):
    """Whether the n-gram is in any of the model's tables."""
    *context, word = [model.id_of(" " + word) for word in phrase.split()]
    return model.unknown not in (*context, word) and any(
        run.order == len(context) and word in run.level.words[run.start : run.end]
        for ngrams in (model.general, *model.registers.values())
        for run in ngrams.runs(context)
    )


def test_a_private_source_gives_only_what_others_wrote_too(source, compiled):
    typed = [("a", "ship the walrus today")] * 5 + [("a", "run the tests"), ("b", "run the tests")]
    model = compiled(
        source([*typed, ("a", "open the door")], group="person", private=True, register="prompts"),
        source(["please open the door", "ship it today"]),
    )
    assert has(model, "run the tests")
    assert has(model, "open the door")
    assert not has(model, "ship the")
    assert b"walrus" not in model.path.read_bytes()


def test_min_count_prunes_each_length(source, compiled):
    model = compiled(source(["one two three", "one two four", "one two four"]), min_count=(1, 1, 2))
    assert has(model, "two three")
    assert has(model, "one two four")
    assert not has(model, "one two three")


def test_distinct_counts_a_repeated_text_once(source, compiled):
    texts = source(["one two three"] * 4)
    assert has(compiled(texts, min_count=(1, 1, 2)), "one two three")
    assert not has(compiled(texts, min_count=(1, 1, 2), distinct=True), "one two three")


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("write to zorbly@example.org soon", "zorbly"),
        ("see https://example.org/zorbly now", "zorbly"),
        ("see www.zorbly.example now", "zorbly"),
        ("we are at 12 Zorbly Street today", "zorbly"),
        ("ping 192.0.2.117 now", "117"),
        ("call 202-555-0143 now", "0143"),
        ("the password is " + "zorbly-Otter-77", "zorbly"),
        ("revert 9f3a1c7 now", "9f3a1c7"),
        ("what the f" + "uck is this", "fu" + "ck"),
    ],
)
def test_addresses_secrets_and_profanity_stay_out(source, compiled, text, hidden):
    model = compiled(source([text, "something else"] * 3))
    assert " something" in model.keys
    assert not any(hidden in key for key in model.keys)


def test_words_keep_their_mid_sentence_spelling(source, compiled):
    model = compiled(source(["Use the API. Use GitHub. Then use it. Only then."] * 3))
    spellings = [model.spelling(model.id_of(key)) for key in (" use", " api", " github", " only")]
    assert spellings == ["use", "API", "GitHub", "only"]


def test_one_word_is_a_usable_model(source, compiled):
    predictor = Predictor.load(compiled(source(["kumquat"])).path)
    assert predictor.suggest("kumq", threshold=0.3).text == "uat"
    assert predictor.suggest("anything else ").text == ""


def test_one_line_repeated_is_a_usable_model(source, compiled):
    predictor = Predictor.load(compiled(source(["water the kumquat trees"] * 50)).path)
    assert predictor.suggest("water the kum").text.startswith("quat")


class TestShippedModel:
    model = Model()

    def test_it_is_at_most_ten_megabytes_with_its_gate(self):
        files = self.model.path.parent.glob("*.safetensors")
        assert sum(file.stat().st_size for file in files) <= 10_000_000

    def test_no_three_words_were_seen_only_once(self):
        for ngrams in (self.model.general, *self.model.registers.values()):
            assert all(min(level.counts) >= 2 for level in ngrams.levels[2:])

    @pytest.mark.parametrize("word", ["fu" + "cking", "sh" + "it", "bi" + "tch", "ret" + "arded"])
    def test_it_has_no_profanity(self, word):
        assert " " + word not in self.model.keys

    @pytest.mark.parametrize("word", ["class", "assert", "hello", "shell", "title", "spices"])
    def test_it_keeps_innocent_words(self, word):
        assert " " + word in self.model.keys
