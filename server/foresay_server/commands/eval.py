"""`foresay eval FILE...`: types the texts key by key, and scores the ghosts."""

import argparse
import importlib.util
import json
from pathlib import Path

from foresay import ForesayError
from foresay.measuring.curve import PRECISION, Point
from foresay.measuring.evaluation import RELIABILITY_THRESHOLD, Evaluation, evaluate
from foresay.measuring.sessions import read_sessions
from foresay_server.commands import options
from foresay_server.commands.tables import table

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_COLUMNS = {
    "saved": "saved %",
    "precision": "precision %",
    "precision_as_met": "as met %",
    "coverage": "coverage %",
    "wrong_per_100_keys": "wrong per 100 keys",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="text, Markdown or JSON Lines files (gzipped or not), or folders",
    )
    options.add_model(parser)
    options.add_field(parser)
    learning = parser.add_mutually_exclusive_group()
    learning.add_argument(
        "--cold", dest="warm", action="store_const", const=False, help="learn nothing between texts"
    )
    learning.add_argument(
        "--warm", action="store_const", const=True, help="learn from texts with no `person` too"
    )
    parser.add_argument(
        "--threshold", type=float, action="append", default=[], help="add a row for this threshold"
    )
    parser.add_argument("--plot", metavar="FILE", type=Path, help="draw to a .png, .svg or .pdf")
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    if not all(0 <= threshold <= 1 for threshold in args.threshold):
        raise ForesayError("--threshold takes a number from 0 to 1")
    if args.plot:
        _check_plot(args.plot)
    sessions = read_sessions(args.files, args.field, args.warm)
    evaluation = evaluate(sessions, args.model, args.threshold, progress=True)
    names = [file.resolve().name for file in args.files]
    learning = f"warm (histories: {evaluation['sessions']:,})" if evaluation["warm"] else "cold"
    title = (
        f"{', '.join(names)}: {evaluation['texts']:,} texts, "
        f"{evaluation['characters']:,} characters, {learning}"
    )
    if args.json:
        print(json.dumps({"files": names, **evaluation}))
    else:
        parts = (part(evaluation) for part in (_thresholds, _reliability, _words))
        print(title, *parts, sep="\n\n")
    if args.plot:
        from foresay.measuring.plots import plot

        plot(evaluation, title, args.plot)


def _check_plot(output: Path) -> None:
    options.check_output(output)
    if output.suffix.lower() not in _PLOT_SUFFIXES:
        raise ForesayError(f"cannot write {output}: name a file ({', '.join(_PLOT_SUFFIXES)})")
    if not importlib.util.find_spec("matplotlib"):
        raise ForesayError("plotting needs Matplotlib: install foresay with its `plot` extra")


def _thresholds(evaluation: Evaluation) -> str:
    def row(point: Point, note: str) -> list[object]:
        return [f"{point['threshold']:.3f}", *(point[name] for name in _COLUMNS), note]

    default, at_90 = evaluation["default_threshold"], evaluation["at_90"]
    rows = [
        row(p, "default" if p["threshold"] == default else "") for p in evaluation["thresholds"]
    ]
    nearest = "at" if at_90["precision"] == PRECISION else "the nearest to"
    rows.append(row(at_90, f"{nearest} {PRECISION}% precision"))
    return table(["threshold", *_COLUMNS.values(), ""], rows)


def _reliability(evaluation: Evaluation) -> str:
    rows = [
        [
            f"{band['low']:.1f} to {band['low'] + 0.1:.1f}",
            band["shown"],
            100 * band["confidence"],
            100 * band["hit_rate"],
            100 * (band["hit_rate"] - band["confidence"]),
        ]
        for band in evaluation["reliability"]
    ]
    headings = ["confidence", "ghosts", "mean %", "hit rate %", "gap"]
    return f"Reliability at threshold {RELIABILITY_THRESHOLD}\n{table(headings, rows)}"


def _words(evaluation: Evaluation) -> str:
    words = evaluation["words"]
    return table(
        ["next word: top 1 %", "top 3 %", "unknown words %", "perplexity"],
        [[words["top_1"], words["top_3"], words["unknown"], words["perplexity"]]],
    )
