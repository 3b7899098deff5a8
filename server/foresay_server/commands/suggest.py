"""`foresay suggest TEXT`: the ghost, and its confidence."""

import argparse

from foresay_server.commands import asking


def configure(parser: argparse.ArgumentParser) -> None:
    asking.add_text(parser)
    asking.add_after(parser)
    asking.add_threshold(parser)
    asking.add_common(parser)


def run(args: argparse.Namespace) -> None:
    predictor = asking.load(args).predictor
    print(asking.answer(predictor.suggest(args.text, args.after), args.json))
