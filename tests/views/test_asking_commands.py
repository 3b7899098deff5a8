import json
import subprocess
import sys

import pytest

from foresay.store import Store

FUN = "write a python fun"
QUIET = "how to convert a string to "
OPENING = "please feed the wal"
COMMANDS = [("suggest", FUN), ("next", FUN), ("explain", FUN), ("try",)]


def test_suggest(foresay, predictor, foresay_home):
    ghost, confidence = predictor.suggest(FUN)
    assert ghost.startswith("ction")
    assert foresay("suggest", FUN) == f'"{ghost}"  {confidence:.2f}\n'
    assert json.loads(foresay("suggest", FUN, "--json")) == {
        "text": ghost,
        "confidence": confidence,
    }
    assert foresay("suggest", QUIET) == foresay("suggest", FUN, "--after", "c") == "(no ghost)\n"
    assert foresay("suggest", QUIET, "--threshold", "0").startswith('"')
    assert not foresay_home.exists()


def test_every_command_draws_on_the_store(foresay):
    store = Store()
    for text in ["please feed the walrus"] * 3 + ["run the tests"]:
        store.add(text, "chat")
    assert foresay("suggest", OPENING).startswith('"rus')
    assert foresay("try", piped=OPENING.encode()).startswith('"rus')
    assert "walrus" in foresay("next", "please feed the ")
    assert '3 of 3 times after "^ please feed the"' in foresay("explain", OPENING)
    assert "rus" not in foresay("suggest", OPENING, "--history", "1")
    store.forget("python function")
    assert foresay("suggest", FUN, "--history", "0") == "(no ghost)\n"


def test_a_damaged_store_is_reported_and_the_model_still_answers():
    path = Store().path
    path.parent.mkdir()
    path.write_text("not a database")
    command = [sys.executable, "-m", "foresay_server", "suggest", FUN]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.startswith('"ction')
    assert str(path) in result.stderr


def test_next_as_json(foresay, compiled):
    model = compiled("the third thing was the third example. the thing worked.")

    def listed(*options):
        return json.loads(foresay("next", "the th", "--model", model, "--json", *options))

    assert [(word["text"], word["replaces"]) for word in listed("-k", "1")] == [("third", 2)]
    assert [tuple(word.values()) for word in listed("--order", "2")] == [
        ("third", 2, 2 / 3, 2),
        ("thing", 1, 1 / 3, 2),
        ("the", 3, 3 / 13, 1),
    ]
    assert [order["order"] for order in listed("--by-order")] == [3, 2, 1]
    assert listed("--by-order", "--order", "2")[0]["words"][0]["seen"] == 2


@pytest.mark.parametrize("options", [(), ("--by-order",), ("--order", "2")])
def test_next_with_nothing_to_list(foresay, options):
    assert foresay("next", "a qzxqzx", *options) == "(no words)\n"


def test_explain_as_json(foresay):
    explanation = json.loads(foresay("explain", QUIET, "--json", "--threshold", "0.9"))
    assert (explanation["verdict"], explanation["threshold"]) == ("unsure", 0.9)
    assert explanation["guess"].startswith(explanation["pieces"][0]["text"])


def test_try_answers_piped_lines_however_they_were_saved(foresay):
    clean = foresay("try", "--json", piped=f"{FUN}\n\n{QUIET}\n{FUN}\n".encode())
    assert [json.loads(line)["text"][:5] for line in clean.splitlines()] == [
        "ction",
        "",
        "",
        "ction",
    ]
    assert foresay("try", "--json", piped=f"\ufeff{FUN}\r\n\r\n{QUIET}\r\n{FUN}".encode()) == clean


@pytest.mark.parametrize("command", COMMANDS)
def test_a_missing_model_is_named(foresay, command):
    assert "no-such.model" in foresay(*command, "--model", "no-such.model", status=1)


@pytest.mark.parametrize(
    "arguments",
    [
        ("suggest", FUN, "--threshold", "nan"),
        ("suggest", FUN, "--threshold", "80"),
        ("explain", FUN, "--history", "-1"),
        ("next", FUN, "-k", "0"),
        ("next", FUN, "--order", "two"),
    ],
)
def test_a_bad_option_is_named(foresay, arguments):
    assert f"{arguments[2]}: '{arguments[3]}' is not a" in foresay(*arguments, status=2)


def test_the_views_need_only_the_standard_library():
    script = """if True:
        import sys
        loaded = set(sys.modules)
        from foresay import Predictor
        predictor = Predictor.load()
        predictor.suggest("a fun"), predictor.next_words("a fun")
        assert "foresay.explaining" not in sys.modules
        from foresay.views.orders import by_order
        predictor.explain("write a python fun"), by_order(predictor, "a fun")
        packages = {name.partition(".")[0] for name in set(sys.modules) - loaded}
        print(*packages - (sys.stdlib_module_names - {"sqlite3"}))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "foresay\n"
