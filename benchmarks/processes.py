"""Runs foresay's command, and watches what a process and its children use."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

FORESAY = (sys.executable, "-m", "foresay_server")
REPOSITORY = Path(__file__).resolve().parents[1]
CI_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "foresay-ci"


def run(*command: str | Path, home: Path | None = None, cwd: Path | None = None) -> str:
    """The output of a command that must succeed. `home` is its FORESAY_HOME."""
    environment = os.environ | ({"FORESAY_HOME": str(home)} if home else {})
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def resident_bytes(pid: int) -> float:
    return sum(process.memory_info().rss for process in _family(pid))


def processor_seconds(pid: int) -> float:
    seconds = 0.0
    for process in _family(pid):
        with contextlib.suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            seconds += used.user + used.system + used.children_user + used.children_system
    return seconds


def is_busy(pid: int) -> bool:
    before = processor_seconds(pid)
    time.sleep(0.15)  # many ticks of the clock that counts processor time
    return processor_seconds(pid) != before


def _family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]
