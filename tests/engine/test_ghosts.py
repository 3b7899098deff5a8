import gc
import random
import subprocess
import sys
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foresay import Predictor

PROSE = "Can you write a function to parse the file, and then make sure that it doesn't fail?"


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("can you explain the differ", "ence"),
        ("write a python fun", "ction"),
        ("refac", "tor"),
        ("in JavaS", "cript"),
        ("in javas", "cript"),
        ("push it to GitH", "ub"),
        ("Expla", "in"),
        ("EXPLA", "IN"),
        ("it doesn'", "t"),
        ("it doesn’", "t"),
        ("🚀🚀 fix the err", "or"),
        ("a naïve implem", "ent"),
    ],
)
def test_ghosts_fit_what_was_typed(ghost, typed, start):
    assert ghost(typed, 0.5).startswith(start)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "a\n", "    ", "- ", "  1. ", "> ", "## ", "- [ ] ", "write a\t"),
        *("func▮tion", "it doesn▮'t"),
        *(
            "```\nwrite a python fun",
            "- ~~~py\n\nwrite a python fun",
            "```pyth",
            "fix: ```py\nwrite a python fun",
        ),
        *("see https://example.org/docum", "mail me@exam"),
        *("see github.com/team/implem", "open localhost:3000/docum"),
        *("Ich möchte die Funktion implem", "请帮我 implem", "请帮我修复", "مرحبا بالعالم "),
    ],
)
def test_quiet_at_any_threshold(ghost, typed):
    assert ghost(typed, 0) == ""


def test_quiet_when_unsure(ghost):
    assert ghost("how to convert a string to ") == ""
    assert not ghost("play some funk", 0.3).startswith("tion")


@pytest.mark.parametrize(
    "above",
    [
        "````\n```\n````",
        "fix `this`: ```python\nx = 1\n```",
        "```\nx = 1```",
        "run ```make```",
        "put ``` around it",
        "Title\n~~~~~",
    ],
)
def test_ghosts_resume_after_a_code_block(ghost, above):
    assert ghost(above + "\nwrite a python fun").startswith("ction")


def test_before_other_words_a_ghost_is_one_word(ghost):
    assert ghost("what is the differ▮ in price", 0) == "ence"


def test_word_lists_are_empty_in_an_unknown_language(predictor):
    assert predictor.next_words("Bitte erkläre mir den Unterschied ") == []
    assert predictor.next_words("Please explain the difference ")


def test_a_code_block_opened_far_above_still_counts(ghost):
    lines = "one more line\n" * 2_000
    assert ghost("```\n" + lines + "write a python fun") == ""
    assert ghost("```\n" + lines + "```\nwrite a python fun").startswith("ction")
    assert ghost("word " * 400_000 + "write a python fun").startswith("ction")


def test_nothing_that_follows_is_repeated(ghost):
    assert ghost("(what is the differ▮\nnext line", 0).startswith("ence between ")
    assert ghost("(what is the differ▮ between them)", 0) == "ence"
    assert ghost("what is the difference ▮ between them", 0) == ""


@pytest.mark.parametrize("after", [" **between** them", ' "between"', " `Between`", "-between"])
def test_a_word_behind_a_mark_is_not_repeated(ghost, after):
    assert ghost("what is the differ▮" + after, 0) == "ence"


def test_a_line_in_capitals_goes_on_in_capitals(ghost):
    assert ghost("WHAT IS THE DIFFER", 0).startswith("ENCE BETWEEN")
    assert ghost("in a REST API, what is the difference ", 0).startswith("between")


@pytest.mark.parametrize(("taught", "typed"), ["'’", "’'"])
def test_a_new_apostrophe_is_the_kind_on_the_line(predictor, ghost, taught, typed):
    predictor.learn(f"it shouldn{taught}t")
    assert ghost(f"I{typed}m sure it shouldn", 0).startswith(typed + "t")


@pytest.mark.parametrize("word", ["bullshit", "asshat", "fking", "pornhub"])
def test_profanity_is_not_offered_even_if_taught(predictor, ghost, word):
    for _ in range(3):
        predictor.learn(f"stop this {word} now")
    typed = "stop this " + word[:-2]
    assert word not in typed + ghost(typed, 0)
    assert word not in [offered.text for offered in predictor.next_words(typed)]


@pytest.mark.parametrize("name", ["refreshItems", "publishItem", "meshIterator"])
def test_names_are_not_taken_for_profanity(predictor, ghost, name):
    for _ in range(3):
        predictor.learn(f"rename {name} now")
    assert ghost("rename " + name[:-3], 0).startswith(name[-3:])


def test_line_endings_make_no_difference(predictor):
    text = "First line.\nSecond line\nwrite a python fun"
    with_lf = predictor.suggest(text, "\nmore")
    assert with_lf.text
    assert predictor.suggest(text.replace("\n", "\r\n"), "\r\nmore") == with_lf


def test_the_trailing_space_is_a_setting(predictor, ghost):
    assert ghost("can you make su") == "re "
    predictor.trailing_space = False
    assert ghost("can you make su") == "re"


@pytest.mark.parametrize("stop", ".?!:")
def test_a_ghost_ends_with_its_sentence(predictor, ghost, stop):
    for _ in range(5):
        predictor.learn(f"water the kumquat trees{stop} Then rest")
    assert ghost("water the kum", 0.3) == f"quat trees{stop}"


