"""The benchmark command runs and reports. No test here looks at how long anything took."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
HEADING = "| part | what | input | figure | target | result |"
# For each part that needs no other program, the figures that it holds to a target.
TARGETS = {
    "library": set(),
    "lsp": {"ratio", "p99", "memory", "CPU"},
    "commands": {"time"},
    "playground": set(),
    "compile-large": {"speed", "peak", "ratio"},
    "endurance": {"ratio"},
}


def benchmarks(*arguments):
    command = [sys.executable, "-m", "benchmarks", "--quick", *map(str, arguments)]
    return subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, timeout=600)


def rows_of(*arguments):
    done = benchmarks("--json", *arguments)
    assert done.returncode == 0, done.stderr
    header, *rows = map(json.loads, done.stdout.splitlines())
    assert "the model has seen" in header["description"]
    return rows


def scorer(folder, program):
    """Stands in for the published methods' scorer, which is not part of this repository."""
    (folder / "scorer.py").write_text(f"import json, sys\n{program}")
    return folder / "scorer.py"


@pytest.mark.parametrize("part", TARGETS)
def test_a_part_measures_each_row_and_judges_those_with_a_target(part, foresay_home):
    rows = rows_of(part)
    assert len({(row["what"], row["input"]) for row in rows}) == len(rows) > 1
    judged = set()
    for row in rows:
        assert row["part"] == part
        assert row["figures"]
        assert all(figure["value"] >= 0 for figure in row["figures"])
        names = {each["name"] for each in row["figures"] if each["at_most"] or each["at_least"]}
        assert row["result"] in (("met", "missed") if names else ("",))
        judged |= names
    assert judged == TARGETS[part]
    assert not foresay_home.exists()


def test_ratios_are_judged_and_printed_as_the_docs_give_them(tmp_path):
    times = {
        "foresay": {"median_us": 40, "p99_us": 1500},
        "successor": {"median_us": 80, "p99_us": 250},
    }
    program = scorer(tmp_path, f"print(json.dumps({times}[sys.argv[-1]]))")
    *_, heading, _, median, p99 = benchmarks(
        "yardstick", "--yardstick", program
    ).stdout.splitlines()
    assert heading == HEADING
    assert HEADING in (REPOSITORY / "docs" / "speed.md").read_text(encoding="utf-8")
    assert median.endswith("| ratio 0.5×, median 40 µs, successor 80 µs | ratio ≤ 0.5× | met |")
    assert p99.endswith("| ratio 6×, p99 1.5 ms, successor 250 µs | ratio ≤ 1× | missed |")


def test_a_missing_program_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    needs = {"yardstick": "--yardstick", "neovim": ".ci/editors", "vscode": ".ci/vscode"}
    needs["browser"] = ".ci/browser"
    for row, remedy in zip(rows_of(*needs), needs.values(), strict=True):
        assert row["result"] == "not measured"
        assert remedy in row["needs"]


def test_a_failed_part_fails_the_run_but_stops_no_other(tmp_path):
    done = benchmarks("yardstick", "compile", "--yardstick", scorer(tmp_path, "sys.exit('no')"))
    assert done.returncode == 1
    assert "these parts failed: yardstick\n" in done.stderr
    assert "| compile |" in done.stdout


@pytest.mark.parametrize("option", ["--prompts", "--corpus", "--yardstick"])
def test_a_missing_input_is_refused_before_anything_is_timed(option, tmp_path):
    done = benchmarks(option, tmp_path / "absent.txt")
    assert (done.returncode, done.stdout) == (1, "")
    assert "absent.txt" in done.stderr
    assert "Traceback" not in done.stderr
