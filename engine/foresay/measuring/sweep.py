"""Compiles each recipe of a grid without some texts, types those, and picks the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from foresay.compiler import Recipe, compile_model
from foresay.measuring.curve import PRECISION, Curve, Point
from foresay.measuring.grid import Changes, changed
from foresay.measuring.sessions import Session
from foresay.measuring.split import Split
from foresay.measuring.workers import map_on_all_cores

_COMPILERS = 8  # at once; each holds the whole corpus in memory


@dataclass
class Result:
    changes: Changes
    bytes: int  # of the model without the held-out texts
    at_90: Point | None = None  # None if that model is already over the budget
    full_bytes: int | None = None  # with them; found only where the budget needs it

    def rank(self) -> tuple[int, float, int]:
        if self.at_90 is None:
            return 2, 0.0, self.bytes
        return self.at_90["precision"] < PRECISION, -self.at_90["saved"], self.bytes


def sweep(
    recipe: Recipe,
    candidates: Sequence[Changes],
    split: Split,
    sessions: Sequence[Session],
    budget: int | None = None,
    progress: bool = False,
) -> tuple[list[Result], Result | None]:
    """Every result, best first, and the best whose model of all the text fits `budget` bytes."""
    with TemporaryDirectory() as scratch:
        jobs = [(changes, Path(scratch, str(at))) for at, changes in enumerate(candidates)]
        work = partial(_try, recipe=recipe, split=split, sessions=sessions, budget=budget)
        tried = map_on_all_cores(work, jobs, "sweeping" if progress else None, _COMPILERS)
        results = sorted(tried, key=Result.rank)
        if budget is None:
            return results, results[0]
        for result in results:
            if result.at_90:
                model = Path(scratch, "full")
                compile_model(changed(recipe, result.changes), model, progress=progress)
                result.full_bytes = model.stat().st_size
                if result.full_bytes <= budget:
                    return results, result
        return results, None


def _try(
    job: tuple[Changes, Path],
    recipe: Recipe,
    split: Split,
    sessions: Sequence[Session],
    budget: int | None,
) -> Result:
    changes, model = job
    compile_model(changed(recipe, changes), model, split.keeps)
    result = Result(changes, model.stat().st_size)
    if budget is None or result.bytes <= budget:
        result.at_90 = _curve(sessions, model).at_90()
    model.unlink()
    return result


def _curve(sessions: Sequence[Session], model: Path) -> Curve:
    curve = Curve()
    for session in sessions:
        for predictor, text in session.replay(model):
            curve.add(predictor, text)
    return curve
