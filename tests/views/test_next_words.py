import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresay import Predictor
from foresay.text.tokens import START
from foresay.views.keyboard import NEIGHBOURS
from foresay.views.orders import by_order
from foresay.views.ranking import likeliest_keys
from foresay.views.repair import likeliest_before

THINGS = "the third thing was the third example. the thing worked."


def texts(words):
    return [word.text for word in words]


@pytest.mark.parametrize(("before", "prefix"), [("", ""), ("run the ", " "), ("fix the ", " t")])
def test_the_search_agrees_with_a_scan_of_every_key(predictor, before, prefix):
    predictor.learn("run the tardigrade tests, then fix the tests")
    predictor.draft.move_to(before)
    mixture = predictor.mixture()
    rivals = mixture.starting(prefix)
    keys = {*predictor.model.keys, *predictor.history.keys}
    masses = {
        key: mixture.between(key, key + "\0", rivals).mass
        for key in keys
        if key.startswith(prefix) and key >= START
    }
    scanned = sorted(masses, key=lambda key: (-masses[key], key))[:40]
    found = likeliest_keys([[(1.0, mixture, rivals)]])
    assert [next(found) for _ in scanned] == [(key, masses[key]) for key in scanned]


def test_words_start_with_what_was_typed(predictor):
    words = predictor.next_words("can you explain the differ", 4)
    assert len(words) == 4
    assert words[0].text == "difference"
    assert all(word.text.startswith("differ") and word.replaces == 6 for word in words)
    assert 0.9 < sum(word.probability for word in words) <= 1


def test_ties_are_alphabetical_and_shorter_contexts_fill_the_list(compiled):
    predictor = Predictor.load(compiled("we like pears\n\nwe like apples\n\nsome figs"))
    words = predictor.next_words("we like ", 100)
    assert texts(words[:2]) == ["apples", "pears"]
    assert words[0].probability == words[1].probability
    assert sorted(texts(words)) == ["apples", "figs", "like", "pears", "some", "we"]


def test_word_pairs(compiled):
    predictor = Predictor.load(compiled(THINGS, order=2))
    assert texts(predictor.next_words("the th", 2)) == ["third", "thing"]
    pairs, singles = by_order(predictor, "the th")
    assert pairs == (2, "the", 3, [("third", 2, 2 / 3), ("thing", 1, 1 / 3)])
    assert texts(singles.words) == ["the", "thing", "third"]


def test_a_model_of_single_words(compiled):
    predictor = Predictor.load(compiled(THINGS, order=1))
    assert "third" in texts(predictor.next_words("zzyzx was th"))


def test_case(predictor):
    assert "JavaScript" in texts(predictor.next_words("write it in JavaS"))
    assert predictor.next_words("Can you ex")[0].text.islower()
    assert all(text[0].isupper() for text in texts(predictor.next_words("")))


@pytest.mark.parametrize(("typed", "meant"), [("funv", "function"), ("Funx", "Function")])
def test_a_neighbouring_key_is_forgiven_but_not_by_ghosts(predictor, typed, meant):
    word = predictor.next_words(f"write a python {typed}")[0]
    assert (word.text, word.replaces) == (meant, 4)
    assert predictor.suggest(f"write a python {typed}").text == ""


def test_a_distant_key_or_a_likely_one_is_not_corrected(predictor):
    assert "function" not in texts(predictor.next_words("write a python funp"))
    assert all(text.startswith("th") for text in texts(predictor.next_words("fix the th", 50)))


def test_neighbours():
    assert sorted(NEIGHBOURS["v"]) == list("bcfg")
    assert all(key in NEIGHBOURS[near] for key in NEIGHBOURS for near in NEIGHBOURS[key])


def test_an_unknown_last_word_is_dropped(predictor):
    assert predictor.next_words("explain the difference zzyzx ")[0].text == "between"
    assert "between" in texts(predictor.next_words("explain the difference zzyzx qqxq "))


def test_an_earlier_unknown_word_gives_way_to_the_likeliest(compiled):
    lines = ["green tea leaves"] * 30 + [f"{n} tea time" for n in ("no", "my", "at", "is")] * 10
    predictor = Predictor.load(compiled("\n\n".join(lines), order=3))
    assert likeliest_before(" tea", predictor.model) == " green"
    # "leaves" comes before "tea" nowhere, so this is plain back-off.
    plain, repaired = (
        {word.text: word.probability for word in predictor.next_words(f"{first} tea ")}
        for first in ("leaves", "zzyzx")
    )
    assert repaired["leaves"] > plain["leaves"] + 0.1


def test_an_unknown_word_can_still_be_offered_again(predictor):
    assert texts(predictor.next_words("rename zzyzxFactory to zzy")) == ["zzyzxFactory"]


def test_history_counts(predictor):
    for _ in range(3):
        predictor.learn("please feed the walrus")
    assert predictor.next_words("please feed the ")[0].text == "walrus"


def test_profanity_and_slips_are_left_out(predictor):
    for _ in range(3):
        predictor.learn("this is " + "sh" + "it")
    predictor.learn("write a fucntion that sorts")
    assert "sh" + "it" not in texts(predictor.next_words("this is shi", 50))
    assert "fucntion" not in texts(predictor.next_words("write a fuc", 50))


def test_forgotten_phrases_are_left_out(predictor):
    predictor.veto = lambda line, ghost: "python function" in line + ghost
    for before in ("write a python ", "write a python fun", "write a python funv"):
        assert "function" not in texts(predictor.next_words(before, 10))
        assert all("function" not in texts(order.words) for order in by_order(predictor, before))
    assert "function" in texts(predictor.next_words("write a fun"))


@pytest.mark.parametrize("gap", ["\nuse ", " and again "])
def test_secrets_are_left_out(predictor, secret, gap):
    before = f"my token is {secret}{gap}ghp"
    assert not any("aB3" in text for text in texts(predictor.next_words(before, 20)))


def test_no_words_on_a_line_announced_as_secret(predictor):
    assert predictor.next_words("the password is:\nswordfish swordf") == []


@pytest.mark.parametrize("before", ["```\nwrite a python fun", "see https://example.com/fun"])
def test_no_words_in_code_or_addresses(predictor, before):
    assert predictor.next_words(before) == by_order(predictor, before) == []


SHARED = Predictor.load()
FRAGMENTS = ["the", "zzyzx", "Fun", "İ", "é", "'", "’", " ", " ", ", ", ".", "(", "\n", "\r", "\t"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=8).map("".join))
def test_any_text_gets_a_sound_list_and_leaves_ghosts_alone(before):
    words = SHARED.next_words(before)
    chances = [word.probability for word in words]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1 + 1e-9
    for text, _, replaces in words:
        assert text.startswith(before[len(before) - replaces : -1] if replaces else "")
    by_order(SHARED, before)
    assert SHARED.explain(before, places=False).ghost == Predictor.load().suggest(before).text


def test_counts_after_any_unknown_word_are_not_credited_to_this_one(predictor):
    contexts = [order.context for order in by_order(predictor, "the zzyzx ")]
    assert contexts[-3:] == ["the <unknown>", "<unknown>", ""]
    report = str(predictor.explain("is the zzyzx diff", places=False))
    assert "<unknown>" in report
    assert "zzyzx" not in report
