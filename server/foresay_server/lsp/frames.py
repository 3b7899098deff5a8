"""The base protocol: message bodies out of a stream of bytes, and back."""

import re
from collections.abc import Callable, Iterator

from foresay import ForesayError

MESSAGE_LIMIT = 64 * 2**20
_HEADER_LIMIT = 4096
_READ_SIZE = 2**16
# Searched for, not matched, so that a good frame is found again after stray bytes.
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,15})[ \t]*(?:\r\n|$)", re.I)


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def batches(read: Callable[[int], bytes]) -> Iterator[list[bytes | ForesayError]]:
    """The messages that have arrived together, until the stream ends. A bad frame is an error."""
    pending = bytearray()
    length: int | None = None
    to_skip = 0
    while data := read(_READ_SIZE):
        pending += data[to_skip:]
        to_skip = max(0, to_skip - len(data))
        batch: list[bytes | ForesayError] = []
        while True:
            if length is None:
                if (end := pending.find(b"\r\n\r\n")) < 0:
                    del pending[:-_HEADER_LIMIT]
                    break
                header = _LENGTH.search(pending[:end])
                del pending[: end + 4]
                if not header:
                    batch.append(ForesayError("a message has no valid Content-Length"))
                    continue
                length = int(header[1])
            if length > MESSAGE_LIMIT:
                batch.append(ForesayError(f"a message is over {MESSAGE_LIMIT // 2**20} MiB"))
                to_skip = max(0, length - len(pending))
            elif length <= len(pending):
                batch.append(bytes(pending[:length]))
            else:
                break
            del pending[:length]
            length = None
        if batch:
            yield batch
