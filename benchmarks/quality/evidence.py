"""Keys saved at 90% precision, as each source of evidence and the trailing space is added.

    python -m benchmarks.quality.evidence TEXTS [--project FOLDER] [--model FILE]

TEXTS is any file that `foresay eval` reads. FOLDER is the tree that they were written about.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import NamedTuple

from foresay.measuring.curve import Curve
from foresay.measuring.sessions import Session, read_sessions
from foresay.measuring.workers import map_on_all_cores
from foresay.sources.contexts import Followers
from foresay.sources.draft import Draft
from foresay.sources.passages import Passages
from foresay.sources.project import project_texts


class Setup(NamedTuple):
    name: str
    draft: bool = True
    warm: bool = False
    project: bool = False
    trailing_space: bool = True


class SilentDraft(Draft):
    """Gives the context, but no counts of its own."""

    def followers(self, keys: list[str], contexts: list[str]) -> Followers:
        return []


def typed(session: Session, setup: Setup, model: Path | None, words: list[str]) -> Curve:
    curve, project = Curve(), Passages(words if setup.project else ())
    for predictor, text in session.replay(model):
        predictor.project, predictor.trailing_space = project, setup.trailing_space
        if not setup.draft:
            predictor.draft = SilentDraft()
        curve.add(predictor, text)
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("texts", type=Path)
    parser.add_argument("--project", type=Path)
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    setups = [
        Setup("the model alone", draft=False),
        Setup("and the text so far"),
        Setup("and history", warm=True),
        Setup("the same, no trailing space", warm=True, trailing_space=False),
    ]
    if args.project:
        setups.append(Setup("project, no history", project=True))
        setups.append(Setup("project and history", project=True, warm=True))
    words = project_texts(args.project) if args.project else []
    for setup in setups:
        curve, sessions = Curve(), read_sessions([args.texts], warm=setup.warm)
        work = partial(typed, setup=setup, model=args.model, words=words)
        for part in map_on_all_cores(work, sessions, setup.name):
            curve += part
        print(f"{setup.name:30} {curve.at_90()['saved']:5.1f}%", flush=True)


if __name__ == "__main__":
    main()
