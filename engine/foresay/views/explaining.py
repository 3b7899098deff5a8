"""Retraces the steps of a ghost to explain it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from foresay.compiled.model import Model
from foresay.ghost.choice import Choice
from foresay.ghost.surroundings import ANY_WORD, Surroundings, is_mid_word, line_after
from foresay.ghost.writer import SHORTEST_GHOST, SHORTEST_POWER, GhostWriter, Veto
from foresay.safety.secrets import holds_secret
from foresay.sources.contexts import ORDERS
from foresay.sources.mixture import BACKGROUND, DRAFT, HISTORY, LATEST
from foresay.text.fences import open_fence
from foresay.text.tokens import is_word_key
from foresay.views.explanation import Explanation, Piece, Support, Verdict
from foresay.views.origins import Clue, places_in_history, places_in_sources
from foresay.views.quoting import quoted, quoted_context
from foresay.views.slot import ends_in_secret

if TYPE_CHECKING:
    from foresay.store import Entry

_WRITINGS = {"history": (HISTORY, LATEST), "this text": (DRAFT,), "workspace": (BACKGROUND,)}

_Traceable = list[tuple[Support, Clue]]


def explain(
    writer: GhostWriter, before: str, after: str, entries: "Iterable[Entry] | None"
) -> Explanation:
    """With None for `entries`, no places are searched for, and no file is opened."""
    explanation, add_places = retrace(writer, before, after)
    if entries is not None:
        add_places(entries)
    return explanation


def retrace(
    writer: GhostWriter, before: str, after: str
) -> tuple[Explanation, Callable[["Iterable[Entry]"], None]]:
    """An explanation, and the slow search that adds its places, which any thread may run."""
    with writer.model.damage_named:
        explanation, traceable = _retraced(writer, before, after)
    return explanation, partial(_add_places, traceable, writer.model, writer.veto)


def _retraced(writer: GhostWriter, before: str, after: str) -> tuple[Explanation, _Traceable]:
    threshold = writer.threshold
    if is_mid_word(after):
        return Explanation(Verdict.IN_WORD, threshold), []
    if (seen := writer.surroundings.read(before)) is None:
        return Explanation(_why_unread(before), threshold), []
    text, line = seen
    guess, confidence = writer.suggest(before, after)
    if ends_in_secret(before):
        # No context is quoted, since it would be part of the secret.
        verdict = Verdict.SHOWN if guess else Verdict.SECRET
        return Explanation(verdict, threshold, guess, confidence), []
    verdict = Verdict.SHOWN
    if not guess:
        verdict, guess, confidence = _nearest_miss(writer, before, after, text, line)
    pieces, traceable = _pieces(writer, text, guess, min(threshold, confidence))
    return Explanation(verdict, threshold, guess, confidence, pieces), traceable


def _why_unread(before: str) -> Verdict:
    if open_fence(before) or open_fence(before.rpartition("\n")[0]):
        return Verdict.CODE
    if ends_in_secret(before + ANY_WORD):
        return Verdict.SECRET
    return Verdict.NO_WORDS if Surroundings().read(before + ANY_WORD) else Verdict.ADDRESS


def _nearest_miss(
    writer: GhostWriter, before: str, after: str, text: str, line: str
) -> tuple[Verdict, str, float]:
    """The ghost that a falling threshold would show first, or else why none ever would."""

    def unshown(guess: str, confidence: float) -> tuple[Verdict, str, float]:
        return Verdict.UNSURE if confidence < writer.threshold else Verdict.SHORT, guess, confidence

    guess, confidence, rest_of_line = "", 0.0, line_after(after)
    for judged, so_far in writer.steps(text):
        if judged.is_too_much_before(rest_of_line, guess):
            break
        guess, confidence = guess + judged.text, so_far
        for_shortest = 0.999 * confidence ** (1 / SHORTEST_POWER)
        for threshold in (confidence, for_shortest):
            if (ghost := writer.suggest(before, after, threshold)).text:
                return unshown(*ghost)
        if writer.veto and writer.veto(line, guess):
            return Verdict.FORGOTTEN, "", 0.0
        if holds_secret(line + guess):
            return Verdict.SECRET, "", 0.0
        if judged.is_written_in(rest_of_line):
            return Verdict.WRITTEN, guess, confidence
        if len(guess.rstrip()) >= SHORTEST_GHOST:
            return unshown(guess, confidence)
    return Verdict.SHORT if guess else Verdict.NOTHING, guess, confidence


def _pieces(
    writer: GhostWriter, text: str, guess: str, threshold: float
) -> tuple[list[Piece], _Traceable]:
    draft, end = writer.draft, len(text) + len(guess)
    pieces, traceable = [], []
    steps = writer.steps(text, threshold)
    while len(text) < end:
        (piece, chance, step), _ = next(steps)
        draft.move_to(text)
        if step.opens_token:
            draft.finish_pending()
        key = step.choice.best.low
        given = [_from_model(step.choice), *(_from_writing(step.choice, n) for n in _WRITINGS)]
        for support, tokens in given:
            model = writer.model if support.source == "model" else None
            support.context = quoted_context(draft, tokens, writer.veto, model)
            if support.seen and is_word_key(key):
                context = tuple(draft.keys[len(draft.keys) - tokens :])
                traceable.append((support, Clue(context, key)))
        pieces.append(Piece(piece, step.probability, chance, [each for each, _ in given]))
        text += piece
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
    _, low, high, term = max(best.model_parts, key=lambda part: (part[-1].order, part[-1].seen))
    share, seen = (best.known + best.unknown) / best.mass, sum(term.level.counts[low:high])
    return Support("model", share, "", seen, term.seen), term.order


def _from_writing(choice: Choice, source: str) -> tuple[Support, int]:
    roles, parts = _WRITINGS[source], choice.best.writing_parts
    share = sum(mass for mass, *_, term in parts if term.role in roles) / choice.best.mass
    # The latest text is part of the history too, so only the first role is counted.
    orders = [term.order for *_, term in parts if term.role == roles[0]]
    if not orders:
        return Support(source), 0
    longest = (roles[0], max(orders))
    seen, total = (
        sum(high - low for _, low, high, term in among if (term.role, term.order) == longest)
        for among in (parts, choice.mixture.whole.writing_parts)
    )
    return Support(source, share, "", seen, total), ORDERS[max(orders)]
