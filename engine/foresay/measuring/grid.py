"""The recipes that a sweep tries, and the writing of one back to a file."""

import dataclasses
import itertools
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from foresay.compiler import Recipe
from foresay.errors import ForesayError

WEIGHT = "weight:"  # with a source's name after it, an axis of the grid
MOST_RECIPES = 1_000

Changes = dict[str, Any]  # a value for each axis


def grid(recipe: Recipe, axes: Mapping[str, Sequence[Any]]) -> list[Changes]:
    """No change, and then each combination of values that gives a recipe not yet listed."""
    if (size := math.prod(map(len, axes.values()))) > MOST_RECIPES:
        raise ForesayError(f"the grid has {size:,} recipes, and the limit is {MOST_RECIPES:,}")
    listed: list[Changes] = [{}]
    recipes = [recipe]
    for values in itertools.product(*axes.values()):
        changes = dict(zip(axes, values, strict=True))
        if (candidate := changed(recipe, changes)) not in recipes:
            listed.append(changes)
            recipes.append(candidate)
    return listed


def changed(recipe: Recipe, changes: Changes) -> Recipe:
    sources, settings = list(recipe.sources), {}
    for axis, value in changes.items():
        if axis.startswith(WEIGHT):
            for at in sources_named(recipe, axis.removeprefix(WEIGHT)):
                sources[at] = dataclasses.replace(sources[at], weight=value)
        else:
            settings[axis] = value
    return dataclasses.replace(recipe, sources=tuple(sources), **settings)


def sources_named(recipe: Recipe, name: str) -> list[int]:
    """A source goes by its file's name, with or without suffixes, or by its number from 1."""
    files = [source.name for source in recipe.sources]
    found = [
        at for at, file in enumerate(files) if name in (file, file.partition(".")[0], str(at + 1))
    ]
    if not found:
        known = ", ".join(dict.fromkeys(files))
        raise ForesayError(f"the recipe has no source named {name!r}; it has {known}")
    return found


def write_changed(original: Path, changes: Changes, output: Path) -> None:
    """Copy the recipe file with its comments, making `changes` and keeping its paths true."""
    before = Recipe.read(original)
    after = changed(before, changes)
    document: Any = tomlkit.parse(original.read_text("utf-8-sig"))
    for axis, value in changes.items():
        if not axis.startswith(WEIGHT) and value != getattr(before, axis):
            document[axis] = value
    folder = output.parent.resolve()
    for table, old, new in zip(document["source"], before.sources, after.sources, strict=True):
        if new.weight != old.weight:
            table["weight"] = new.weight
        if folder != original.parent.resolve() and not Path(table["path"]).expanduser().anchor:
            path = old.path.parent.resolve() / old.path.name
            way = os.path.relpath(path, folder) if path.drive == folder.drive else path
            table["path"] = Path(way).as_posix()
    output.write_text(tomlkit.dumps(document), "utf-8")
