"""Time from a key to its ghost in Neovim, as a terminal sees it.

    python benchmarks/neovim.py [NVIM...]      # needs pexpect

Each round deletes the last letter of a phrase, which clears the ghost, and times typing it again.
The floor is Neovim echoing the same key with no plugin.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pexpect

PLUGIN = Path(__file__).resolve().parents[1] / "nvim-client"
ROUNDS = 200
PAUSE = 0.03  # for Neovim to finish drawing, so that only the timed key is measured
OPENING, KEY, GHOST = "write a python fu", "n", "ction"
SIZES = {"empty file": 0, "50,000 lines": 50_000}


def drain(editor: "pexpect.spawn[bytes]") -> None:
    while editor.expect([r"(?s).+", pexpect.TIMEOUT], timeout=PAUSE) == 0:
        pass


def milliseconds(nvim: str, folder: Path, lines: int, *, plugin: bool) -> list[float]:
    notes = folder / "notes.txt"
    notes.write_text("".join(f"Line {number} of some long notes.\n" for number in range(lines)))
    setup = f"vim.opt.rtp:append([[{PLUGIN}]]) require('foresay').setup()" if plugin else "return"
    editor = pexpect.spawn(nvim, ["--clean", "-n", "--cmd", f"lua {setup}", str(notes)])
    editor.delaybeforesend = editor.delayafterread = None
    wanted = GHOST if plugin else KEY
    editor.expect_exact("notes.txt")
    editor.send(f"Go{OPENING}{KEY}")
    editor.expect_exact(wanted)
    time.sleep(1)

    times = []
    for _ in range(ROUNDS):
        editor.send("\x7f")  # No ghost follows Backspace.
        drain(editor)
        start = time.perf_counter()
        editor.send(KEY)
        editor.expect_exact(wanted)
        times.append((time.perf_counter() - start) * 1000)
        drain(editor)
    editor.close(force=True)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(FORESAY_HOME=folder, XDG_STATE_HOME=folder, TERM="xterm-256color")
        os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        for nvim in sys.argv[1:] or ["nvim"]:
            print(pexpect.run(f"{nvim} --version").decode().splitlines()[0])
            for name, lines in SIZES.items():
                for label, plugin in (("key to echo, no plugin", False), ("key to ghost", True)):
                    times = milliseconds(nvim, Path(folder), lines, plugin=plugin)
                    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[98]
                    print(f"  {name:13} {label:23} median {median:5.1f} ms   p99 {p99:5.1f} ms")


if __name__ == "__main__":
    main()
