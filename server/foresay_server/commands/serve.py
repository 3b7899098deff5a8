"""`foresay serve`: the language server."""

import argparse
import gc
import os
import sys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)  # VS Code may add it


def run(args: argparse.Namespace) -> None:
    # Whatever else is printed, by a warning or by a child process, goes to stderr.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    # Imports make much that lasts and no garbage: looking for some would only slow the start.
    gc.disable()
    from foresay_server.lsp.server import serve

    gc.freeze()
    # A full collection would walk the whole history, which has no cycles, while a key waits.
    gc.set_threshold(*gc.get_threshold()[:2], 2**30)
    gc.enable()
    serve(sys.stdin.fileno(), output)
