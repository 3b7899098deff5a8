"""Noticing that it is time to end, although the server's input is still open."""

import os
import signal
import threading
import time
from collections.abc import Callable

_INTERVAL = 1.0


def watch_signals(on_signal: Callable[[], object]) -> None:
    """A handler would not do: it cannot run once the main thread has begun to wait for input."""
    if os.name != "posix":  # there a process is ended without notice
        return
    woken, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, lambda *_: None)

    def watch() -> None:
        os.read(woken, 1)
        on_signal()

    threading.Thread(target=watch, daemon=True).start()


def watch_editor(process_id: int | None, on_death: Callable[[], object]) -> None:
    if os.name != "posix":  # there `os.kill` does not probe, it kills
        return
    parent = os.getppid()
    editor = process_id if process_id and process_id > 0 else parent
    if not _exists(editor):  # the server runs in a container, where that id means nothing
        return

    def watch() -> None:
        # A dead editor exists until it is reaped, but its children are adopted at once.
        while os.getppid() == parent if editor == parent else _exists(editor):
            time.sleep(_INTERVAL)
        on_death()

    threading.Thread(target=watch, daemon=True).start()


def _exists(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
