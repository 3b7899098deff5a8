"""Finds Pyodide on this machine. foresay downloads nothing, so the user installs it with npm."""

from pathlib import Path

from foresay import ForesayError

TESTED_VERSION = "314.0.8"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_INSTALL = f"`npm install pyodide@{TESTED_VERSION}`"


def pyodide_files(folder: Path | None) -> dict[str, bytes]:
    """What it takes to run Pyodide, from `folder` or else from where Node would import it."""
    folder = folder or _installed()
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise ForesayError(
            f"{folder} has no {missing[0]}, so it is not Pyodide {TESTED_VERSION}: "
            f"run {_INSTALL}, and use the folder node_modules/pyodide"
        )
    return {name: (folder / name).read_bytes() for name in FILES}


def _installed() -> Path:
    here = Path.cwd()
    for parent in (here, *here.parents):
        if (folder := parent / "node_modules" / "pyodide").is_dir():
            return folder
    raise ForesayError(
        "the web export needs Pyodide, and foresay downloads nothing by itself: "
        f"run {_INSTALL} in this folder and try again, or name its folder with --pyodide"
    )
