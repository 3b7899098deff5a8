"""Serves the page on the loopback address, to the page's own origin alone."""

import json
import os
import re
import sys
import threading
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from secrets import compare_digest, token_urlsafe
from socketserver import ThreadingTCPServer
from typing import Any

from foresay import ForesayError
from foresay_server.playground.files import MEDIA_TYPES, page_files
from foresay_server.playground.session import LONGEST_TEXT, TOO_LONG, Session

_ADDRESS = "127.0.0.1"
# Any other name that leads here was pointed here by someone else's DNS.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_SESSION = re.compile(r"sessions/[\w-]{1,64}")
_SESSIONS_KEPT = 8
_LARGEST_REQUEST = 8 * LONGEST_TEXT  # JSON may take six bytes for a character
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest of the policy is in the page
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class PlaygroundServer(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use
    request_queue_size = 32  # a browser asks for all of the page's files at once

    def __init__(
        self, port: int, overview: bytes, new_session: Callable[[], Session], *, private: bool
    ) -> None:
        """A `private` page has an address that the machine's other users cannot guess."""
        self.root = f"/{token_urlsafe(16)}/" if private else "/"
        self.files = page_files("served") | {"overview.json": overview}
        self._session = lru_cache(_SESSIONS_KEPT)(lambda _name: new_session())
        self._engine_lock = threading.Lock()
        try:
            super().__init__((_ADDRESS, port), _Handler)
        except OSError as error:
            raise ForesayError(
                f"cannot listen on port {port}: {error.strerror}. Choose another with --port"
            ) from error

    @property
    def url(self) -> str:
        return f"http://{_ADDRESS}:{self.server_address[1]}{self.root}"

    def answer(self, session: str, request: bytes) -> str:
        with self._engine_lock:
            return self._session(session).answer(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # that is only a tab closing
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PlaygroundServer
    protocol_version = "HTTP/1.1"  # one connection serves every key
    disable_nagle_algorithm = True
    wbufsize = -1  # buffered, so that a reply wakes the browser once

    def do_GET(self) -> None:
        if (name := self._admitted_name()) is None:
            return
        if (content := self.server.files.get(name)) is None:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such file")
        else:
            self._reply(HTTPStatus.OK, MEDIA_TYPES[PurePosixPath(name).suffix], content)

    def do_POST(self) -> None:
        if (name := self._admitted_name()) is None:
            return
        length = self.headers.get("Content-Length", "")
        if not _SESSION.fullmatch(name):
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such session")
        elif self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send application/json")
        elif not re.fullmatch(r"[0-9]{1,18}", length):
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "send a Content-Length")
        elif int(length) > _LARGEST_REQUEST:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LONG)
        else:
            try:
                reply = self.server.answer(name, self.rfile.read(int(length)))
            except ForesayError as error:  # the model or the history could not be loaded
                self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
            else:
                self._reply(HTTPStatus.OK, "application/json", reply.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing: there is a request at every key."""

    def _admitted_name(self) -> str | None:
        """The name asked for under the page's root, or None once the request has been refused."""
        host, root = self.headers.get("Host", ""), self.server.root
        own_origin = f"http://{host}"
        path = self.path.partition("?")[0]
        if not _OWN_HOST.fullmatch(host):
            self._refuse(HTTPStatus.FORBIDDEN, "only 127.0.0.1 and localhost are served")
        elif self.headers.get("Origin", own_origin) != own_origin:
            self._refuse(HTTPStatus.FORBIDDEN, "only the playground's own page may ask")
        elif not compare_digest(path[: len(root)].encode(), root.encode()):
            self._refuse(HTTPStatus.FORBIDDEN, "open the address that foresay playground printed")
        else:
            return path[len(root) :] or "index.html"
        return None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._reply(status, "application/json", json.dumps({"error": reason}).encode())

    def _reply(self, status: HTTPStatus, media_type: str, content: bytes) -> None:
        self.send_response(status)
        headers = _HEADERS | {"Content-Type": media_type, "Content-Length": str(len(content))}
        if status != HTTPStatus.OK:
            headers["Connection"] = "close"  # an unread body must not pass for the next request
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
