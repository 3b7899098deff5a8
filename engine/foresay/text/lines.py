"""The lines of a UTF-8 file, gzipped or not, and the objects of JSON Lines."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from foresay.errors import ForesayError
from foresay.text.tidying import tidy

LONGEST_LINE = 128_000_000  # bytes
_BLOCK = 65_536

_JSON = json.JSONDecoder(strict=False)  # lets a tab stand in a string

OnBytes = Callable[[int], object]  # hears of each further stretch of the disk that was read
OnBroken = Callable[[ForesayError], object]  # takes the fault of a line that is passed over


def refuse(error: ForesayError) -> None:
    raise error


def read_lines(
    file: Path, on_broken: OnBroken = refuse, on_bytes: OnBytes | None = None
) -> Iterator[str]:
    """Each line without its end. A broken one comes empty, so that line numbers hold."""
    lines = (line for block in _blocks(file, on_bytes) for line in block.splitlines())
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise ForesayError(f"{file}:{number}: a line of over {LONGEST_LINE:,} bytes")
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = None
        if text is None or "\0" in text:
            on_broken(ForesayError(f"{file}:{number}: not UTF-8 text; save the file as UTF-8"))
            text = ""
        yield tidy(text)


def read_objects(
    file: Path, on_broken: OnBroken, on_bytes: OnBytes | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object in JSON Lines, after the number of its line."""
    for number, line in enumerate(read_lines(file, on_broken, on_bytes), 1):
        if not line.strip():
            continue
        try:
            record = _JSON.decode(line)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            yield number, record
        else:
            cause = "not a JSON object; JSON Lines has a whole one on each line"
            on_broken(ForesayError(f"{file}:{number}: {cause}"))


def _blocks(file: Path, on_bytes: OnBytes | None) -> Iterator[bytes]:
    """Stretches of whole lines, unless a line goes on past the limit."""
    reported = 0
    try:
        with file.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if file.suffix.lower() == ".gz" else raw
            while block := stream.read(_BLOCK) + stream.readline(LONGEST_LINE + len(b"\r\n")):
                if on_bytes and raw.seekable():
                    on_bytes(raw.tell() - reported)
                    reported = raw.tell()
                yield block
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ForesayError(f"{file}: not gzip, or damaged or cut short") from error
    except OSError as error:
        raise ForesayError(f"{file}: {error.strerror}") from error
