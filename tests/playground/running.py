"""The real commands, for these tests and for those in tests/browser."""

import contextlib
import json
import signal
import subprocess
import sys
from functools import partial

FORESAY = [sys.executable, "-m", "foresay_server"]
RHYME = "the quick marmot naps beside the orange turbine"


def foresay(*arguments, **options):
    command = [*FORESAY, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


@contextlib.contextmanager
def playground(*arguments):
    """Yields the process, with its address as `url`."""
    command = [*FORESAY, "playground", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background jobs, and their children, would ignore Ctrl+C.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, text=True, preexec_fn=interruptible, **pipes) as process:
        try:
            process.url = process.stdout.readline().strip()
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.kill()


def small_model(folder, text=RHYME):
    """Compiles a model of one sentence."""
    source, model = folder / "source.txt", folder / "small.safetensors"
    source.write_text("".join(f"{text} {ending}\n\n" for ending in "abcdefghijklmnop"))
    result = foresay("compile", source, "-o", model)
    assert result.returncode == 0, result.stderr
    return model


def measure(model, folder):
    """Writes the curve of `model` with `foresay eval`, and gives the file and its contents."""
    texts, curve = folder / "held-out.txt", folder / "curve.json"
    texts.write_text(f"{RHYME}\n\nthe quick marten naps below the orchard\n\nthe quiet mare\n")
    result = foresay("eval", texts, "--model", model, "--json")
    assert result.returncode == 0, result.stderr
    curve.write_text(result.stdout)
    return curve, json.loads(result.stdout)
