"""`foresay playground`: serve the page until Ctrl+C."""

import argparse
import contextlib
import sys

from foresay import ForesayError, Predictor
from foresay.compiled.model import Model
from foresay.personal import load_personal
from foresay.store import Store
from foresay_server.commands import options
from foresay_server.playground.overview import overview
from foresay_server.playground.server import PlaygroundServer
from foresay_server.playground.session import Session


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: a free one)")
    options.add_model(parser)
    parser.add_argument(
        "--history", action="store_true", help="draw on your stored history, without changing it"
    )
    options.add_curve(parser)


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.port <= 65_535:
        raise ForesayError("--port takes a number from 0 to 65535")

    def new_session() -> Session:
        if not args.history:
            return Session(Predictor.load(args.model))
        personal = load_personal(args.model)
        if personal.problem:
            raise ForesayError(personal.problem)
        return Session(personal.predictor)

    stored_prompts = Store().totals().prompts if args.history else 0
    summary = overview(Model(args.model), args.curve, stored_prompts)
    with PlaygroundServer(args.port, summary, new_session, private=args.history) as server:
        print(server.url, flush=True)
        print("Open that address in a browser. Ctrl+C stops the playground.", file=sys.stderr)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
