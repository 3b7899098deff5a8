"""The playground's server, asked over HTTP as its page asks."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import urlsplit

from tests.playground.running import playground

from benchmarks.inputs import Inputs, stored
from benchmarks.rows import Row, latency, typical
from benchmarks.timing import each_timed, take
from foresay import DEFAULT_THRESHOLD


def rows(inputs: Inputs) -> Iterator[Row]:
    for size in inputs.small_and_large:
        yield from _visit(inputs, size)


def _visit(inputs: Inputs, size: int) -> Iterator[Row]:
    os.environ["FORESAY_HOME"] = str(inputs.home(size))
    keys, prefixes, spawned = inputs.scale.keys, inputs.prefixes(), time.perf_counter()
    with (
        playground("--history") as server,
        closing(HTTPConnection(urlsplit(server.url).netloc)) as connection,
    ):

        def ask(method: str, text: str) -> None:
            question = {"before": text, "after": "", "threshold": DEFAULT_THRESHOLD}
            body = {"method": method} | ({"text": text} if method == "learn" else question)
            path = urlsplit(server.url).path + "sessions/benchmark"
            headers = {"Content-Type": "application/json"}
            connection.request("POST", path, json.dumps(body).encode(), headers)
            if error := json.load(connection.getresponse()).get("error"):
                raise RuntimeError(error)

        ask("suggest", "")
        first = [typical([time.perf_counter() - spawned])]
        yield Row("spawn to the first answer", stored(size), first)
        for what, method, texts, count in (
            ("ghost", "suggest", prefixes, keys // 2),
            ("explain and next words", "inspect", prefixes, keys // 10),
            ("learn a prompt", "learn", cycle(inputs.typed), keys // 20),
        ):
            times = take(each_timed(partial(ask, method), texts), count)
            yield Row(what, stored(size), latency(times))
