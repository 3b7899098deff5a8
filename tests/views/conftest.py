import subprocess
import sys

import pytest

from foresay import Predictor
from foresay.compiler import Recipe, Source, compile_model


@pytest.fixture
def predictor():
    return Predictor.load()


@pytest.fixture
def compiled(tmp_path):
    """Writes `text` to a file, and returns the model compiled from it."""

    def model_of(text, name="corpus.txt", **settings):
        (tmp_path / name).write_text(text, encoding="utf-8")
        model = tmp_path / "own.model"
        compile_model(Recipe((Source(tmp_path / name),), **settings), model)
        return model

    return model_of


@pytest.fixture
def foresay():
    """Runs the command, and returns what it printed: on stderr, if it is meant to fail."""

    def run(*arguments, piped=b"", status=0):
        command = [sys.executable, "-m", "foresay_server", *map(str, arguments)]
        result = subprocess.run(command, input=piped, capture_output=True, check=False)
        assert result.returncode == status, result.stderr
        assert b"Traceback" not in result.stderr
        return (result.stderr if status else result.stdout).decode()

    return run


@pytest.fixture
def secret():
    return "ghp_" + "aB3dE5gH7jK9" * 3
