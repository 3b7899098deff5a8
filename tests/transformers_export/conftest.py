import json
import os
from pathlib import Path

import pytest

from foresay.compiled.model import Model
from foresay.compiler import Recipe, Source, compile_model
from foresay.transformer.export import export_transformer

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def budget():
    return int(os.environ.get("FORESAY_EXPORT_PARAMETERS", 8_000_000))


@pytest.fixture(scope="session")
def model():
    return Model()


@pytest.fixture(scope="session")
def exported(model, budget, tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    sizes = export_transformer(model, folder, budget)
    print(json.dumps(sizes))
    yield folder, sizes
    (folder / "model.safetensors").unlink()


@pytest.fixture
def export_of(tmp_path):
    """Compiles a text, and exports the whole of its model to a folder."""

    def export(text, order=5):
        (tmp_path / "text.txt").write_text(text)
        compile_model(Recipe((Source(tmp_path / "text.txt"),), order), tmp_path / "model")
        model = Model(tmp_path / "model")
        assert export_transformer(model, tmp_path / "llama", 10**6)["tokens"] == len(model.keys)
        return model, tmp_path / "llama"

    return export


@pytest.fixture(scope="session")
def prose():
    """The project's own phrases and manual: prompts, commit messages, Markdown and code."""
    files = [*sorted(ROOT.glob("artifacts/phrases/*.txt")), *sorted(ROOT.glob("docs/*.md"))]
    paragraphs = [file.read_text("utf-8").split("\n\n") for file in files]
    return [text[:600] for texts in paragraphs for text in texts[:: len(texts) // 60 + 1]]