def test_a_ghost_that_saves_one_key_must_be_surer(predictor, ghost):
    predictor.trailing_space = False
    short, longer = (predictor.suggest(text, threshold=0.5) for text in ("fix the err", "refac"))
    assert (short.text, longer.text) == ("or", "tor")
    assert ghost("refac", longer.confidence) == "tor"
    assert ghost("fix the err", short.confidence) == ""
    predictor.threshold = short.confidence
    explanation = predictor.explain("fix the err")
    assert (explanation.verdict, explanation.guess) == ("short", "or")


def test_a_threshold_out_of_range_is_refused(predictor):
    with pytest.raises(ValueError, match="from 0 to 1"):
        predictor.suggest("a", threshold=80)


@pytest.mark.parametrize("threshold", [0, 0.5, 0.9])
def test_every_ghost_is_well_formed(predictor, threshold):
    shown = 0
    for text in (PROSE[:at] + space for at in range(1, len(PROSE)) for space in ("", " ")):
        ghost, confidence = predictor.suggest(text, threshold=threshold)
        if ghost:
            shown += 1
            assert len(ghost) >= 2
            assert threshold <= confidence <= 1
            assert "  " not in text[-1] + ghost
            last_word = (text + ghost).split()[-1]
            assert not last_word.isalpha() or predictor.model.count_of(" " + last_word.lower())
    assert shown > 5


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, len(PROSE)), st.text(max_size=3)), max_size=8))
def test_an_answer_does_not_depend_on_earlier_questions(visits):
    used = Predictor.load()
    for at, noise in visits:
        for text in (PROSE[:at], PROSE[: at + 1], noise + PROSE[:at] + noise):
            answer = used.suggest(text, threshold=0.2)
            assert answer == Predictor.load().suggest(text, threshold=0.2)
            assert "\n" not in answer.text


def test_nor_on_the_thresholds_of_earlier_questions():
    def taught():
        predictor = Predictor.load()
        predictor.learn(PROSE)
        return predictor

    used, chance = taught(), random.Random(1)
    for at in range(1, len(PROSE)):
        used.suggest(PROSE[:at], threshold=chance.random())
        threshold = chance.choice([0.5, 0.8, 0.95])
        assert used.suggest(PROSE[:at], "", threshold) == taught().suggest(
            PROSE[:at], "", threshold
        )


def test_a_sure_ghost_stays_and_grows_surer_as_it_is_typed(predictor):
    ghosts = [predictor.suggest("write a python fun" + "ction"[:n], " here") for n in range(3)]
    assert [ghost.text for ghost in ghosts] == ["ction", "tion", "ion"]
    assert ghosts[0].confidence < ghosts[1].confidence < ghosts[2].confidence
    assert not predictor.suggest("write a python funk", threshold=0.3).text.startswith("tion")


def test_answering_needs_only_the_standard_library(foresay_home):
    script = """
import sys
known = set(sys.modules)
from foresay import Predictor
predictor = Predictor.load()
predictor.learn("write a python function")
assert predictor.suggest("write a python fun").text
print(*{name.split(".")[0] for name in set(sys.modules) - known} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "foresay\n"
    assert not foresay_home.exists()


def test_a_closing_quote_is_read_the_same_however_it_was_reached():
    used, fresh = Predictor.load(), Predictor.load()
    for predictor in (used, fresh):
        predictor.learn("rename it to 'draft'. then rerun")
        predictor.learn("rename it to 'draft'")
    used.suggest("rename it to 'draft'", threshold=0)
    typed = "rename it to 'draft'."
    assert used.suggest(typed, threshold=0) == fresh.suggest(typed, threshold=0)


def test_the_edge_of_the_window_is_not_the_start_of_a_line(ghost):
    text = ("word " * 300)[:1_023] + " ```x " + "word " * 1_000 + "can you explain the differ"
    for end in range(4_000, len(text), 100):
        ghost(text[:end])
    assert ghost(text).startswith("ence")


def test_erasing_a_long_text_leaves_little_behind(predictor):
    text = PROSE * 6
    for end in range(len(text), 0, -1):
        predictor.suggest(text[:end])
    assert len(predictor._judge._steps) <= 101


def test_a_dropped_predictor_is_freed_without_the_collector():
    gc.disable()
    try:
        predictor = Predictor.load()
        predictor.learn("write a fucntion")
        predictor.suggest("write a fuc", threshold=0)
        model = weakref.ref(predictor.model)
        del predictor
        assert model() is None
    finally:
        gc.enable()


def test_before_other_words_the_last_letter_is_explained_as_short(predictor):
    explanation = predictor.explain("write a python functio", " please")
    assert (explanation.verdict, explanation.guess) == ("short", "n")


def test_a_list_gives_up_where_every_word_is_refused(predictor):
    asked = []
    predictor.veto = lambda line, word: not asked.append(word)
    assert predictor.next_words("write a ") == []
    assert 0 < len(asked) <= 100


@pytest.mark.parametrize("threshold", [0.8, 0.93, 0.98])
def test_an_explanation_spells_out_the_ghost_at_any_threshold(predictor, threshold):
    predictor.threshold = threshold
    for at in range(1, len(PROSE)):
        explanation = predictor.explain(PROSE[:at], places=False)
        assert explanation.ghost == predictor.suggest(PROSE[:at]).text
        assert "".join(piece.text for piece in explanation.pieces) == explanation.guess
