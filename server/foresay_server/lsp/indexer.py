"""Reads projects in a process of its own, so that it never holds up a key and its memory is freed.

The process prints its texts as JSON, and gives up when its input closes: on request, or because the
server has died.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import IO, cast

from foresay import ForesayError


class Indexer:
    def __init__(self, folders: Sequence[str]) -> None:
        # -P, or a `json.py` in the editor's working folder would be run.
        command = [sys.executable, "-P", "-m", __name__, *folders]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )

    def texts(self) -> list[str]:
        with self._process:
            output = cast(IO[bytes], self._process.stdout).read()
        if self._process.returncode:
            raise ForesayError("the project could not be read, so its words are not suggested")
        return cast(list[str], json.loads(output))

    def stop(self) -> None:
        cast(IO[bytes], self._process.stdin).close()


def _index(folders: Sequence[str]) -> None:
    from foresay.sources.project import (
        project_texts,  # slow to import, and the server does not need it
    )

    if hasattr(os, "nice"):
        os.nice(10)
    stop = threading.Event()

    def stop_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    # Each folder's most useful texts come before any folder's least.
    turns = zip_longest(*(project_texts(folder, stop) for folder in folders))
    json.dump([text for text in chain.from_iterable(turns) if text], sys.stdout)


if __name__ == "__main__":
    _index(sys.argv[1:])
