"""Reads sizes given on the command line."""

import argparse
import re

_QUANTITY = re.compile(r"(\d{1,15}(?:\.\d+)?(?:e\d)?) ?(?:([kmg])b?)?", re.IGNORECASE)
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}


def quantity(argument: str) -> int:
    """`20000`, `20k`, `2.5M` or `10MB`."""
    match = _QUANTITY.fullmatch(argument.replace("_", ""))
    if not match or (size := round(float(match[1]) * _SCALES[(match[2] or "").lower()])) < 1:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a size such as 20000, 20k or 2.5M")
    return size
