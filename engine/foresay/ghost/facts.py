"""What the gate is told about a step. Nothing here names a word, so it serves any model."""

from foresay.compiled.classes import Slot
from foresay.ghost.choice import Choice
from foresay.ghost.step import Step
from foresay.sources.evidence import Evidence
from foresay.sources.mixture import (
    BACKGROUND,
    DRAFT,
    FIRST_REGISTER_CELL,
    HISTORY,
    LATEST,
    ROLES,
    Range,
)
from foresay.text.tokens import SENTENCE_ENDS, START, is_word_key, key_of

_NEVER = 1e6  # an age, in tokens
_TINY = 1e-300
_PLACES_COMPARED = 5
_LONGEST_MATCH = 16

_SHARED_FACTS = (
    *("spelled_probability", "finished", "longer", "mass", "model_mass", "model_part"),
    *("model_share", "typed_length", "typed_case", "draft_tokens", "sentence_tokens", "column"),
    *("room_on_line", "surprise", "advantage", "commit_like", "question_like"),
    *("previous_frequency", "class_space", "class_finished", "history_tokens", "repetition"),
)
SPACE_FACTS = (
    *_SHARED_FACTS,
    *("model_terms", "model_terms_against", "writing_terms", "writing_terms_against"),
)
_TABLE_FACTS = ("share", "unigram_share", "lift", "order", "count", "longest_share", "part")
TOKEN_FACTS = (
    *_SHARED_FACTS,
    *("probability", "spelling_share", "runner_up", "whole_word", "unknown", "unknown_rate"),
    *("length", "is_word", "is_letters", "ends_in_s", "previous_kind"),
    *("frequency", "typed_frequency", "class_lift", "class_lead"),
    *("age", "draft_age", "match", "match_age", "overlap"),
    *(f"{table}_{fact}" for table in ("general", "register") for fact in _TABLE_FACTS),
    *("draft_uses", "draft_share", "draft_longest_uses", "draft_against"),
    *("history_uses", "history_share", "history_pair_share", "history_longest_uses"),
    *("history_against", "history_order", "latest_share", "background_uses", "background_share"),
)


def facts_about_space(step: Step, evidence: Evidence) -> tuple[float, ...]:
    """The values of SPACE_FACTS. The draft must be as `next_step` left it."""
    rivals, best = step.choice.rivals, step.choice.best
    return (
        *_shared(step, evidence)[0],
        len(best.model_parts),
        len(rivals.model_parts) - len(best.model_parts),
        len(best.writing_parts),
        len(rivals.writing_parts) - len(best.writing_parts),
    )


def facts_about_token(step: Step, evidence: Evidence) -> tuple[float, ...]:
    """The values of TOKEN_FACTS. The draft must be as `next_step` left it."""
    shared, slot = _shared(step, evidence)
    return (
        *shared,
        *_of_key(step, evidence, slot),
        *_recency(step.choice.best.low, evidence),
        *_by_table(step.choice),
        *_by_role(step.choice),
    )


def _shared(step: Step, evidence: Evidence) -> tuple[tuple[float, ...], Slot]:
    """The values of _SHARED_FACTS, and the kinds of word that fit where the step stands."""
    model, history, keys = evidence.model, evidence.history, evidence.draft.keys
    rivals, best, style = step.choice.rivals, step.choice.best, step.choice.mixture.style
    typed, longer = step.typed, step.longer
    model_mass = rivals.known + rivals.unknown
    column, wrapped = evidence.draft.line_lengths()
    sentence = 1
    while sentence < 12 and keys[-sentence] not in SENTENCE_ENDS:
        sentence += 1
    third, second, last = map(model.id_of, (START, START, *keys[-3:])[-3:])
    slot = model.classes.after(second, last)
    finished_lead = 0
    if longer and step.finished > 0.001:
        own = model.classes.after(third, second) if step.opens_token else slot
        finished_lead = own.lift(model.id_of(key_of(typed))) - own.lift(
            model.id_of(longer.best.low)
        )
    return (
        step.probability * step.spelling_share,
        step.finished,
        longer.share if longer else 0.0,
        rivals.mass,
        model_mass,
        model_mass / rivals.mass,
        (best.known + best.unknown) / (model_mass + _TINY),
        len(typed),
        0 if typed.islower() else 1 if len(typed) == 1 or typed[1:].islower() else 2,
        len(keys),
        sentence,
        column,
        wrapped - column if wrapped else _NEVER,
        style.surprise,
        style.advantage,
        style.likeliest == "commits",
        style.likeliest == "questions",
        model.per_million(keys[-1]),
        slot.space,
        finished_lead,
        len(history.keys),
        history.repetition,
    ), slot


