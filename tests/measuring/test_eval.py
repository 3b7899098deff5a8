import math
from pathlib import Path

import pytest

from foresay import DEFAULT_THRESHOLD, Predictor
from foresay.compiled.model import Model
from foresay.measuring.curve import LADDER, Curve
from foresay.measuring.scoring import Score
from foresay.measuring.sessions import LONGEST_TEXT, Session
from foresay.text.tokens import END, START

HABIT = "rebalance the quokka ledger before lunch"
TEXTS = [HABIT, "write a python function to sort a list", HABIT, HABIT + ", please", "ok"]


def typed_slowly(texts, threshold, warm):
    """The rules in docs/measuring.md, key by key."""
    predictor = Predictor.load()
    keys = shown = right = met = taken = 0
    for text in texts:
        ghosts = {
            at: predictor.suggest(text[:at], "", threshold).text for at in range(1, len(text))
        }
        fits = {at for at, ghost in ghosts.items() if ghost and text.startswith(ghost, at)}
        shown, right, at = shown + sum(map(bool, ghosts.values())), right + len(fits), 0
        while at < len(text):
            at, keys = at + 1, keys + 1
            met += bool(ghosts.get(at))
            if at in fits:
                at, keys, taken = at + len(ghosts[at]), keys + 1, taken + 1
        if warm:
            predictor.learn(text)
    characters = sum(map(len, texts))
    return {
        "threshold": threshold,
        "saved": 100 * (1 - keys / characters),
        "precision": 100 * right / shown,
        "precision_as_met": 100 * taken / met,
        "coverage": 100 * shown / (characters - len(texts)),
        "wrong_per_100_keys": 100 * (shown - right) / (characters - len(texts)),
    }


def row(evaluation, threshold=DEFAULT_THRESHOLD):
    return next(point for point in evaluation["thresholds"] if point["threshold"] == threshold)


@pytest.mark.parametrize(
    ("person", "options", "warm"),
    [(0, [], True), ("a", ["--cold"], False), (None, [], False), (None, ["--warm"], True)],
)
def test_figures_are_those_of_typing_key_by_key(records, result, person, options, warm):
    file = records("texts.jsonl", [{"text": text, "person": person} for text in TEXTS])
    evaluation = result("eval", file, "--threshold", "0.41", *options)
    assert evaluation["warm"] is warm
    for threshold in (0.3, 0.41, DEFAULT_THRESHOLD):
        assert row(evaluation, threshold) == pytest.approx(typed_slowly(TEXTS, threshold, warm))
    ghosts = sum(band["shown"] for band in evaluation["reliability"])
    right = sum(band["shown"] * band["hit_rate"] for band in evaluation["reliability"])
    assert 100 * right / ghosts == pytest.approx(row(evaluation, 0.5)["precision"])


def test_one_persons_habit_helps_nobody_else(records, result):
    alone = records("alone.jsonl", [{"text": HABIT, "person": "a"}] * 4)
    apart = records("apart.jsonl", [{"text": HABIT, "person": name} for name in "abcd"])
    cold = row(result("eval", alone, "--cold"))["saved"]
    assert row(result("eval", apart))["saved"] == cold < row(result("eval", alone))["saved"]
    assert [result("eval", file)["sessions"] for file in (alone, apart)] == [1, 4]


def test_a_session_in_parts_gives_the_same_ghosts():
    def ghosts(sessions):
        replays = (pair for session in sessions for pair in session.replay(None))
        return [predictor.suggest(text[:12], "", 0.3) for predictor, text in replays]

    parts = list(Session(TEXTS, warm=True).parts(50))
    assert len(parts) == 3
    assert ghosts(parts) == ghosts([Session(TEXTS, warm=True)]) != ghosts([Session(TEXTS, False)])


def curve_of(precisions):
    curve = Curve()
    for rung, (threshold, precision) in enumerate(zip(LADDER, precisions, strict=True)):
        curve.scores[threshold] = Score(100, 70 + rung, 100, shown=[100], right=[precision])
    return curve


@pytest.mark.parametrize(
    ("precisions", "threshold", "saved", "precision"),
    [
        ([60, 70, 86, 94, 95, 96, 97, 98, 99, 99, 99, 99], 0.585, 27.5, 90),
        ([60, 61, 62, 63, 64, 65, 66, 89, 93, 95, 99, 99], 0.8625, 22.75, 90),
        ([95] * 12, 0.3, 30, 95),
        ([80] * 12, 0.99, 19, 80),
    ],
)
def test_the_figure_at_90_is_interpolated(precisions, threshold, saved, precision):
    point = curve_of(precisions).at_90()
    found = point["threshold"], point["saved"], point["precision"]
    assert found == pytest.approx((threshold, saved, precision))


def test_next_words_unknown_words_and_perplexity(records, result, model_of):
    path = model_of("pick apples\n\n" * 9 + "pick pears\n\n" * 3, "--order", "2")
    file = records(
        "texts.jsonl", [{"text": f"Pick {fruit}"} for fruit in ("Apples", "pears", "figs")]
    )
    model = Model(path)
    pairs = [(START, " pick")] * 3 + [(" pick", " apples"), (" pick", " pears")]
    pairs += [(" apples", END), (" pears", END), (" figs", END)]
    chances = [model.general.probability([model.id_of(a)], model.id_of(b)) for a, b in pairs]
    assert result("eval", file, "--model", path)["words"] == pytest.approx(
        {
            "top_1": 100 / 3,
            "top_3": 200 / 3,
            "unknown": 100 / 6,
            "perplexity": math.prod(chances) ** (-1 / len(chances)),
        }
    )


def test_the_fingerprint_tells_models_apart(records, result, model_of):
    file = records("texts.jsonl", [{"text": "ok"}])
    shipped, own = result("eval", file), result("eval", file, "--model", model_of("ok then"))
    assert result("eval", file)["fingerprint"] == shipped["fingerprint"] != own["fingerprint"]


def test_the_report_and_its_plot(records, result, printed):
    file = records("$my$ texts.jsonl", [{"prompt": text} for text in TEXTS])
    report = printed("eval", file, "--field", "prompt", "--plot", "curve.svg")
    saved = row(result("eval", file, "--field", "prompt"))["saved"]
    [default] = [line for line in report.splitlines() if line.endswith("default")]
    assert default.split()[1] == f"{saved:.2f}"
    assert "90% precision" in report
    assert "$my$ texts.jsonl: 5 texts" in Path("curve.svg").read_text("utf-8")


def test_a_text_with_nothing_to_predict_is_reported_and_plotted(records, printed):
    report = printed("eval", records("caf\udce9.jsonl", [{"text": "?"}]), "--plot", "curve.png")
    assert report.splitlines()[-1].split()[:3] == ["-", "-", "-"]
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([], [], "no text to measure on in texts.jsonl"),
        ([{"body": "hi"}], [], "texts.jsonl:1: no field 'text'"),
        ([{"text": "a"}, {"text": "a" * (LONGEST_TEXT + 1)}], [], "texts.jsonl:2: a text of over"),
        ([{"text": "hi"}], ["--threshold", "nan"], "from 0 to 1"),
        ([{"text": "hi"}], ["--model", "texts.jsonl"], "not a foresay model"),
        ([{"text": "hi"}], ["--plot", "texts.jsonl"], "name a file (.png"),
    ],
)
def test_bad_input_names_its_cause(records, refusal, rows, options, cause):
    assert cause in refusal("eval", records("texts.jsonl", rows), *options)
