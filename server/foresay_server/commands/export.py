"""`foresay export TARGET -o DIR`. Each target is a module with `configure` and `run`."""

import argparse
from pathlib import Path

from foresay_server.commands import export_transformers, export_web, options

_TARGETS = {
    "transformers": (export_transformers, "the n-gram model as a LlamaForCausalLM"),
    "web": (export_web, "the playground and an ES module, as a static folder"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    targets = parser.add_subparsers(required=True, metavar="TARGET")
    for name, (module, summary) in _TARGETS.items():
        target = targets.add_parser(name, help=summary, description=f"Write {summary}.")
        target.add_argument("-o", "--output", metavar="DIR", type=Path, required=True)
        options.add_model(target)
        options.add_json(target)
        module.configure(target)
        target.set_defaults(export=module.run)


def run(args: argparse.Namespace) -> None:
    args.export(args)
