import pytest

from foresay import Predictor
from foresay.sources.history import INDEXED_CHARACTERS, History
from foresay.sources.passages import Passages

PHRASE = "regenerate the kumquat fixtures before lunch"
SECRET_LINE = "the password is " + "plum-Otter-77"


def test_a_repeated_phrase_comes_back_whole(predictor, ghost):
    assert "kumquat" not in ghost("regenerate the k", 0)
    for _ in range(6):
        predictor.learn(PHRASE)
    assert ghost("regenerate the k") == "umquat fixtures before lunch"


@pytest.mark.parametrize(("old", "new"), [("kumquat", "kumara"), ("kumara", "kumquat")])
def test_recent_text_counts_for_more(predictor, ghost, old, new):
    for text in [f"check the {old}"] * 3 + ["and now for other things"] * 80:
        predictor.learn(text)
    for _ in range(3):
        predictor.learn(f"check the {new}")
    assert ghost("check the kum", 0.3).startswith(new[3:])


def test_the_oldest_of_a_long_history_still_counts(predictor, ghost):
    filler = "carry on with the next part of the plan " * 10
    predictor.history = History([PHRASE] * 4 + [filler] * (INDEXED_CHARACTERS // len(filler) + 1))
    assert " kumquat" not in predictor.history.places
    assert ghost("regenerate the kum").startswith("quat")
    assert ghost("regenerate the kumquat ").startswith("fixtures")


def test_a_history_built_at_once_equals_one_learned_text_by_text(predictor):
    texts = [f"{PHRASE} number {n % 7} " + "and more " * (n % 3 * 70) for n in range(30)]
    for text in texts:
        predictor.learn(text)
    built = Predictor.load()
    built.history = History(texts)
    for at in range(1, len(texts[0])):
        assert built.suggest(texts[0][:at], "", 0) == predictor.suggest(texts[0][:at], "", 0)


def test_the_writers_spelling_is_kept(predictor, ghost):
    predictor.learn("why does loadKumquatIndex return nothing")
    assert ghost("rename loadKu", 0.5).startswith("mquatIndex")


def test_earlier_words_of_the_text_count(ghost):
    assert ghost("The zorblaxer is slow.\nProfile the zorb").startswith("laxer")


def test_open_documents_count_until_they_close(predictor, ghost):
    predictor.documents = Passages(["The zorblaxer is slow. The zorblaxer is old."])
    assert ghost("Profile the zorb").startswith("laxer")
    predictor.documents = Passages()
    assert ghost("Profile the zorb") == ""


def test_the_projects_words_count(predictor, ghost):
    predictor.project = Passages(["src/billing.py", "parse_args parse_invoice load_ledger"])
    assert ghost("fix the bug in parse_inv").startswith("oice")


def test_a_slip_is_not_offered_until_it_is_a_habit(predictor, ghost):
    predictor.learn("write a fucntion that sorts")
    for typed in ("write a fu", "write a fuc", "write a fucn"):
        assert "fucntion" not in typed + ghost(typed, 0)
    predictor.learn("the fucntion is called that on purpose")
    assert ghost("write a fuc", 0.3).startswith("ntion")


def test_the_writers_profanity_is_not_offered(predictor, ghost):
    for _ in range(5):
        predictor.learn("fix this fu" + "cking build")
    assert "king" not in ghost("fix this fuc", 0) + ghost("fix this ", 0)


def test_no_source_gives_a_secret_back(predictor, ghost):
    for _ in range(3):
        predictor.learn(SECRET_LINE)
    predictor.documents = predictor.project = Passages([SECRET_LINE] * 3)
    for before in ("", SECRET_LINE + "\n", SECRET_LINE + " or ", "the password is:\nplum-Otter "):
        assert "tter" not in ghost(before + "try plum-O", 0)


@pytest.mark.parametrize("edge", range(1_005, 1_026, 4))
def test_a_secret_announced_outside_the_window_stays_secret(ghost, edge):
    opening = ("a " * 1_024)[:edge] + "\nthe password is:\n\nplumotterkin\n"
    assert "erkin" not in ghost(opening + "a line of filler here\n" * 145 + "plumott", 0)


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_secret_cut_by_the_edge_of_the_window_stays_secret(ghost, separator):
    opening = ("a " * 1_024)[: 1_024 - len("the password is ")] + SECRET_LINE + separator
    assert "tter" not in ghost(opening + "b " * 1_600 + "try plum-O", 0)


def test_the_writers_own_language_is_completed(predictor, ghost):
    for _ in range(3):
        predictor.learn("Bitte erkläre mir den Unterschied zwischen beiden")
    assert ghost("Bitte erkläre mir den Unt").startswith("erschied")


def test_a_vetoed_ghost_is_cut_short(predictor, ghost):
    for _ in range(4):
        predictor.learn(PHRASE)
    predictor.veto = lambda line, ghost: "fixtures" in line + ghost
    assert ghost("regenerate the k") == "umquat "


def test_the_line_after_a_passwords_label_is_explained_as_secret(predictor):
    assert predictor.explain("the password is:\nswordfish swordf").verdict == "secret"
