"""`foresay summary`: what a model holds."""

import argparse
import json
import sys

from foresay import ForesayError
from foresay.compiled.model import Model
from foresay.views.summary import summarize
from foresay_server.commands import options
from foresay_server.commands.tables import table


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument(
        "-k", "--top", type=int, default=10, help="n-grams listed of each length (default: 10)"
    )
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.top <= sys.maxsize:
        raise ForesayError("--top takes a number from 0 up")
    model = Model(args.model)
    summary = summarize(model, args.top)
    if args.json:
        print(json.dumps(summary))
        return
    lengths = [f"{n}-grams" for n in range(1, model.order + 1)]
    parts = [
        f"{model.path}: {summary['bytes']:,} bytes, order {model.order}, "
        f"{summary['words']:,} words and {summary['marks']:,} marks",
        table(
            ["table", "tokens", *lengths],
            [[row["name"], row["tokens"], *row["ngrams"]] for row in summary["tables"]],
        ),
        table(
            ["source", "weight", "characters"],
            [[row["name"], float(row["weight"]), row["characters"]] for row in summary["sources"]],
        ),
    ]
    for title, phrases in zip(["words", *lengths[1:]], summary["commonest"], strict=True):
        if phrases:
            rows = [[phrase["text"], phrase["count"]] for phrase in phrases]
            parts.append(table([f"commonest {title}", "count"], rows))
    print(*parts, sep="\n\n")
