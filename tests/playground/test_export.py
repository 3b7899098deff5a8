"""What the export writes. tests/browser runs it, with the real Pyodide."""

import json
import subprocess
import sys
import zipfile

import pytest

from foresay.store import Store
from foresay_server.playground.runtime import FILES, TESTED_VERSION

from .running import RHYME, foresay, small_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return small_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def export(tmp_path, model):
    """Runs the export in a project whose Pyodide is a stand-in."""
    pyodide = tmp_path / "node_modules" / "pyodide"
    pyodide.mkdir(parents=True)
    for name in FILES:
        (pyodide / name).write_text(name)
    (here := tmp_path / "app").mkdir()
    return lambda *arguments: foresay("export", "web", "--model", model, *arguments, cwd=here)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_it_reports_what_it_wrote(export, tmp_path):
    report = json.loads(export("-o", tmp_path / "site", "--json").stdout)
    written = contents(tmp_path / "site")
    assert report["files"] == {name: len(content) for name, content in written.items()}
    assert {"index.html", "foresay.js", "foresay.d.ts", "pyodide/pyodide.mjs"} <= written.keys()
    assert b"Permission is hereby granted" in written["NOTICE.md"]


def test_the_history_makes_no_difference_to_it(export, tmp_path):
    export("-o", tmp_path / "before")
    Store().add("rename the walrus ledger before the audit", "chat")
    export("-o", tmp_path / "after")
    assert contents(tmp_path / "before") == contents(tmp_path / "after") != {}


def test_the_archive_answers_with_the_standard_library_alone(export, tmp_path):
    export("-o", tmp_path / "site")
    with zipfile.ZipFile(tmp_path / "site" / "engine.zip") as archive:
        assert not [name for name in archive.namelist() if "server" in name]
        archive.extractall(tmp_path / "engine")
    request = {"method": "inspect", "before": RHYME[:-3], "after": "", "threshold": 0.1}
    script = f"import session; print(session.Session().answer({json.dumps(request)!r}))"
    reply = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path / "engine")
    assert json.loads(reply)["explanation"]["ghost"].startswith("ine")


def test_it_replaces_an_export_and_keeps_what_was_added_to_it(export, tmp_path):
    site = tmp_path / "site"
    export("-o", site)
    first = contents(site)
    (site / "index.html").write_text("stale")
    (site / "CNAME").write_text("mine")
    assert export("-o", site).returncode == 0
    assert contents(site) == first | {"CNAME": b"mine"}


def test_it_overwrites_nothing_else(export, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("mine")
    assert "holds other files" in export("-o", site).stderr
    assert "is a file" in export("-o", site / "index.html").stderr
    assert contents(site) == {"index.html": b"mine"}


def test_without_pyodide_it_gives_the_remedy_and_writes_nothing(tmp_path):
    for option in ([], ["--pyodide", tmp_path]):
        result = foresay("export", "web", "-o", "site", *option, cwd=tmp_path)
        assert result.returncode == 1
        assert f"npm install pyodide@{TESTED_VERSION}" in result.stderr
    assert not (tmp_path / "site").exists()
