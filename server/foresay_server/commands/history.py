"""`foresay history`: list, search and export what is stored."""

import argparse
import json
import sys
from datetime import UTC, datetime

from foresay import ForesayError
from foresay.store import Entry, Store

_LISTED = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("search", nargs="*", metavar="TEXT", help="only entries that hold this")
    parser.add_argument(
        "-n", "--limit", type=int, metavar="N", help=f"the newest N (default: {_LISTED})"
    )
    parser.add_argument("--all", action="store_true", help="every entry")
    parser.add_argument(
        "--json",
        "--export",
        action="store_true",
        help="export every entry as JSON Lines, which `foresay learn` reads",
    )
    parser.add_argument("--path", action="store_true", help="print only where the store is")


def run(args: argparse.Namespace) -> None:
    store = Store()
    if args.path:
        print(store.path)
        return
    if args.limit is not None and not 0 < args.limit <= sys.maxsize:
        raise ForesayError("--limit takes a number from 1 up")
    search = " ".join(args.search)
    limit = args.limit or (None if args.all or args.json or search else _LISTED)
    entries = store.entries(search, limit)
    for entry in entries:
        print(_exported(entry) if args.json else _listed(entry))
    if not args.json:
        totals = store.totals()
        print(f"{len(entries):,} of {totals.prompts:,} entries in {store.path}")
        print(f"ghosts accepted: {totals.accepted:,}; keys saved: {totals.keys_saved:,}")


def _listed(entry: Entry) -> str:
    heading = f"{datetime.fromtimestamp(entry.time):%Y-%m-%d %H:%M}  {entry.source:<11}  "
    return heading + entry.text.replace("\n", "\n" + " " * len(heading))


def _exported(entry: Entry) -> str:
    time = datetime.fromtimestamp(entry.time, UTC).isoformat()
    return json.dumps(entry._asdict() | {"time": time})
