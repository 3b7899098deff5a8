"""Writes the page, the embeddable module, the engine and Pyodide as a static folder."""

import io
import json
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import foresay
from foresay import ForesayError
from foresay.compiled.model import SHIPPED, Model
from foresay.ghost import gate
from foresay_server.playground.files import HERE, page_files
from foresay_server.playground.overview import overview
from foresay_server.playground.runtime import pyodide_files

_ENGINE = "engine.zip"
# With this, Node takes the scripts for ES modules, and npm can install the folder.
_PACKAGE = {
    "name": "foresay",
    "version": foresay.__version__,
    "private": True,
    "type": "module",
    "exports": {"types": "./foresay.d.ts", "default": "./foresay.js"},
}
_PYODIDE_NOTICE = (
    "pyodide/ holds unchanged files of Pyodide, under the Mozilla Public License 2.0. "
    "Its source is at https://github.com/pyodide/pyodide."
)


def export_web(
    model: Model, folder: Path, pyodide: Path | None = None, curve: Path | None = None
) -> dict[str, int]:
    """Write the export, over an earlier one if it is there, and give the size of each file."""
    if folder.exists() and not folder.is_dir():
        raise ForesayError(f"{folder} is a file: name a folder")
    if folder.exists() and any(folder.iterdir()) and not _is_export(folder):
        raise ForesayError(f"{folder} holds other files: name a new or empty folder")
    # All is gathered first, so that a fault in the input leaves the folder as it was.
    files = {
        **{f"pyodide/{name}": content for name, content in pyodide_files(pyodide).items()},
        "overview.json": overview(model, curve),
        _ENGINE: _engine_archive(model),
        "foresay.d.ts": (HERE / "exported" / "foresay.d.ts").read_bytes(),
        "package.json": json.dumps(_PACKAGE, indent=2).encode(),
        "NOTICE.md": _notice(model).encode(),
        **page_files("exported"),
    }
    (folder / "pyodide").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return {name: len(content) for name, content in files.items()}


def _is_export(folder: Path) -> bool:
    return (folder / _ENGINE).is_file() and (folder / "foresay.js").is_file()


def _engine_archive(model: Model) -> bytes:
    """The engine as a wheel installs it, with `model` in place of the shipped one."""
    package = Path(foresay.__file__).parent
    members = {
        path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")
    } | {
        f"foresay/artifacts/{SHIPPED.name}": model.path,
        f"foresay/artifacts/{gate.SHIPPED.name}": gate.SHIPPED,
        "session.py": HERE / "session.py",
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, path in sorted(members.items()):
            # A ZipInfo has a fixed date, so the same engine gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _notice(model: Model) -> str:
    parts = ["# foresay", distribution("foresay").read_text("licenses/LICENSE") or ""]
    parts += ["# Pyodide", _PYODIDE_NOTICE]
    if model.path == SHIPPED:
        parts.append(SHIPPED.with_name("SOURCES.md").read_text("utf-8"))
    return "\n\n".join(part.strip() for part in parts) + "\n"
