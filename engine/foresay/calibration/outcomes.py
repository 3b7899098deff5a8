"""Types a trial's texts and notes, at each key, the facts about the step and if it was right."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from foresay.calibration.trials import Trial
from foresay.compiled.model import Model
from foresay.ghost.facts import SPACE_FACTS, TOKEN_FACTS, facts_about_space, facts_about_token
from foresay.ghost.gate import JUDGED_FROM
from foresay.ghost.step import Step, next_step
from foresay.ghost.surroundings import Surroundings
from foresay.sources.evidence import Evidence


class Outcomes(NamedTuple):
    """One row a step: its facts, then 1 if the text went on with it."""

    tokens: NDArray[np.float32]
    spaces: NDArray[np.float32]


def outcomes_of(trial: Trial, weights: Sequence[float]) -> Outcomes:
    evidence, surroundings = Evidence(Model(trial.model), weights), Surroundings()
    tokens, spaces = array("f"), array("f")
    for text in trial.replay(evidence):
        for at in range(1, len(text)):
            seen = surroundings.read(text[:at])
            if seen and isinstance(step := next_step(evidence, seen[0], JUDGED_FROM), Step):
                is_right = text.startswith(step.text, at)
                if step.is_space:
                    spaces.extend((*facts_about_space(step, evidence), is_right))
                else:
                    tokens.extend((*facts_about_token(step, evidence), is_right))
    return Outcomes(
        np.frombuffer(tokens, np.float32).reshape(-1, len(TOKEN_FACTS) + 1),
        np.frombuffer(spaces, np.float32).reshape(-1, len(SPACE_FACTS) + 1),
    )
