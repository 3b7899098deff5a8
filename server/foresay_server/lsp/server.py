"""The server process, from its first byte to its last.

One thread reads, answers and writes, with no event loop between: handing each message from thread
to thread, as pygls does by default, takes longer than making a suggestion.
"""

import contextlib
import logging
import os
import sys
import threading
from functools import partial
from typing import BinaryIO, NoReturn, cast

from lsprotocol import types
from pygls.io_ import StdoutWriter
from pygls.lsp.server import LanguageServer

from foresay import __version__
from foresay_server.lsp import features
from foresay_server.lsp.configuration import Configuration
from foresay_server.lsp.faults import describe
from foresay_server.lsp.frames import batches
from foresay_server.lsp.lifetime import watch_editor, watch_signals
from foresay_server.lsp.protocol import Protocol
from foresay_server.lsp.session import Session

_SWITCH_SECONDS = 0.001  # the longest that background work keeps the interpreter from a key
_GRACE_SECONDS = 0.3  # for the save that an editor sends as it quits


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("foresay", __version__, protocol_cls=Protocol)
        self.rpc = cast(Protocol, self.protocol)
        self._session: Session | None = None

        @self.feature(types.INITIALIZE)
        def initialize(params: types.InitializeParams) -> None:
            self._initialize(params)

    def start(self) -> None:
        """The work that can wait until `initialize` has been answered."""
        assert self._session
        watch_editor(self.process_id, self.leave_soon)
        self.rpc.prepare(types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_INLINE_COMPLETION)
        self._session.start()

    def leave_soon(self) -> None:
        threading.Timer(_GRACE_SECONDS, self.leave, [1]).start()

    def leave(self, status: int) -> NoReturn:
        """Store what is waiting. A build or a blocked read on another thread is not waited for."""
        try:
            if self._session:
                self._session.memory.flush()
        finally:
            os._exit(status)

    def _initialize(self, params: types.InitializeParams) -> None:
        self._session = session = Session(self.rpc.warn)
        session.encoding = self.workspace.position_encoding or session.encoding
        Configuration(self, session, self.rpc.warn).begin(params.initialization_options)
        features.add_documents(self, session)
        features.add_folders(self, session)
        features.add_commands(self, session)


class _Output(StdoutWriter):
    """An editor that is quitting stops listening, but what it has already sent still counts."""

    def write(self, data: bytes) -> None:
        with contextlib.suppress(OSError, ValueError):
            super().write(data)

    def close(self) -> None:
        pass


def serve(input_descriptor: int, output: BinaryIO) -> NoReturn:
    logging.disable()  # pygls logs whole messages, and so the user's text
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = Server()
    server.rpc.set_writer(_Output(output))
    server.rpc.on_initialized = server.start
    threading.excepthook = lambda fault: server.rpc.warn(describe(fault.exc_value or Exception()))
    watch_signals(server.leave_soon)
    try:
        for batch in batches(partial(os.read, input_descriptor)):
            server.rpc.receive(batch)
    except SystemExit as request:
        server.leave(1 if request.code else 0)
    server.leave(0)
