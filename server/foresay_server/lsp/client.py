"""The least that can talk to a server process: for `foresay doctor`, tests and benchmarks."""

import itertools
import json
import os
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import IO, Any, cast

from foresay import ForesayError
from foresay_server.lsp.frames import batches, framed

SERVER = (sys.executable, "-P", "-m", "foresay_server", "serve")


class ResponseError(ForesayError):
    def __init__(self, error: Mapping[str, Any]) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


class Client:
    def __init__(
        self, command: Sequence[str] = SERVER, *, lifetime: float, stderr: IO[bytes] | None = None
    ) -> None:
        """The server is killed after `lifetime` seconds, so that no wait for it is endless."""
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr
        )
        self.unasked: list[dict[str, Any]] = []
        self._input = cast(IO[bytes], self.process.stdin)
        output = cast(IO[bytes], self.process.stdout).fileno()
        self._bodies = itertools.chain.from_iterable(batches(lambda size: os.read(output, size)))
        self._ids = itertools.count(1)
        self._killer = threading.Timer(lifetime, self.process.kill)
        self._killer.daemon = True
        self._killer.start()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if not self._input.closed:
            self.process.communicate()
        self._killer.cancel()

    def write(self, data: bytes) -> None:
        self._input.write(data)
        self._input.flush()

    def notify(self, method: str, params: object) -> None:
        self.write(encoded(method=method, params=params))

    def request(self, method: str, params: object) -> Any:
        request_id = next(self._ids)
        self.write(encoded(id=request_id, method=method, params=params))
        return self.result(request_id)

    def result(self, request_id: int | str | None) -> Any:
        """Wait for a response. Whatever comes before it is kept in `unasked`."""
        for body in self._bodies:
            if isinstance(body, ForesayError):
                raise body
            message = json.loads(body)
            if "method" in message or message["id"] != request_id:
                self.unasked.append(message)
            elif "error" in message:
                raise ResponseError(message["error"])
            else:
                return message["result"]
        raise ForesayError("the server stopped without answering")


def encoded(**message: object) -> bytes:
    return framed(json.dumps({"jsonrpc": "2.0", **message}).encode())
