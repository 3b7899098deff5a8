"""Repairing unknown words in the context against plain back-off, on writers left out of the model.

    python -m benchmarks.quality.unknown_words artifacts/recipe.toml

Ghosts are scored by keys saved, and word lists by how often they hold the next word.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from foresay import Predictor
from foresay.calibration.trials import Trial, trials_of_fold
from foresay.compiled.model import Model
from foresay.compiler import Recipe
from foresay.measuring.folds import Folds
from foresay.measuring.scoring import Score, ghosts_while_typing
from foresay.sources.registers import Registers
from foresay.text.tokens import START, TOKEN, is_word, key_of, tokenize
from foresay.views.repair import repaired
from foresay.views.slot import Slot

KINDS = ("prompts, warm", "prompts, cold", "questions")
CHARACTERS = 40_000  # of each kind
THRESHOLDS = (0.75, 0.8, 0.85)
SHARES = (0.0, 0.2, 1.0)  # of the repaired context in a list of words


def sample(trials: Sequence[Trial]) -> list[Trial]:
    """The first texts of each trial, so that every writer has an equal part."""
    sampled = []
    for kind in KINDS:
        alike = [trial for trial in trials if trial.kind == kind]
        for trial in alike:
            texts, room = [], CHARACTERS // len(alike)
            for text in trial.texts:
                if room > 0:
                    texts.append(text[:room])
                    room -= len(text)
            sampled.append(replace(trial, texts=texts))
    return sampled


def repairing(model: Path) -> Predictor:
    predictor, plain = Predictor.load(model), Model(model)
    predictor.registers = Registers(plain)

    def context(keys: Sequence[str]) -> list[int]:
        text = predictor.draft.settled
        if (mended := repaired(text, predictor)) != text:
            keys = [START, *map(key_of, tokenize(mended[-200:]))]
        return plain.context(keys)

    predictor.model.context = context
    return predictor


def compare_ghosts(trials: Sequence[Trial]) -> None:
    print("context   threshold  saved  precision")
    for name, load in (("plain", Predictor.load), ("repaired", repairing)):
        scores = [Score() for _ in THRESHOLDS]
        for trial in trials:
            predictor = load(trial.model)
            for text in trial.replay(predictor):
                ghosts = ghosts_while_typing(predictor, text, THRESHOLDS)
                for score, shown in zip(scores, ghosts, strict=True):
                    score.add(text, shown)
        for threshold, score in zip(THRESHOLDS, scores, strict=True):
            saved, precision, *_ = score.percentages().values()
            print(f"{name:9} {threshold:9} {saved:6.2f} {precision:10.2f}")


def compare_words(trials: Sequence[Trial]) -> None:
    hits: Counter[tuple[float, int]] = Counter()
    words = asked = 0
    for trial in trials:
        predictor = Predictor.load(trial.model)
        for text in trial.replay(predictor):
            for word in (token for token in TOKEN.finditer(text) if is_word(token[0])):
                words += 1
                slot = Slot.at(text[: word.start()], predictor)
                if slot is None or repaired(slot.text, predictor) == slot.text:
                    continue
                asked += 1
                for share in SHARES:
                    with patch("foresay.views.words._REPAIRED", share):
                        listed = predictor.next_words(text[: word.start()])
                    for k in (1, 3):
                        hits[share, k] += key_of(word[0]) in [key_of(w.text) for w in listed[:k]]
    print(f"\n{asked:,} of {words:,} words follow an unknown one\nshare repaired  top 1  top 3")
    for share in SHARES:
        print(f"{share:14}", *(f"{100 * hits[share, k] / asked:6.1f}" for k in (1, 3)))


def main() -> None:
    recipe = Recipe.read(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as folder:
        trials = sample(trials_of_fold(recipe, Folds(recipe.sources), 0, Path(folder)))
        compare_ghosts(trials)
        compare_words(trials)


if __name__ == "__main__":
    main()
