"""Draws an evaluation. Needs the `plot` extra."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from foresay.measuring.curve import PRECISION
from foresay.measuring.evaluation import Evaluation
from foresay.text.tidying import tidy

_GUIDE = "0.6"


def plot(evaluation: Evaluation, title: str, output: Path) -> None:
    """The suffix of `output` chooses the format."""
    figure = Figure(figsize=(11, 4.6), dpi=130, layout="constrained")
    figure.suptitle(tidy(title), parse_math=False, wrap=True)
    for column, draw in enumerate((_trade_off, _reliability), 1):
        axes = figure.add_subplot(1, 2, column)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        draw(axes, evaluation)
        axes.legend(frameon=False)
    figure.savefig(output)


def _trade_off(axes: Axes, evaluation: Evaluation) -> None:
    points = [point for point in evaluation["thresholds"] if point["coverage"]]
    saved = [point["saved"] for point in points]
    for name, label in (("precision", "at every key"), ("precision_as_met", "as met")):
        axes.plot([point[name] for point in points], saved, "o-", markersize=4, label=label)
    for point in points:
        is_default = point["threshold"] == evaluation["default_threshold"]
        axes.annotate(
            f"{point['threshold']:g}" + " (default)" * is_default,
            (point["precision"], point["saved"]),
            xytext=(4, 4),
            textcoords="offset points",
            fontsize=8,
            fontweight="bold" if is_default else "normal",
        )
    axes.axvline(PRECISION, color=_GUIDE, linestyle=":")
    axes.margins(0.08)
    axes.set_ylim(bottom=0)
    axes.set(title="Keys saved, by threshold", xlabel="precision, %", ylabel="keys saved, %")


def _reliability(axes: Axes, evaluation: Evaluation) -> None:
    bands = evaluation["reliability"]
    points = [(100 * band["confidence"], 100 * band["hit_rate"]) for band in bands]
    axes.plot([50, 100], [50, 100], color=_GUIDE, linestyle=":", label="perfect calibration")
    axes.plot([x for x, _ in points], [y for _, y in points], "o-", label="ghosts in each tenth")
    for band, point in zip(bands, points, strict=True):
        count = f"{band['shown']:,}"
        axes.annotate(
            count, point, xytext=(-5, 5), textcoords="offset points", ha="right", fontsize=8
        )
    axes.set(title="Reliability", xlabel="confidence, %", ylabel="hit rate, %")
