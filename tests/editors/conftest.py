import contextlib
import os
import signal
import sys
from pathlib import Path

import pytest

from foresay.store import Store

from .neovim import Neovim
from .terminal import Terminal

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def programs():
    folder = os.environ.get("FORESAY_EDITORS")
    assert folder, "run these tests with .ci/editors, which installs the editors"
    return Path(folder)


@pytest.fixture
def examples():
    return ROOT / "docs" / "examples"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home folder with the plugin where the examples expect a clone."""
    home = tmp_path / "home"
    (home / "src" / "foresay").mkdir(parents=True)
    (home / "src" / "foresay" / "nvim-client").symlink_to(ROOT / "nvim-client")
    monkeypatch.setenv("HOME", str(home))
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.delenv(f"XDG_{kind}_HOME", raising=False)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    monkeypatch.chdir(home)
    return home


@pytest.fixture(params=["0.10", "0.12"])
def nvim_program(request, programs):
    return programs / f"nvim-{request.param}" / "bin" / "nvim"


@pytest.fixture
def start(nvim_program, home):
    """Starts Neovim with the plugin set up, or with some other `init`."""
    started = []

    def start(*files, options="{ threshold = 0.5 }", init=None):
        if init is None:
            init = (
                f"vim.opt.runtimepath:append([[{ROOT / 'nvim-client'}]])\n"
                f"require('foresay').setup({options})"
            )
        (home / "init.lua").write_text(init)
        started.append(Neovim(nvim_program, home / "init.lua", files))
        return started[-1]

    yield start
    errors = []
    for editor in started:
        with contextlib.suppress(OSError, EOFError):  # the test has ended it
            errors += [line for line in editor.messages.splitlines() if "traceback" in line]
            os.kill(editor.pid, signal.SIGKILL)
        editor.rpc.close()
    assert not errors


@pytest.fixture
def terminal(programs, home):
    started = []

    def terminal(*command):
        started.append(Terminal(programs / "tools" / "bin" / "tmux", command))
        return started[-1]

    yield terminal
    for each in started:
        each.tmux("kill-server")


@pytest.fixture
def habit(foresay_home):
    """A phrase that the user writes so often that its start brings a long ghost."""
    phrase = "please rerun the flaky checkout suite before merging anything"
    for number in range(12):
        Store().add(f"{phrase} on day {number}", "chat")
    return phrase


@pytest.fixture
def stored(foresay_home):
    return lambda: [entry.text for entry in Store().entries()]
