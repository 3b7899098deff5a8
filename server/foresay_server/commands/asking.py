"""What `suggest`, `try`, `next` and `explain` share: their options, and the predictor they ask."""

import argparse
import gc
import json
import sys

from foresay import DEFAULT_THRESHOLD, Suggestion
from foresay.personal import Personal, load_personal
from foresay.store.index import MOST_LOADED
from foresay_server.commands import options


def add_text(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", metavar="TEXT", help="the text before the cursor, in quotes; a last space counts"
    )


def add_after(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--after", metavar="TEXT", default="", help="the text after the cursor")


def add_threshold(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threshold",
        metavar="P",
        type=_probability,
        default=DEFAULT_THRESHOLD,
        help="the confidence that a ghost needs, from 0 to 1 (default: %(default)s)",
    )


def add_common(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument(
        "--history",
        metavar="N",
        type=_entries,
        default=MOST_LOADED,
        help="draw on only the newest N stored entries; 0 is none",
    )
    options.add_json(parser)


def load(args: argparse.Namespace) -> Personal:
    """The predictor that an editor would have, apart from its workspace."""
    # Indexing the history makes much that lasts and no garbage.
    gc.disable()
    try:
        personal = load_personal(args.model, args.history, lazy=True)
    finally:
        gc.freeze()
        gc.enable()
    if personal.problem:
        print(f"foresay: {personal.problem}", file=sys.stderr)
    personal.predictor.threshold = getattr(args, "threshold", DEFAULT_THRESHOLD)
    return personal


def answer(suggestion: Suggestion, as_json: bool) -> str:
    if as_json:
        return json.dumps(suggestion._asdict())
    return f'"{suggestion.text}"  {suggestion.confidence:.2f}' if suggestion.text else "(no ghost)"


def whole_number(argument: str, least: int = 1) -> int:
    if not argument.isdecimal() or int(argument) < least:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a whole number from {least} up")
    return min(int(argument), sys.maxsize)


def _entries(argument: str) -> int:
    return min(whole_number(argument, 0), MOST_LOADED)


def _probability(argument: str) -> float:
    try:
        if 0 <= (value := float(argument)) <= 1:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{argument!r} is not a number from 0 to 1")
