"""`foresay try`: a prompt with live ghost text, or an answer to each line that is piped in."""

import argparse
import sys

from foresay_server.commands import asking


def configure(parser: argparse.ArgumentParser) -> None:
    asking.add_threshold(parser)
    asking.add_common(parser)


def run(args: argparse.Namespace) -> None:
    predictor = asking.load(args).predictor
    if sys.stdin.isatty() and sys.stdout.isatty() and not args.json:
        from foresay_server.prompt import Prompt  # slow to import, and of no use to a pipe

        Prompt(predictor).run()
        return
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        for line in lines:
            print(asking.answer(predictor.suggest(line.rstrip("\n")), args.json), flush=True)
