"""Options that several commands take, and the checks on their values."""

import argparse
import re
from pathlib import Path

from foresay import ForesayError

_QUANTITY = re.compile(r"(\d{1,15}(?:\.\d+)?(?:e\d)?) ?(?:([kmg])b?)?", re.IGNORECASE)
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="FILE", type=Path, help="instead of the shipped model")


def add_field(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--field", default="text", help="the JSON Lines field (default: text)")


def add_curve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--curve", metavar="FILE", type=Path, help="chart this output of `foresay eval --json`"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def check_output(output: Path) -> None:
    """Before the work, which can take minutes."""
    if not output.parent.is_dir() or (output.exists() and not output.is_file()):
        raise ForesayError(f"cannot write {output}: give a file name in a folder that exists")


def counts(argument: str) -> tuple[int, ...]:
    return tuple(map(int, argument.split(",")))


def quantity(argument: str) -> int:
    """`20000`, `20k`, `2.5M` or `10MB`."""
    match = _QUANTITY.fullmatch(argument.replace("_", ""))
    if not match or (size := round(float(match[1]) * _SCALES[(match[2] or "").lower()])) < 1:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a size such as 20000, 20k or 2.5M")
    return size
