import json

import pytest

from foresay_server.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def records(folder):
    def write(name, rows):
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return name

    return write


@pytest.fixture
def model_of(folder, printed):
    def build(text, *options):
        (folder / "compiled.txt").write_text(text)
        printed("compile", "compiled.txt", "-o", "model", *options)
        return "model"

    return build


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert main([*arguments]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def result(printed):
    return lambda *arguments: json.loads(printed(*arguments, "--json"))


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main([*arguments]) == 1
        return capsys.readouterr().err

    return run
