"""What the user is told of an error."""

import traceback
from pathlib import Path

from pygls.exceptions import JsonRpcException

from foresay import ForesayError


def describe(error: BaseException) -> str:
    """Our own messages are fit to show. Any other could quote the user, so only its place is."""
    if isinstance(error, ForesayError | JsonRpcException):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error: {type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
