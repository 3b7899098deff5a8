"""`foresay compile SOURCE... -o FILE`, where SOURCE is text or one TOML recipe."""

import argparse
import dataclasses
import json
from pathlib import Path

from foresay import ForesayError
from foresay.compiled.model import GENERAL
from foresay.compiler import Recipe, Source, compile_model
from foresay_server.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="SOURCE",
        nargs="+",
        type=Path,
        help="text, Markdown or JSON Lines files (gzipped or not), folders, or one .toml recipe",
    )
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)
    options.add_field(parser)
    parser.add_argument("--order", type=int, help=f"the longest n-gram (default: {Recipe.order})")
    parser.add_argument(
        "--vocabulary", type=int, help=f"the most words kept (default: {Recipe.vocabulary})"
    )
    parser.add_argument(
        "--min-count",
        metavar="N,N,...",
        type=options.counts,
        help="times that words, pairs, triples... must be seen (default: 2,1,2; small corpus: 1)",
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    chosen = {name: getattr(args, name) for name in ("order", "vocabulary", "min_count")}
    recipe = dataclasses.replace(
        _recipe(args.sources, args.field),
        **{name: value for name, value in chosen.items() if value is not None},
    )
    _check_output(args.output)
    description = compile_model(recipe, args.output, progress=True)
    size = args.output.stat().st_size
    if args.json:
        print(json.dumps({"path": str(args.output), "bytes": size, **description}))
    else:
        tokens = description["tables"][GENERAL]["tokens"]
        ngrams = sum(sum(table["ngrams"]) for table in description["tables"].values())
        print(f"{args.output}: {tokens:,} tokens, {ngrams:,} n-grams, {size:,} bytes")


def _recipe(paths: list[Path], field: str) -> Recipe:
    if not any(path.suffix.lower() == ".toml" for path in paths):
        return Recipe(tuple(Source(path, field=field) for path in paths))
    if len(paths) > 1:
        raise ForesayError("give one recipe and nothing else; list other sources inside it")
    if field != "text":
        raise ForesayError("--field does not apply to a recipe: set `field` in its [[source]]")
    return Recipe.read(paths[0])


def _check_output(output: Path) -> None:
    options.check_output(output)
    if output.is_file() and not _is_model_or_empty(output):
        raise ForesayError(f"{output} exists and is not a model: choose another name with -o")


def _is_model_or_empty(path: Path) -> bool:
    """A safetensors file opens with the length of its header and then a brace."""
    with path.open("rb") as file:
        opening = file.read(9)
    return not opening or opening[4:] == b"\0\0\0\0{"
