"""The parts of a run. Each is a function from `Inputs` to rows."""

import multiprocessing
import os
import sys
import time
from pkgutil import resolve_name

from benchmarks.inputs import Inputs
from benchmarks.table import Table

# Imported only when chosen, so that a missing package stops no other part. The slow ones are last.
PARTS = {
    "library": "library:rows",
    "yardstick": "yardstick:rows",
    "lsp": "lsp:rows",
    "commands": "commands:rows",
    "compile": "compiling:rows",
    "playground": "playground:rows",
    "browser": "browser:rows",
    "neovim": "neovim:rows",
    "vscode": "vscode:rows",
    "compile-large": "compiling:large_rows",
    "endurance": "endurance:rows",
}


def run_apart(part: str, inputs: Inputs, table: Table) -> bool:
    """Whether the part ran to its end, in a process that no earlier part has grown or warmed."""
    started = time.monotonic()
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(part, inputs, table))
    process.start()
    process.join()
    print(f"{part} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    return process.exitcode == 0


def _run(part: str, inputs: Inputs, table: Table) -> None:
    os.environ["FORESAY_HOME"] = str(inputs.scratch / "unused")  # never the user's own history
    for row in resolve_name(f"benchmarks.{PARTS[part]}")(inputs):
        table.add(part, row)