def _of_key(step: Step, evidence: Evidence, slot: Slot) -> tuple[float, ...]:
    model, choice, previous = evidence.model, step.choice, evidence.draft.keys[-1]
    rivals, key, runner_up = choice.rivals, choice.best.low, choice.runner_up
    lift = slot.lift(model.id_of(key))
    mark = 1 if previous in SENTENCE_ENDS else 2 if previous[-1] == " " else 3
    return (
        step.probability,
        step.spelling_share,
        runner_up.mass / rivals.mass if runner_up else 0.0,
        choice.mixture.exactly(key).mass / (choice.best.mass + _TINY),
        rivals.unknown / rivals.mass,
        choice.mixture.style.unknown,
        len(step.text),
        is_word_key(key),
        key[1:].isalpha(),
        key[-1] == "s",
        0 if is_word_key(previous) else mark,
        model.per_million(key),
        model.per_million(key_of(step.typed)),
        lift,
        lift - slot.lift(model.id_of(runner_up.low)) if runner_up else 0,
    )


def _recency(key: str, evidence: Evidence) -> tuple[float, ...]:
    draft, history = evidence.draft, evidence.history
    past, since = (history, 0) if key in history.places else (history.archive, len(history.keys))
    keys, written = draft.keys, past.keys
    age, match, match_age, overlap = _NEVER, 0, _NEVER, 0
    if places := past.places.get(key):
        now, lately, backwards = (
            since + len(written),
            set(keys[-10:]),
            keys[: -_LONGEST_MATCH - 1 : -1],
        )
        age = min(now - places[-1], _NEVER / 2)
        for at in reversed(places[-_PLACES_COMPARED:]):
            length = 0
            for earlier in backwards:
                if length == at or written[at - 1 - length] != earlier:
                    break
                length += 1
            if length > match:
                match, match_age = length, now - at
            shared = len(lately.intersection(written[at - 10 if at > 10 else 0 : at]))
            if shared > overlap:
                overlap = shared
    in_draft = draft.places.get(key)
    return age, len(keys) - in_draft[-1] if in_draft else _NEVER, match, match_age, overlap


def _by_table(choice: Choice) -> list[float]:
    facts: list[float] = []
    for rivals, best in zip(_table_sums(choice.rivals), _table_sums(choice.best), strict=True):
        mass, unigram, order, longest, count = best
        share = mass / (rivals[0] + choice.rivals.unknown / 2 + _TINY)
        unigram_share = unigram / (rivals[1] + _TINY)
        longest_share = longest / (rivals[3] + _TINY) if order == rivals[2] else 0.0
        lift, part = share / (unigram_share + 1e-6), mass / (choice.best.mass + _TINY)
        facts += share, unigram_share, lift, order, count, longest_share, part
    return facts


def _table_sums(keys: Range) -> list[list[float]]:
    """For each table: mass, unigram mass, and the longest context's order, mass and count."""
    sums = [[0.0, 0.0, -1, 0.0, 0], [0.0, 0.0, -1, 0.0, 0]]
    for mass, low, _, term in keys.model_parts:
        table, order = sums[term.cell >= FIRST_REGISTER_CELL], term.order
        table[0] += mass
        if order == 0:
            table[1] += mass
        if order > table[2]:
            table[2:] = order, mass, term.level.counts[low]
    return sums


def _by_role(choice: Choice) -> tuple[float, ...]:
    rivals, best = _role_sums(choice.rivals), _role_sums(choice.best)
    draft, history = best[DRAFT], best[HISTORY]
    return (
        draft[0],
        _share(draft[0], rivals[DRAFT][0]),
        draft[3],
        _against(draft, rivals[DRAFT]),
        history[0],
        _share(history[0], rivals[HISTORY][0]),
        _share(history[1], rivals[HISTORY][1]),
        history[3],
        _against(history, rivals[HISTORY]),
        history[2],
        _share(best[LATEST][0], rivals[LATEST][0]),
        best[BACKGROUND][0],
        _share(best[BACKGROUND][0], rivals[BACKGROUND][0]),
    )


def _against(best: list[int], rivals: list[int]) -> float:
    """Uses of other keys after the longest context that any of them followed."""
    return rivals[3] - best[3] if best[2] == rivals[2] else rivals[3] + 0.5


def _share(uses: int, total: int) -> float:
    """Smoothed, so that none of ten says more than none of none."""
    return (uses + 0.1) / (total + 0.4)


def _role_sums(keys: Range) -> list[list[int]]:
    """For each role: uses, uses after the same token, and the longest context's order and uses."""
    sums = [[0, 0, -1, 0] for _ in ROLES]
    for _, low, high, term in keys.writing_parts:
        counts, order = sums[term.role], term.order
        if order < 2:
            counts[order] += high - low
        if order > counts[2]:
            counts[2:] = order, high - low
    return sums
