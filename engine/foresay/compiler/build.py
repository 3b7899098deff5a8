"""Runs the stages, and packs what they keep into a model file."""

import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from foresay.compiled import container
from foresay.compiled.model import FORMAT, GENERAL
from foresay.compiled.ngrams import WHOLE
from foresay.compiler.classes import word_classes
from foresay.compiler.corpus import Keep, read_corpus
from foresay.compiler.counts import Grams, count_grams
from foresay.compiler.recipe import Recipe, Source
from foresay.compiler.smoothing import discounted_shares
from foresay.compiler.vocabulary import Vocabulary, choose_vocabulary
from foresay.errors import ForesayError
from foresay.text.reading import total_bytes
from foresay.text.tokens import START, UNKNOWN

MOST_BYTES = 10_000_000_000  # on disk, so that the wrong folder is refused before it is read


def compile_model(
    recipe: Recipe, output: Path, keep: Keep | None = None, progress: bool = False
) -> dict[str, Any]:
    """Write the model and return its description. `keep` chooses among the sources' texts."""
    size = sum(total_bytes(source.path) for source in recipe.sources)
    if size > MOST_BYTES:
        raise ForesayError(f"the sources hold {size:,} bytes, and the limit is {MOST_BYTES:,}")
    with _bar("reading", progress, total=size, unit="B", unit_scale=True) as bar:
        corpus = read_corpus(recipe, keep, bar.update)
    vocabulary = choose_vocabulary(corpus, recipe)
    arrays, tables = vocabulary.arrays | word_classes(corpus, vocabulary), {}
    registers = sorted({source.register for source in corpus.voice_sources if source.register})
    with _bar("counting", progress, total=recipe.order * (1 + len(registers))) as bar:
        for register in (None, *registers):
            name, levels = register or GENERAL, []
            counted = count_grams(corpus, vocabulary, recipe, register)
            for level in _levels(counted, vocabulary, recipe.smoothing):
                levels.append(level)
                arrays |= {f"{name}.{len(levels)}.{field}": a for field, a in level.items()}
                bar.update()
            predicted = np.delete(levels[0]["counts"], vocabulary.keys.index(START))
            tables[name] = {
                "tokens": int(predicted.sum()),
                "ngrams": [len(level["words"]) for level in levels],
            }

    description = {
        "order": recipe.order,
        "tables": tables,
        "sources": [
            {"name": source.name, "weight": source.weight, "characters": characters}
            | _whereabouts(source, output)
            for source, characters in zip(recipe.sources, corpus.characters, strict=True)
        ],
    }
    container.write(output, FORMAT, description, arrays)
    return description


def _whereabouts(source: Source, output: Path) -> dict[str, Any]:
    """How to read `source` again from the model's folder, to trace a ghost to its line."""
    path, folder = source.path.resolve(), output.parent.resolve()
    if path.anchor != folder.anchor or not (path.is_file() or path.is_dir()):
        return {}  # on another drive, or a pipe
    where = json.loads(json.dumps(source.where, default=str))  # TOML has dates
    relative = Path(os.path.relpath(path, folder)).as_posix()
    return {"path": relative, "field": source.field, "where": where}


def _levels(
    counted: Iterator[Grams], vocabulary: Vocabulary, smoothing: str
) -> Iterator[dict[str, NDArray[Any]]]:
    start, unknown = vocabulary.keys.index(START), vocabulary.keys.index(UNKNOWN)
    for order, (grams, longer) in enumerate(itertools.pairwise(itertools.chain(counted, [None]))):
        assert grams is not None
        chances = discounted_shares(grams, longer, start, smoothing)
        shares = np.floor(WHOLE * chances).astype(np.int64)
        if order == 0:
            # What the discounts free at the bottom is the chance of a word never seen.
            shares[unknown] += WHOLE - shares.sum()
        yield _pack(grams, longer, shares)


def _pack(grams: Grams, longer: Grams | None, shares: NDArray[np.int64]) -> dict[str, NDArray[Any]]:
    """The fields of `foresay.compiled.ngrams.Level`, each in the narrowest type that holds it."""
    contexts = grams.contexts[grams.kept]
    running = np.r_[0, np.cumsum(shares[grams.kept])]
    children: Any = np.zeros(0, np.intp)
    if longer is not None:
        parents = np.r_[np.flatnonzero(grams.kept), len(grams.kept)]
        children = np.searchsorted(longer.contexts[longer.kept], parents)
    fields = {
        "words": grams.words[grams.kept],
        "cumulative": running[1:] - running[np.searchsorted(contexts, contexts)],
        "counts": grams.seen.counts[grams.kept],
        "children": children,
    }
    return {name: a.astype(np.min_scalar_type(a.max(initial=0))) for name, a in fields.items()}


def _bar(title: str, wanted: bool, **style: Any) -> "tqdm[Any]":
    """Shown only on a terminal, and only once the wait is noticeable."""
    return tqdm(desc=title, disable=None if wanted else True, delay=0.5, leave=False, **style)
