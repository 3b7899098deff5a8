"""`foresay sweep RECIPE`: tries a grid of settings, and writes the recipe that saves most."""

import argparse
import dataclasses
import json
from pathlib import Path
from typing import Any

from foresay import ForesayError
from foresay.compiler import Recipe
from foresay.compiler.recipe import SMOOTHINGS
from foresay.measuring.grid import WEIGHT, Changes, grid, sources_named, write_changed
from foresay.measuring.split import Split
from foresay.measuring.sweep import Result, sweep
from foresay_server.commands import options
from foresay_server.commands.tables import table

_DEFAULT_AXES: dict[str, Any] = {"order": [3, 4, 5], "smoothing": SMOOTHINGS}


def numbers(argument: str) -> tuple[float, ...]:
    return tuple(map(float, argument.split(",")))


def weights(argument: str) -> tuple[str, tuple[float, ...]]:
    name, _, values = argument.rpartition("=")
    return WEIGHT + name, numbers(values)


_SETTINGS: dict[str, dict[str, Any]] = {
    "order": {"metavar": "N", "type": int},
    "smoothing": {"choices": SMOOTHINGS},
    "vocabulary": {"metavar": "N", "type": options.quantity},
    "min_count": {"metavar": "N,N,...", "type": options.counts},
    "min_weight": {"metavar": "W,W,...", "type": numbers},
    "min_register_weight": {"metavar": "W", "type": float},
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", type=Path)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="for the best recipe")
    parser.add_argument(
        "--max-size", metavar="BYTES", type=options.quantity, help="of its model, such as 10MB"
    )
    parser.add_argument(
        "--score-on",
        metavar="SOURCE",
        nargs="+",
        default=[],
        help="the sources to type from (default: those in JSON Lines, or else all)",
    )
    parser.add_argument(
        "--sample",
        metavar="N",
        type=options.quantity,
        default="20k",
        help="characters typed from each of them (default: %(default)s)",
    )
    parser.add_argument("--cold", action="store_true", help="learn nothing between texts")
    options.add_json(parser)
    axes = parser.add_argument_group(
        "the grid", "Values to try for the recipe's settings. Default: orders 3 to 5 by smoothing."
    )
    for name, form in _SETTINGS.items():
        axes.add_argument("--" + name.replace("_", "-"), nargs="+", action="extend", **form)
    axes.add_argument(
        "--weight", metavar="SOURCE=W,W,...", type=weights, nargs="+", action="extend", default=[]
    )


def run(args: argparse.Namespace) -> None:
    recipe = Recipe.read(args.recipe)
    axes = {name: getattr(args, name) for name in _SETTINGS if getattr(args, name)}
    candidates = grid(recipe, axes | dict(args.weight) or _DEFAULT_AXES)
    if args.output:
        _check_output(args.output)
    split = Split(recipe, [at for name in args.score_on for at in sources_named(recipe, name)])
    sessions = split.sessions(args.sample, warm=not args.cold)
    results, best = sweep(recipe, candidates, split, sessions, args.max_size, progress=True)
    if best and args.output:
        write_changed(args.recipe, best.changes, args.output)

    characters = sum(session.characters for session in sessions)
    if args.json:
        listed = [dataclasses.asdict(result) | {"best": result is best} for result in results]
        print(json.dumps({"characters": characters, "results": listed}))
    else:
        print(f"{len(results):,} recipes, each on {characters:,} held-out characters\n")
        headings = ["settings", "bytes", "saved %", "precision %", ""]
        print(table(headings, [_row(result, result is best) for result in results]))
    if best is None:
        raise ForesayError(
            f"no model fits in {args.max_size:,} bytes: raise --max-size, "
            "or try a smaller --vocabulary or a higher --min-count"
        )


def _check_output(output: Path) -> None:
    options.check_output(output)
    if output.is_file() and output.stat().st_size:
        try:
            Recipe.read(output)
        except ForesayError as error:
            raise ForesayError(f"{output} exists and is not a recipe: choose another") from error


def _row(result: Result, is_best: bool) -> list[object]:
    notes = ["best"] if is_best else []
    if not is_best and (result.full_bytes or not result.at_90):
        notes.append("too big")
    if result.full_bytes:
        notes.append(f"{result.full_bytes:,} bytes from all the text")
    point = result.at_90 or {}
    figures = [result.bytes, point.get("saved"), point.get("precision")]
    return [_described(result.changes), *figures, ": ".join(notes)]


def _described(changes: Changes) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, tuple):
            return ",".join(map(shown, value))
        return f"{value:g}" if isinstance(value, float) else str(value)

    return " ".join(f"{axis}={shown(value)}" for axis, value in changes.items()) or "as given"
