"""Runs the worked example in docs/how-it-works.md."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/how-it-works.md").read_text("utf-8")
# These change whenever the gate is rebuilt.
GATE_FIGURE = re.compile(r"\b(probability|chance|confidence|threshold) [01]\.\d+")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.S | re.M))


def test_the_example_prints_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", blocks("console"), re.M)
    assert len(commands) == PAGE.count("\n$ ") > 0
    for command, shown in commands:
        printed = subprocess.check_output(command, shell=True, text=True)
        printed = printed.replace(str(tmp_path.resolve()), "…")
        assert GATE_FIGURE.sub(r"\1", printed) == GATE_FIGURE.sub(r"\1", shown), command

    example = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "how it works", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed
