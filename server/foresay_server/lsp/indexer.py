"""Reads a project or the history in another process, which delays no key and leaves no garbage.

The process ends when its input closes: on request, or because the server has died.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from itertools import chain, zip_longest
from typing import IO, Literal, cast

from foresay import ForesayError
from foresay.store import Store

_FAILURES = {
    "project": "the project could not be read, so its words are not suggested",
    "history": "the older history could not be read; `foresay history --all` will say why",
}


class Indexer:
    def __init__(self, job: Literal["project", "history"], *folders: str) -> None:
        self.outcome: Future[bytes] = Future()  # a project's texts in JSON, or the history's index
        # -P, or a `json.py` in the editor's working folder would be run.
        command = [sys.executable, "-P", "-m", __name__, job, *folders]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        threading.Thread(target=self._collect, args=[job], daemon=True).start()

    def stop(self) -> None:
        cast(IO[bytes], self._process.stdin).close()

    def _collect(self, job: str) -> None:
        with self._process:
            output = cast(IO[bytes], self._process.stdout).read()
            self._process.wait()
        if self._process.returncode:
            self.outcome.set_exception(ForesayError(_FAILURES[job]))
        else:
            self.outcome.set_result(output)


def _project_texts(folders: Sequence[str]) -> bytes:
    from foresay.sources.project import project_texts  # the server itself does without it

    # Each folder's most useful texts come before any folder's least.
    turns = zip_longest(*map(project_texts, folders))
    return json.dumps([text for text in chain.from_iterable(turns) if text]).encode()


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _work(job: str, *folders: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_input, daemon=True).start()
    output = _project_texts(folders) if job == "project" else Store(*folders).make_index()
    sys.stdout.buffer.write(output)


if __name__ == "__main__":
    _work(*sys.argv[1:])
