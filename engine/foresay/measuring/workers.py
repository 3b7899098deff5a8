"""Spreads jobs over processes."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from tqdm import tqdm

from foresay.errors import ForesayError

Job = TypeVar("Job")
Result = TypeVar("Result")


def map_on_all_cores(
    work: Callable[[Job], Result], jobs: Sequence[Job], title: str | None, most: int = 32
) -> Iterator[Result]:
    """The results, in order. With a `title`, a terminal shows the progress."""
    workers = min(len(jobs), os.cpu_count() or 1, most)
    # Ctrl-C then ends the workers at once, and without a traceback from each.
    die_quietly = (signal.SIGINT, signal.SIG_DFL)
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=die_quietly)
    try:
        # Not `pool.map`, whose cancelling races with the death of the workers in Python 3.11.
        futures = [pool.submit(work, job) for job in jobs]
        for future in tqdm(futures, title, leave=False, disable=None if title else True):
            yield future.result()
    except BrokenProcessPool as error:
        raise ForesayError("a worker process was killed, perhaps for want of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)
