"""`foresay export TARGET -o DIR`. Each target is a module with `configure` and `run`."""

import argparse
import importlib
from pathlib import Path

TARGETS = {
    "transformers": ("export_transformers", "the n-gram model as a LlamaForCausalLM"),
    "web": ("export_web", "the playground and an ES module, as a static folder"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    targets = parser.add_subparsers(required=True, metavar="TARGET")
    for name, (module_name, summary) in TARGETS.items():
        target = targets.add_parser(name, help=summary, description=f"Write {summary}.")
        target.add_argument("-o", "--output", metavar="DIR", type=Path, required=True)
        target.add_argument(
            "--model", metavar="FILE", type=Path, help="instead of the shipped model"
        )
        target.add_argument("--json", action="store_true", help="print the result as JSON")
        module = importlib.import_module(f"foresay_server.commands.{module_name}")
        module.configure(target)
        target.set_defaults(export=module.run)


def run(args: argparse.Namespace) -> None:
    args.export(args)
