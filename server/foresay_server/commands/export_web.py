"""`foresay export web -o DIR`."""

import argparse
import json
from pathlib import Path

from foresay.compiled.model import Model
from foresay_server.commands import options
from foresay_server.playground.export import export_web


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        type=Path,
        help="the npm package pyodide (default: node_modules/pyodide, here or above)",
    )
    options.add_curve(parser)


def run(args: argparse.Namespace) -> None:
    sizes = export_web(Model(args.model), args.output, args.pyodide, args.curve)
    total = sum(sizes.values())
    if args.json:
        print(json.dumps({"path": str(args.output), "bytes": total, "files": sizes}))
    else:
        print(f"{args.output}: {len(sizes)} files, {total / 1e6:.1f} MB, for any static web server")
