"""The exported ES module gives the library's ghosts, wherever it runs."""

import json
import subprocess

import pytest

from foresay import Predictor
from foresay_server.playground.runtime import TESTED_VERSION

from .hosting import PHRASES, PYODIDE

AWKWARD = [
    "🚀🚀 fix the error, it doesn’t handle a naïve implementation",
    "Fix it.\r\n- EXPLAIN the difference in JavaScript\n```\ncode\n",
    "Bitte erkläre den Unterschied 中文 مرحبا",
]
REPLAY = """(predictor, steps) => steps.flatMap(([method, ...rest]) => {
    return predictor[method](...rest) ?? [];
})"""


@pytest.fixture(scope="module")
def steps():
    """Calls that type texts key by key, at several thresholds, learning each text afterwards."""
    phrases = (PHRASES / "prompts.txt").read_text("utf-8").split("\n\n")
    calls = []
    for number, text in enumerate([*AWKWARD, *phrases[:: len(phrases) // 30], *AWKWARD]):
        options = [{}, {"threshold": 0.3}, {"threshold": 0, "after": " the rest"}][number % 3]
        calls += [["suggest", text[:at], options] for at in range(len(text))]
        calls.append(["learn", text])
    return calls


def assert_like_the_library(answers, steps):
    predictor = Predictor.load()
    results = [getattr(predictor, name)(text, **dict(*rest)) for name, text, *rest in steps]
    expected = [result for result in results if result is not None]
    assert len(expected) >= 1000 and sum(bool(ghost.text) for ghost in expected) >= 300
    assert [answer["text"] for answer in answers] == [ghost.text for ghost in expected]
    confidences = [answer["confidence"] for answer in answers]
    assert confidences == pytest.approx([ghost.confidence for ghost in expected], abs=1e-9)


def node(script, folder, given=None):
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(
        subprocess.check_output(command, cwd=folder, input=json.dumps(given).encode(), timeout=300)
    )


def test_in_a_page(visit, site, steps):
    script = f"""async steps => {{
        const {{ load }} = await import("./a folder/foresay.js");
        return ({REPLAY})(await load("a folder"), steps);
    }}"""
    with visit(site + "..") as page:
        assert_like_the_library(page.evaluate(script, steps), steps)


def test_in_a_worker(visit, site, exported, steps):
    (exported.parent / "app-worker.js").write_text(f"""
        import {{ load }} from "./a folder/foresay.js";
        onmessage = async ({{ data }}) => postMessage(({REPLAY})(await load(), data));""")
    script = """steps => new Promise((resolve, reject) => {
        const worker = new Worker("app-worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        setTimeout(reject, 300_000);
        worker.postMessage(steps);
    })"""
    with visit(site + "..") as page:
        assert_like_the_library(page.evaluate(script, steps), steps)


def test_in_node(exported, steps):
    script = f"""
        import {{ json }} from "node:stream/consumers";
        import {{ load }} from "./a folder/foresay.js";
        const steps = await json(process.stdin);
        console.log(JSON.stringify(({REPLAY})(await load("a folder"), steps)));"""
    assert_like_the_library(node(script, exported.parent, steps), steps)


def test_misuse_is_named_and_does_no_harm(exported):
    script = """
        import { load } from "./foresay.js";
        const predictor = await load();
        const results = [];
        for (const call of [
            () => predictor.suggest(3),
            () => predictor.learn(),
            () => predictor.suggest("a", { threshold: 80 }),
            () => load("absent"),
            () => predictor.suggest("cut \\ud83d\\nwrite a python fun").text,
        ]) {
            try { results.push(await call()); } catch (error) { results.push(String(error)); }
        }
        console.log(JSON.stringify(results));"""
    number, nothing, percent, absent, ghost = node(script, exported)
    assert number == "TypeError: foresay: text must be a string, not number"
    assert nothing == "TypeError: foresay: text must be a string, not undefined"
    assert percent == "RangeError: foresay: threshold must be a number from 0 to 1, not 80"
    assert "cannot load" in absent and "absent" in absent
    assert ghost.startswith("ction")


def test_typescript_checks_an_app_against_the_installed_folder(exported, tmp_path):
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules" / "foresay").symlink_to(exported)
    (tmp_path / "app.mts").write_text("""
        import { load } from "foresay";
        const predictor = await load("/foresay/");
        export const ghost: string = predictor.suggest("a", { threshold: 0.5 }).text;
        // @ts-expect-error
        predictor.suggest("a", { threshold: "high" });""")
    tsc = PYODIDE.parent / ".bin" / "tsc"
    command = [tsc, "--strict", "--noEmit", "--module", "nodenext", "app.mts"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stdout) == (0, "")


def test_the_pyodide_that_users_are_told_to_install_is_the_one_tested():
    assert json.loads((PYODIDE / "package.json").read_text())["version"] == TESTED_VERSION
