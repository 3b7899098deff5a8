"""What the readers of other tools' histories share. Those files may hold anything at all."""

import json
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from foresay.errors import ForesayError
from foresay.text.lines import OnBroken

LARGEST_DOCUMENT = 200_000_000  # bytes, of a file that must be parsed whole
_MILLISECONDS_FROM = 1e11  # as seconds, this would be the year 5138


class Found(NamedTuple):
    text: str
    time: float | None
    line: int = 0


def seconds(stamp: object) -> float | None:
    """Unix time from seconds, milliseconds or ISO 8601; never later than now."""
    if isinstance(stamp, str):
        try:
            stamp = datetime.fromisoformat(stamp.strip()).timestamp()
        except (ValueError, OverflowError, OSError):
            return None
    if not isinstance(stamp, int | float) or not 0 < stamp < 1000 * _MILLISECONDS_FROM:
        return None
    return min(stamp / 1000 if stamp >= _MILLISECONDS_FROM else stamp, time.time())


def modified(path: Path) -> float:
    """The time of a text that has none of its own."""
    return seconds(path.stat().st_mtime) or 0.0


def read_document(path: Path) -> Any:
    """The one JSON value in a file."""
    if path.stat().st_size > LARGEST_DOCUMENT:
        raise ForesayError(f"{path}: over {LARGEST_DOCUMENT:,} bytes")
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise ForesayError(f"{path}: not JSON") from None


def objects(value: object, where: str, on_broken: OnBroken) -> Iterator[dict[str, Any]]:
    """The objects in what should be an array of them."""
    for item in value if isinstance(value, list) else [None]:
        if isinstance(item, dict):
            yield item
        else:
            on_broken(ForesayError(f"{where}: not an array of objects"))
