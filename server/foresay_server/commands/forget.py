"""`foresay forget`: erase a phrase, or everything."""

import argparse
import json
import sys

from foresay import ForesayError
from foresay.store import Store
from foresay_server.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text",
        nargs="*",
        metavar="TEXT",
        help="the phrase; left out, it is asked for, which keeps it out of the shell's history",
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--all", action="store_true", help="erase every entry, after asking")
    action.add_argument("--undo", action="store_true", help="let TEXT be learned and offered again")
    parser.add_argument("-y", "--yes", action="store_true", help="with --all, do not ask")
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    store = Store()
    if args.all:
        if args.text:
            raise ForesayError("give either TEXT or --all")
        if not args.yes:
            _confirm(store)
        erased = store.forget_all()
        message = f"Erased {_entries(erased)}."
    elif args.undo:
        if not store.allow(_phrase(args)):
            raise ForesayError("that is not a forgotten phrase; give it as it was forgotten")
        erased, message = 0, "The phrase may be learned and offered again."
    else:
        erased = store.forget(_phrase(args))
        message = f"Erased {_entries(erased)}. The phrase will not be stored or offered again."
    print(json.dumps({"erased": erased}) if args.json else message, flush=True)
    store.load()  # makes the index again, which the next command would otherwise wait for


def _confirm(store: Store) -> None:
    answer = _ask(f"Erase {_entries(store.totals().prompts)} from {store.path}? [y/N] ")
    if answer.lower() not in ("y", "yes"):
        raise ForesayError("nothing was erased; answer y, or pass --yes")


def _phrase(args: argparse.Namespace) -> str:
    return " ".join(args.text) or _ask("Phrase: ")


def _ask(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _entries(number: int) -> str:
    return "1 entry" if number == 1 else f"{number:,} entries"
