"""`foresay calibrate RECIPE -o FILE`: rebuilds the gate that ships with foresay."""

import argparse
import importlib.util
from pathlib import Path

from foresay import ForesayError
from foresay.calibration.fit import calibrate
from foresay.compiler import Recipe
from foresay_server.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", metavar="RECIPE", type=Path)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, required=True)
    parser.add_argument(
        "--check",
        metavar="THRESHOLD",
        type=float,
        nargs="+",
        default=(),
        help="also cross-validate at these thresholds",
    )


def run(args: argparse.Namespace) -> None:
    if not importlib.util.find_spec("lightgbm"):
        raise ForesayError("calibrating needs LightGBM: install foresay with its `calibrate` extra")
    options.check_output(args.output)
    scores = calibrate(Recipe.read(args.recipe), args.output, args.check)
    if scores:
        print(f"{'trial':24} threshold  saved  precision  as met  hit rate - confidence, by tenth")
    for (kind, threshold), score in sorted(scores.items()):
        saved, precision, as_met, *_ = score.percentages().values()
        gaps = " ".join(f"{100 * (b.hit_rate - b.confidence):+5.1f}" for b in score.reliability())
        print(f"{kind:24} {threshold:9.2f} {saved:6.1f} {precision:10.1f} {as_met:7.1f}  {gaps}")
