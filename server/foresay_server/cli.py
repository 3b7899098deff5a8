"""The `foresay` command. Only the chosen command's module is imported, to start quickly."""

import argparse
import importlib
import io
import os
import sys

from foresay import ForesayError, __version__

COMMANDS = {
    "serve": ("serve", "run the language server on standard input and output"),
    "suggest": ("suggest", "print the ghost text for TEXT, and its confidence"),
    "try": ("try_it", "type at a prompt with live ghost text"),
    "next": ("next", "list the likeliest words after TEXT"),
    "explain": ("explain", "say why TEXT gets its ghost, or none"),
    "compile": ("compile", "compile text into a model"),
    "calibrate": ("calibrate", "rebuild the shipped gate from a recipe's sources"),
    "eval": ("eval", "measure keys saved, precision and more on your own texts"),
    "sweep": ("sweep", "try a grid of settings, and write the best recipe"),
    "summary": ("summary", "show a model's sizes, sources and commonest n-grams"),
    "export": ("export", "write the model in a form that other programs run"),
    "learn": ("learn", "add files, or your prompts to other tools, to the history"),
    "history": ("history", "list, search or export the stored history"),
    "forget": ("forget", "erase a phrase from the history, and never offer it again"),
    "playground": ("playground", "serve a page that shows the engine at work"),
    "doctor": ("doctor", "check the model, the store and the language server"),
}


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="foresay", description="Ghost-text autocomplete for prompts, commits and prose."
    )
    parser.add_argument("--version", action="version", version=f"foresay {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        module_name, summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = importlib.import_module(f"foresay_server.commands.{module_name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: list[str] | None = None) -> int:
    argv = (sys.argv[1:] if argv is None else argv) or ["--help"]
    args = _parser(argv[0]).parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return args.run(args) or 0
    except BrokenPipeError:
        # Python flushes stdout at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ForesayError, OSError) as error:
        print(f"foresay: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("foresay: out of memory", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
