"""`foresay serve`: the language server."""

import argparse
import ctypes
import gc
import linecache
import os
import sys

_MMAP_THRESHOLD = -3  # the C library's name for a setting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)  # VS Code may add it


def run(args: argparse.Namespace) -> None:
    # Whatever else is printed, by a warning or by a child process, goes to stderr.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    _tune_the_process()  # before the server is imported
    from foresay_server.lsp.server import serve

    linecache.clearcache()  # of the code that attrs generated
    serve(sys.stdin.fileno(), output)


def _tune_the_process() -> None:
    # A full collection would walk all that was imported and the whole history, while a key waits.
    # Young ones stay on: defining the protocol's classes makes 9 MB of garbage.
    gc.set_threshold(*gc.get_threshold()[:2], 2**30)
    # asyncio does without it, and nothing here talks to a network: 4 MB.
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    # Unless this is fixed, glibc keeps large blocks that are freed: 10 MB of replaced history.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_MMAP_THRESHOLD, 2**20)
