"""`foresay next TEXT`: the likeliest words, or the model's counts for each length of context."""

import argparse
import json
import sys
from itertools import zip_longest

from foresay.views.orders import Counted, Order, by_order
from foresay.views.words import Word
from foresay_server.commands import asking
from foresay_server.commands.tables import table

_NO_WORDS = "(no words)"


def configure(parser: argparse.ArgumentParser) -> None:
    asking.add_text(parser)
    parser.add_argument(
        "-k", type=asking.whole_number, default=3, help="how many words (default: %(default)s)"
    )
    parser.add_argument(
        "--order",
        metavar="N",
        type=asking.whole_number,
        help="rank by the model's plain counts of N-grams (2: word pairs), then of shorter ones",
    )
    parser.add_argument(
        "--by-order",
        action="store_true",
        help="show the model's counts for each length of context, side by side",
    )
    asking.add_common(parser)


def run(args: argparse.Namespace) -> None:
    if not (args.order or args.by_order):
        _print_words(asking.load(args).predictor.next_words(args.text, args.k), args.json)
        return
    args.history = 0  # the counts are the model's alone
    orders = by_order(asking.load(args).predictor, args.text, args.k)
    orders = [order for order in orders if order.order <= (args.order or sys.maxsize)]
    if args.by_order:
        _print_side_by_side(orders, args.json)
    else:
        _print_backed_off(orders, args.k, args.json)


def _print_words(words: list[Word], as_json: bool) -> None:
    if as_json:
        print(json.dumps([word._asdict() for word in words]))
        return
    rows = [(word.text, f"{word.probability:.3f}") for word in words]
    print(table(("word", "probability"), rows) if rows else _NO_WORDS)


def _print_backed_off(orders: list[Order], k: int, as_json: bool) -> None:
    firsts: dict[str, tuple[Counted, Order]] = {}
    for order in orders:
        for word in order.words:
            firsts.setdefault(word.text, (word, order))
    listed = list(firsts.values())[:k]
    if as_json:
        print(json.dumps([word._asdict() | {"order": order.order} for word, order in listed]))
        return
    rows = [(word.text, word.seen, f"{word.share:.3f}", _heading(order)) for word, order in listed]
    print(table(("word", "count", "share", "order: context (total)"), rows) if rows else _NO_WORDS)


def _print_side_by_side(orders: list[Order], as_json: bool) -> None:
    if as_json:
        print(json.dumps([order.as_json() for order in orders]))
        return
    columns = ([f"{w.text} ({w.seen:,}) {w.share:.3f}" for w in order.words] for order in orders)
    rows = list(zip_longest(*columns, fillvalue=""))
    print(table([_heading(order) for order in orders], rows) if rows else _NO_WORDS)


def _heading(order: Order) -> str:
    context = f'"{order.context}"' if order.context else "any"
    return f"{order.order}: {context} ({order.total:,})"
