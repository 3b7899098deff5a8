"""`suggest` against the best published method, both timed by the scorer that is given."""

import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import OWN_TEXT, Inputs
from benchmarks.processes import run
from benchmarks.rows import Figure, Row
from foresay.text.reading import read_texts

_WHAT = "ghost, against the successor method"
_TARGETS = {"median": 0.5, "p99": 1.0}


def rows(inputs: Inputs) -> Iterator[Row]:
    if not inputs.yardstick:
        yield Row(_WHAT, "", needs="`--yardstick PATH`")
        return
    file = inputs.scratch / "yardstick.jsonl.gz"
    keys = _write_prompts(inputs, file)
    ours, theirs = (
        json.loads(run(sys.executable, inputs.yardstick, file, "--method", method))
        for method in ("foresay", "successor")
    )
    for name, target in _TARGETS.items():
        our, their = ours[f"{name}_us"] / 1e6, theirs[f"{name}_us"] / 1e6
        figures = [
            Figure("ratio", our / their, "ratio", at_most=target),
            Figure(name, our, "seconds"),
            Figure("successor", their, "seconds"),
        ]
        yield Row(f"{_WHAT}: {name}", f"{keys:,} keys, history on", figures)


def _write_prompts(inputs: Inputs, file: Path) -> int:
    """The first prompts, in their order. The scorer learns only from those that name a person."""
    keys = 0
    with gzip.open(file, "wt") as lines:
        for prompt in read_texts(inputs.prompts or OWN_TEXT / "prompts.txt"):
            person = prompt.record.get("person") or "anyone"
            print(json.dumps({"text": prompt.text, "person": person}), file=lines)
            if (keys := keys + len(prompt.text) - 1) >= 50 * inputs.scale.keys:
                break
    return keys
