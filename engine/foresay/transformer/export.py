"""Writes the folder that transformers loads."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from safetensors import SafetensorError
from safetensors.numpy import save_file

from foresay import __version__
from foresay.compiled.model import Model
from foresay.errors import ForesayError
from foresay.text.tokens import END, START, UNKNOWN
from foresay.transformer.pruning import Pruned
from foresay.transformer.tokenizer import NAMES, tokenizer_json
from foresay.transformer.weights import LONGEST_INPUT, llama_config, llama_weights

MOST_PARAMETERS = 2_000_000_000
_WEIGHTS, _CONFIG = "model.safetensors", "config.json"
_SIGNATURE = "foresay_version"  # in the configuration, it marks a folder as ours to replace


def export_transformer(
    model: Model, folder: Path, parameters: int, words: int | None = None
) -> dict[str, int]:
    """Write at most `parameters` into `folder`, and return the sizes of what was kept."""
    if parameters > MOST_PARAMETERS:
        raise ForesayError(f"an export can have at most {MOST_PARAMETERS:,} parameters")
    if words is not None and words < 1:
        raise ForesayError("an export needs at least one word")
    if folder.exists() and not _may_replace(folder):
        raise ForesayError(f"{folder} exists and is not an earlier export: choose another with -o")
    with model.damage_named:
        pruned = Pruned(model, parameters, words)
        weights, documents = llama_weights(pruned), _documents(pruned)

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=folder) as name:
        scratch = Path(name)
        for file, document in documents.items():
            (scratch / file).write_bytes(json.dumps(document, indent=1).encode() + b"\n")
        try:
            save_file(weights, scratch / _WEIGHTS, {"format": "pt"})
        except SafetensorError as error:
            raise ForesayError(f"cannot write {folder / _WEIGHTS}: {error}") from error
        shutil.copymode(scratch / _CONFIG, scratch / _WEIGHTS)  # safetensors makes it private
        for file in (*documents, _WEIGHTS):
            (scratch / file).replace(folder / file)
    return {
        "parameters": sum(matrix.size for matrix in weights.values()),
        "words": pruned.words,
        "tokens": len(pruned.tokens),
        "contexts": len(pruned.contexts),
        "bytes": (folder / _WEIGHTS).stat().st_size,
    }


def _may_replace(folder: Path) -> bool:
    if (config := folder / _CONFIG).is_file():
        return _SIGNATURE.encode() in config.read_bytes()
    return folder.is_dir() and all(path.name.startswith(".") for path in folder.iterdir())


def _documents(pruned: Pruned) -> dict[str, dict[str, Any]]:
    model = pruned.model
    unknown, start, end, line_end = (
        pruned.tokens.index(model.id_of(key)) for key in (UNKNOWN, START, END, "\n")
    )
    ids = {"bos_token_id": start, "eos_token_id": end, "pad_token_id": end}
    # Like a ghost, generation stays on its line. Greedy search would repeat blank lines for ever.
    generation = {"eos_token_id": [end, line_end], "suppress_tokens": [unknown, start]}
    return {
        _CONFIG: llama_config(pruned.layout) | ids | {_SIGNATURE: __version__},
        "generation_config.json": ids | generation,
        "tokenizer.json": tokenizer_json(model, pruned.tokens),
        "tokenizer_config.json": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "eos_token": NAMES[END],
            "pad_token": NAMES[END],
            "padding_side": "left",
            "model_max_length": LONGEST_INPUT,
            "model_input_names": ["input_ids", "attention_mask"],
            "split_special_tokens": True,  # "</s>" in a text is text
            "clean_up_tokenization_spaces": False,
        },
    }
