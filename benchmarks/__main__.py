"""Time each feature through each interface, and print one table."""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

import foresay
import foresay_server
from benchmarks.inputs import FULL, QUICK, Inputs
from benchmarks.parts import PARTS, run_apart
from benchmarks.table import JsonLines, Markdown
from foresay import ForesayError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    option = parser.add_argument
    option("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    option("--prompts", type=Path, metavar="FILE", help="the texts to type and to store")
    option("--corpus", type=Path, metavar="FOLDER", help="text to compile, and to fill histories")
    option("--yardstick", type=Path, metavar="PATH", help="the scorer of the published methods")
    option("--quick", action="store_true", help="tiny sizes, to check that the parts run")
    option("--json", action="store_true", help="print JSON Lines")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")

    for package in (foresay, foresay_server):  # as an installer does, or each start would compile
        compileall.compile_dir(package.__path__[0], quiet=2)
    table = JsonLines() if args.json else Markdown()
    with tempfile.TemporaryDirectory(prefix="foresay-benchmarks-") as scratch:
        scale = QUICK if args.quick else FULL
        inputs = Inputs(scale, Path(scratch), args.prompts, args.corpus, args.yardstick)
        table.begin(inputs.description())
        failed = [part for part in args.parts or PARTS if not run_apart(part, inputs, table)]
    if failed:
        raise ForesayError(f"these parts failed: {', '.join(failed)}")


if __name__ == "__main__":
    try:
        main()
    except ForesayError as error:
        sys.exit(f"benchmarks: {error}")
