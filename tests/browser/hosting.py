"""Chromium and a static web server, for these tests and for benchmarks/browser.py."""

import contextlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

PYODIDE = Path(__file__).parent / "node_modules" / "pyodide"
PHRASES = Path(__file__).parents[2] / "artifacts" / "phrases"


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        assert program, "run .ci/browser, which installs Chromium"
        with playwright.chromium.launch(executable_path=program) as browser:
            yield browser


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted(folder, handler=Files):
    """Yields the address of `folder`, on a server that knows nothing of foresay."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
