"""Neovim, as a terminal sees it: from a key going in to its ghost coming out."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pexpect

from benchmarks.inputs import Inputs, stored
from benchmarks.processes import CI_CACHE, REPOSITORY, run
from benchmarks.rows import Row, latency, ratio, typical
from benchmarks.timing import Trial, in_turns, take, timed

_SETUP = f"vim.opt.rtp:append([[{REPOSITORY / 'nvim-client'}]]) require('foresay').setup()"
_OPENING, _KEY, _GHOST = "write a python fu", "n", "ction"
_BACKSPACE, _ESCAPE = "\x7f", "\x1c\x0e"  # CTRL-\ CTRL-N, which no other key begins with
_PAUSE = 0.02  # for Neovim to finish drawing, so that only the timed key is measured


class _Neovim:
    def __init__(self, program: Path, home: Path, text: str, *, plugin: bool) -> None:
        (home / "notes.txt").write_text(text)
        environment = os.environ | {
            "FORESAY_HOME": str(home),
            "XDG_STATE_HOME": str(home),
            "TERM": "xterm-256color",
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }
        arguments = [
            "--clean",
            "-n",
            "--cmd",
            f"lua {_SETUP if plugin else ''} return",
            "notes.txt",
        ]
        self._terminal = pexpect.spawn(str(program), arguments, cwd=home, env=environment)
        self._terminal.delaybeforesend = self._terminal.delayafterread = None
        self._answer = _GHOST if plugin else _KEY
        self._terminal.expect_exact("notes.txt")
        self._press(f"Go{_OPENING}{_KEY}", self._answer)
        time.sleep(1)  # for the server to read the history and the file

    def close(self) -> None:
        self._terminal.close(force=True)

    def retyping(self) -> Trial:
        """Backspace clears the ghost and asks for none, so the next comes from the server."""
        while True:
            self._prepare(_BACKSPACE)
            yield timed(self._press, _KEY, self._answer)

    def commanding(self, command: str, answer: str) -> Trial:
        while True:
            self._prepare(f"{_ESCAPE}0$:fclose! | redraw!\r")
            self._prepare(f":Foresay {command}")
            yield timed(self._press, "\r", answer)

    def _press(self, keys: str, answer: str) -> None:
        self._terminal.send(keys)
        self._terminal.expect_exact(answer)

    def _prepare(self, keys: str) -> None:
        self._terminal.send(keys)
        while self._terminal.expect([r"(?s).+", pexpect.TIMEOUT], timeout=_PAUSE) == 0:
            pass


def rows(inputs: Inputs) -> Iterator[Row]:
    programs = sorted(CI_CACHE.glob("nvim-*/bin/nvim"))
    if not programs:
        yield Row("key to ghost", "", needs="what `.ci/editors` installs")
    for program in programs:
        with ExitStack() as stack:
            yield from _measure(inputs, program, stack)


def _measure(inputs: Inputs, program: Path, stack: ExitStack) -> Iterator[Row]:
    def start(text: str, plugin: bool = True) -> _Neovim:
        home = inputs.home(inputs.scale.histories[0])
        return stack.enter_context(closing(_Neovim(program, home, text, plugin=plugin)))

    version = run(program, "--version").split()[1].removeprefix("v")
    # Blank lines put the rest out of sight, where it cannot pass for the answer.
    small, large, _ = ((name, text + "\n" * 30) for name, text in inputs.documents().items())
    editors = {name: start(text) for name, text in (small, large)}
    trials = {"echo": start(small[1], plugin=False).retyping()}
    trials |= {name: editor.retyping() for name, editor in editors.items()}
    times = in_turns(trials, inputs.scale.keys // 30)
    for name in editors:
        figures = [ratio(times[name], times["echo"]), *latency(times[name])]
        yield Row(f"{version}: key to ghost, against its echo with no plugin", name, figures)
    for command, answer in {"why": "threshold", "forget project walrus": "erased"}.items():
        took = take(editors[small[0]].commanding(command, answer), inputs.scale.few)
        what = f"{version}: `:Foresay {command.split()[0]}`"
        yield Row(what, stored(inputs.scale.histories[0]), [typical(took)])
