import itertools
import json

import pytest

from foresay.compiled.model import Model
from foresay.compiler import Recipe, Source, compile_model


@pytest.fixture
def source(tmp_path):
    """Makes a JSON Lines source of texts, or of (person, text) pairs."""
    numbers = itertools.count()

    def make(texts, **settings):
        path = tmp_path / f"source-{next(numbers)}.jsonl"
        records = [
            {"text": t} if isinstance(t, str) else {"person": t[0], "text": t[1]} for t in texts
        ]
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return Source(path, **settings)

    return make


@pytest.fixture
def compiled(tmp_path):
    numbers = itertools.count()

    def build(*sources, **settings):
        path = tmp_path / f"model-{next(numbers)}.safetensors"
        compile_model(Recipe(sources, **settings), path)
        return Model(path)

    return build
