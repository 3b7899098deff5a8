"""Types a trial's texts and notes, at each key, the facts about the step and if it was right."""

from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foresay.calibration.trials import Trial
from foresay.compiled.model import Model
from foresay.ghost.facts import FACTS, facts_about
from foresay.ghost.gate import JUDGED_FROM
from foresay.ghost.step import next_step
from foresay.ghost.surroundings import Surroundings
from foresay.sources.evidence import Evidence


def outcomes_of(trial: Trial, weights: Sequence[float]) -> NDArray[np.float32]:
    """One row a step: its facts, then 1 if the text went on with it."""
    evidence, surroundings = Evidence(Model(trial.model), weights), Surroundings()
    rows = array("f")
    for text in trial.replay(evidence):
        for at in range(1, len(text)):
            seen = surroundings.read(text[:at])
            step = next_step(evidence, seen[0]) if seen else None
            if step and step.probability >= JUDGED_FROM:
                rows.extend(facts_about(step, evidence))
                rows.append(text.startswith(step.text, at))
    return np.frombuffer(rows, np.float32).reshape(-1, len(FACTS) + 1)
