"""Retraces a predictor's steps to explain its answer."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from foresay.compiled.model import Model
from foresay.ghost.step import Choice, Step
from foresay.ghost.surroundings import ANY_WORD, Surroundings, is_mid_word, line_after, repeats
from foresay.predictor import SHORTEST_GHOST, SHORTEST_POWER, Predictor
from foresay.safety.secrets import holds_secret
from foresay.sources.mixture import BACKGROUND, DRAFT, HISTORY, LATEST
from foresay.sources.phrases import ORDERS
from foresay.text.fences import open_fence
from foresay.text.tokens import is_word_key
from foresay.views.explanation import Explanation, Piece, Support, Verdict
from foresay.views.origins import Clue, places_in_history, places_in_sources
from foresay.views.quoting import quoted, quoted_context
from foresay.views.slot import Veto, ends_in_secret

if TYPE_CHECKING:
    from foresay.store import Entry

_WRITINGS = {"history": (HISTORY, LATEST), "this text": (DRAFT,), "workspace": (BACKGROUND,)}

_Steps = list[tuple[Step, float]]
_Traceable = list[tuple[Support, Clue]]


def explain(
    predictor: Predictor, before: str, after: str, entries: "Iterable[Entry] | None"
) -> Explanation:
    """With None for `entries`, no places are searched for, and no file is opened."""
    explanation, add_places = retrace(predictor, before, after)
    if entries is not None:
        add_places(entries)
    return explanation


def retrace(
    predictor: Predictor, before: str, after: str
) -> tuple[Explanation, Callable[["Iterable[Entry]"], None]]:
    """An explanation, and the slow search that adds its places, which any thread may run."""
    explanation, traceable = _retraced(predictor, before, after)
    return explanation, partial(_add_places, traceable, predictor.model, predictor.veto)


def _retraced(predictor: Predictor, before: str, after: str) -> tuple[Explanation, _Traceable]:
    threshold = predictor.threshold
    if is_mid_word(after):
        return Explanation(Verdict.IN_WORD, threshold), []
    if (seen := Surroundings().read(before)) is None:
        return Explanation(_why_unread(before), threshold), []
    text, line = seen
    steps = list(predictor.steps(text))
    guess, confidence = predictor.suggest(before, after)
    if ends_in_secret(before):
        # No context is quoted, since it would be part of the secret.
        verdict = Verdict.SHOWN if guess else Verdict.SECRET
        return Explanation(verdict, threshold, guess, confidence), []
    verdict = Verdict.SHOWN
    if not guess:
        verdict, guess, confidence = _nearest_miss(predictor, before, after, line, steps)
    pieces, traceable = _pieces(predictor, text, guess, steps)
    return Explanation(verdict, threshold, guess, confidence, pieces), traceable


def _why_unread(before: str) -> Verdict:
    if open_fence(before) or open_fence(before.rpartition("\n")[0]):
        return Verdict.CODE
    if ends_in_secret(before + ANY_WORD):
        return Verdict.SECRET
    return Verdict.NO_WORDS if Surroundings().read(before + ANY_WORD) else Verdict.ADDRESS


def _nearest_miss(
    predictor: Predictor, before: str, after: str, line: str, steps: _Steps
) -> tuple[Verdict, str, float]:
    """The ghost that a falling threshold would show first, or else why none ever would."""
    confidences = list(accumulate((chance for _, chance in steps), mul))
    for_shortest = [0.999 * confidence ** (1 / SHORTEST_POWER) for confidence in confidences]
    for threshold in sorted((*confidences, *for_shortest, 0.0), reverse=True):
        if (ghost := predictor.suggest(before, after, threshold)).text:
            is_sure = len(ghost.text) == SHORTEST_GHOST and ghost.confidence >= predictor.threshold
            return Verdict.SHORT if is_sure else Verdict.UNSURE, *ghost
    rest_of_line = line_after(after)
    guess = ""
    for (step, _), confidence in zip(steps, confidences, strict=True):
        guess += step.text
        if predictor.veto and predictor.veto(line, guess):
            return Verdict.FORGOTTEN, "", 0.0
        if holds_secret(line + guess):
            return Verdict.SECRET, "", 0.0
        if step.choice.rivals.low <= " " and repeats(step.text, rest_of_line):
            return Verdict.WRITTEN, guess, confidence
        if len(guess.rstrip()) >= SHORTEST_GHOST:
            return Verdict.UNSURE, guess, confidence
    return (Verdict.SHORT, guess, confidences[-1]) if steps else (Verdict.NOTHING, "", 0.0)


def _pieces(
    predictor: Predictor, text: str, guess: str, steps: _Steps
) -> tuple[list[Piece], _Traceable]:
    draft, end = predictor.draft, len(text) + len(guess)
    pieces, traceable = [], []
    for step, chance in steps:
        if len(text) >= end:
            break
        draft.move_to(text)
        if step.opens_token:
            draft.finish_pending()
        key = step.choice.best.low
        given = [_from_model(step.choice), *(_from_writing(step.choice, n) for n in _WRITINGS)]
        for support, tokens in given:
            model = predictor.model if support.source == "model" else None
            support.context = quoted_context(draft, tokens, predictor.veto, model)
            if support.seen and is_word_key(key):
                context = tuple(draft.keys[len(draft.keys) - tokens :])
                traceable.append((support, Clue(context, key)))
        pieces.append(Piece(step.text, step.probability, chance, [each for each, _ in given]))
        text += step.text
    return pieces, traceable


def _add_places(
    traceable: _Traceable, model: Model, veto: Veto | None, entries: "Iterable[Entry]"
) -> None:
    def clues(source: str) -> list[Clue]:
        return [clue for support, clue in traceable if support.source == source]

    found = {
        "model": places_in_sources(clues("model"), model),
        "history": places_in_history(clues("history"), entries),
    }
    for support, clue in traceable:
        if support.source in found:
            support.places = [quoted(at, veto) for at in found[support.source][clue]]


def _from_model(choice: Choice) -> tuple[Support, int]:
    """The model's support, and how many tokens of context it matched."""
    best = choice.best
    if not best.model_parts:
        return Support("model"), 0
    _, _, low, high, _, run = max(best.model_parts, key=lambda part: (part[5].order, part[5].seen))
    seen = sum(run.level.counts[low:high])
    return Support("model", best.model_mass / best.mass, "", seen, run.seen), run.order


def _from_writing(choice: Choice, source: str) -> tuple[Support, int]:
    roles, best = _WRITINGS[source], choice.best
    share = sum(part[0] for part in best.writing_parts if part[6] in roles) / best.mass
    # The latest text is part of the history too, so only the first role is counted.
    orders = [part[7] for part in best.writing_parts if part[6] == roles[0]]
    if not orders:
        return Support(source), 0
    longest = (roles[0], max(orders))
    seen, total = (
        sum(part[3] - part[2] for part in keys.writing_parts if part[6:] == longest)
        for keys in (best, choice.mixture.starting(""))
    )
    return Support(source, share, "", seen, total), ORDERS[longest[1]]
