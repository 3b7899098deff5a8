import time

PATIENCE = 60  # seconds: only a failing test waits this long


def until(observe, holds=bool):
    """Polls until what is observed satisfies `holds`, and returns it."""
    deadline = time.monotonic() + PATIENCE
    while not holds(seen := observe()):
        assert time.monotonic() < deadline, f"gave up waiting; last saw {seen!r}"
        time.sleep(0.01)
    return seen
