"""`foresay export transformers -o DIR`."""

import argparse
import json

from foresay.compiled.model import Model
from foresay_server.commands.options import quantity


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--parameters",
        metavar="N",
        type=quantity,
        default="270M",
        help="the most parameters, at four bytes each (default: %(default)s)",
    )
    parser.add_argument(
        "--words", metavar="N", type=int, help="words kept (default: one for every 8 contexts)"
    )


def run(args: argparse.Namespace) -> None:
    # Imported late, so that the other targets do not wait for NumPy.
    from foresay.transformer.export import export_transformer

    sizes = export_transformer(Model(args.model), args.output, args.parameters, args.words)
    if args.json:
        print(json.dumps({"path": str(args.output), **sizes}))
    else:
        print(f"{args.output}:", ", ".join(f"{size:,} {name}" for name, size in sizes.items()))
