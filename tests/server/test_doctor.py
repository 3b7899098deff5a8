import json

from foresay.store import Store
from foresay_server.cli import main


def findings(capsys, *arguments):
    status = main(["doctor", "--json", *arguments])
    found = json.loads(capsys.readouterr().out)
    failures = {finding["check"]: finding["detail"] for finding in found if not finding["ok"]}
    assert status == (1 if failures else 0)
    return failures


def test_a_fresh_install_is_well_and_stays_untouched(capsys, foresay_home):
    assert main(["doctor"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[:2] for line in lines] == [["ok", n] for n in ("model", "store", "server")]
    assert "'ence" in lines[-1]
    assert not foresay_home.exists()


def test_a_damaged_model_and_store_get_remedies(capsys, tmp_path):
    (model := tmp_path / "cut short").write_bytes(b"\x10\0\0")
    store = Store()
    store.add("a prompt", "chat")
    store.path.write_bytes(b"rubbish " * 100)
    failures = findings(capsys, "--model", str(model))
    assert failures.keys() == {"model", "store"}
    assert str(model) in failures["model"]
    assert "Move it away" in failures["store"]


def test_a_store_that_cannot_be_made(capsys, foresay_home):
    foresay_home.write_text("in the way")
    assert "FORESAY_HOME" in findings(capsys)["store"]


def test_a_server_that_cannot_start(capsys, tmp_path, monkeypatch):
    (tmp_path / "pygls.py").write_text("raise SystemExit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "reinstall" in findings(capsys)["server"]
