"""A million keys in a row, through the language server."""

from collections.abc import Iterator
from itertools import cycle

from benchmarks.editor import Editor
from benchmarks.inputs import Inputs
from benchmarks.processes import resident_bytes
from benchmarks.rows import Figure, Row, ratio, typical
from benchmarks.timing import in_turns, take
from foresay.text.reading import read_texts

_DOCUMENTS = 100
_WARMING = 10  # documents, in which caches fill and the model's pages are read
_MORE_MEMORY, _MORE_TIME = 1.05, 1.1  # allowed for noise


def rows(inputs: Inputs) -> Iterator[Row]:
    total, size = inputs.scale.endurance, inputs.scale.histories[0]
    # Far more text than the prompts, so that a cache with no limit would show.
    texts = read_texts(inputs.history_file(inputs.scale.histories[-1]))
    keys = cycle("\n".join(text.text for text in texts).replace("`", "").replace("\r", ""))
    with Editor(inputs.home(size)) as worn:
        worn.settled()
        memory = []
        for _ in range(_DOCUMENTS):
            with worn.document() as document:
                take(document.typing(keys), total // _DOCUMENTS)
            memory.append(resident_bytes(worn.process.pid))
        growth = Figure("ratio", memory[-1] / memory[_WARMING - 1], "ratio", at_most=_MORE_MEMORY)
        figures = [growth, Figure("memory", memory[-1], "bytes")]
        yield Row("memory, against a tenth of the way", f"{total:,} keys", figures)

        typed = "\n".join(inputs.typed)
        with Editor(inputs.home(size)) as new, new.settled().document() as a, worn.document() as b:
            trials = {"new": a.typing(cycle(typed)), "worn": b.typing(cycle(typed))}
            base, times = in_turns(trials, inputs.scale.keys).values()
        figures = [ratio(times, base, at_most=_MORE_TIME), typical(times)]
        yield Row("ghost, against a new server", f"after {total:,} keys", figures)
