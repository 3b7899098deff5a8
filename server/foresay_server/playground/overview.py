"""What the page shows of a model before any key: its summary, and its measured curve."""

import json
import sys
from pathlib import Path
from typing import Any

from foresay import DEFAULT_THRESHOLD, ForesayError
from foresay.compiled.model import Model
from foresay.views.summary import fingerprint, summarize

_WORDS_CHARTED = 12
_MEASURES = ("saved", "precision", "precision_as_met")


def overview(model: Model, curve_file: Path | None, stored_prompts: int = 0) -> bytes:
    """The page's overview.json. It holds no path, since an export may be published."""
    return json.dumps(
        {
            "threshold": DEFAULT_THRESHOLD,
            "stored_prompts": stored_prompts,
            "summary": summarize(model, _WORDS_CHARTED),
            "curve": _read_curve(curve_file, model) if curve_file else _curve_beside(model),
        }
    ).encode()


def _curve_beside(model: Model) -> dict[str, Any] | None:
    path = model.path.with_suffix(".curve.json")
    if not path.exists():
        return None
    try:
        return _read_curve(path, model)
    except ForesayError as error:  # nobody asked for this file, so the page does without it
        print(f"foresay: {error}", file=sys.stderr)
        return None


def _read_curve(path: Path, model: Model) -> dict[str, Any]:
    remedy = "write it with `foresay eval FILE --json`, on text that the model has not seen"
    try:
        report = json.loads(path.read_bytes())
        curve = {
            "files": [Path(name).name for name in report["files"]],
            "texts": int(report["texts"]),
            "warm": bool(report["warm"]),
            "points": _points(report["thresholds"]),
        }
        measured = report["fingerprint"]
    except OSError as error:
        raise ForesayError(f"cannot read the curve {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise ForesayError(f"{path} is not a measured curve: {remedy}") from error
    if measured != fingerprint(model):
        raise ForesayError(f"{path} was measured on another model: {remedy}")
    return curve


def _points(rows: list[dict[str, float]]) -> list[dict[str, float]]:
    points = [{name: float(row[name]) for name in ("threshold", *_MEASURES)} for row in rows]
    if not points or not all(0 <= value <= 100 for point in points for value in point.values()):
        raise ValueError("no points, or one that is not a percentage")
    return points
