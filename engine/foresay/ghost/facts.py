"""What the gate is told about a step. Nothing here names a word, so it serves any model."""

from math import log

from foresay.ghost.step import Choice, Step
from foresay.sources.draft import Draft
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
from foresay.sources.registers import Style
from foresay.sources.writing import Writing
from foresay.text.tokens import SENTENCE_ENDS, is_word_key, key_of

_NEVER = 1e6  # an age, in tokens
_TINY = 1e-300
_PLACES_COMPARED = 5
_LONGEST_MATCH = 16

_TABLE_FACTS = ("share", "unigram_share", "lift", "order", "count", "longest_share", "part")
FACTS = (
    *("spelled_probability", "probability", "spelling_share", "runner_up", "whole_word"),
    *("finished", "longer", "unknown", "log_mass", "log_model_mass", "model_part", "model_share"),
    *("typed_length", "length", "typed_case", "is_word", "is_letters", "ends_in_s"),
    *("previous_kind", "draft_tokens", "sentence_tokens", "column", "room_on_line"),
    *("surprise", "advantage", "unknown_rate", "commit_like", "question_like"),
    *("model_tokens", "frequency", "previous_frequency", "typed_frequency"),
    *("class_lift", "class_lead", "class_space", "class_finished"),
    *("history_tokens", "repetition", "age", "draft_age", "match", "match_age", "overlap"),
    *(f"{table}_{fact}" for table in ("general", "register") for fact in _TABLE_FACTS),
    *("draft_uses", "draft_share", "draft_pair_share", "draft_longest_uses", "draft_against"),
    *("history_uses", "history_share", "history_pair_share", "history_longest_uses"),
    *("history_against", "history_order", "latest_share", "background_uses", "background_share"),
)


def facts_about(step: Step, evidence: Evidence) -> list[float]:
    """The values of FACTS. The draft must be as `next_step` left it."""
    return [
        *_mixed(step),
        *_shape(step, evidence.draft),
        *_style(step.choice.mixture.style),
        *_lexical(step, evidence),
        *_recency(step.choice.best.low, evidence),
        *_by_table(step.choice),
        *_by_role(step.choice),
    ]


def _mixed(step: Step) -> tuple[float, ...]:
    choice, probability = step.choice, step.probability
    rivals, best = choice.rivals, choice.best
    return (
        probability * step.spelling_share,
        probability,
        step.spelling_share,
        choice.runner_up.mass / rivals.mass if choice.runner_up else 0.0,
        choice.mixture.exactly(best.low).mass / (best.mass + _TINY) if best.low != " " else 2.0,
        step.finished,
        step.longer.share if step.longer else 0.0,
        rivals.unknown / rivals.mass,
        log(rivals.mass),
        log(rivals.model_mass + _TINY),
        rivals.model_mass / rivals.mass,
        best.model_mass / (rivals.model_mass + _TINY),
    )


def _shape(step: Step, draft: Draft) -> tuple[float, ...]:
    keys, (column, wrapped) = draft.keys, draft.line_lengths()
    key, typed, previous = step.choice.best.low, step.typed, keys[-1]
    sentence = 1
    while sentence < 12 and keys[-sentence] not in SENTENCE_ENDS:
        sentence += 1
    return (
        len(typed),
        len(step.text),
        0 if typed.islower() else 1 if len(typed) == 1 or typed[1:].islower() else 2,
        is_word_key(key),
        key[1:].isalpha(),
        key.endswith("s"),
        0 if is_word_key(previous) else 1 if sentence == 1 else 2 if previous[-1] == " " else 3,
        len(keys),
        sentence,
        column,
        wrapped - column if wrapped else _NEVER,
    )


def _style(style: Style) -> tuple[float, ...]:
    _, likeliest, surprise, advantage, unknown = style
    return surprise, advantage, unknown, likeliest == "commits", likeliest == "questions"


def _lexical(step: Step, evidence: Evidence) -> tuple[float, ...]:
    model, choice = evidence.model, step.choice
    key, typed, keys = choice.best.low, key_of(step.typed), evidence.draft.keys
    recent = [model.id_of(earlier) for earlier in (keys[0], keys[0], *keys[-3:])[-3:]]
    slot = model.classes.after(recent[1], recent[2])
    lift = slot.lift(model.id_of(key)) if key != " " else -200
    lead = lift - slot.lift(model.id_of(choice.runner_up.low)) if choice.runner_up else 0
    finished_lead = 0
    if step.longer and step.finished > 0.001:
        own = model.classes.after(recent[0], recent[1]) if step.opens_token else slot
        finished_lead = own.lift(model.id_of(typed)) - own.lift(model.id_of(step.longer.best.low))
    return (
        model.general.tokens.bit_length() // 3,  # coarse, or it would tell the folds apart
        model.per_million(key),
        model.per_million(keys[-1]),
        model.per_million(typed),
        lift,
        lead,
        slot.space,
        finished_lead,
    )


def _recency(key: str, evidence: Evidence) -> tuple[float, ...]:
    draft, history = evidence.draft, evidence.history
    past, since = (history, 0) if key in history.places else (history.archive, len(history.keys))
    keys, written = draft.keys, past.keys
    match, match_age, overlap = 0, _NEVER, 0
    if places := past.places.get(key):
        lately = set(keys[-10:])
        for at in reversed(places[-_PLACES_COMPARED:]):
            length, limit = 0, min(_LONGEST_MATCH, len(keys), at)
            while length < limit and written[at - 1 - length] == keys[-1 - length]:
                length += 1
            if length > match:
                match, match_age = length, since + len(written) - at
            overlap = max(overlap, len(lately.intersection(written[max(at - 10, 0) : at])))
    age, draft_age = _age(key, past, since), _age(key, draft, 0)
    return len(history.keys), history.repetition, age, draft_age, match, match_age, overlap


def _age(key: str, writing: Writing, since: int) -> float:
    places = writing.places.get(key)
    return min(since + len(writing.keys) - places[-1], _NEVER / 2) if places else _NEVER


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
    for mass, cell, low, _, _, run in keys.model_parts:
        table, order = sums[cell >= FIRST_REGISTER_CELL], run.order
        table[0] += mass
        if order == 0:
            table[1] += mass
        if order > table[2]:
            table[2:] = order, mass, run.level.counts[low]
    return sums


def _by_role(choice: Choice) -> list[float]:
    rivals, best = _role_sums(choice.rivals), _role_sums(choice.best)
    facts: list[float] = []
    for role in (DRAFT, HISTORY):
        uses, pair_uses, order, longest_uses = best[role]
        all_uses, all_pair_uses, top_order, top_uses = rivals[role]
        against = top_uses - longest_uses if order == top_order else top_uses + 0.5
        facts += uses, _share(uses, all_uses), _share(pair_uses, all_pair_uses)
        facts += longest_uses, against
    facts += best[HISTORY][2], _share(best[LATEST][0], rivals[LATEST][0])
    facts += best[BACKGROUND][0], _share(best[BACKGROUND][0], rivals[BACKGROUND][0])
    return facts


def _share(uses: int, total: int) -> float:
    """Smoothed, so that none of ten says more than none of none."""
    return (uses + 0.1) / (total + 0.4)


def _role_sums(keys: Range) -> list[list[int]]:
    """For each role: uses, uses after the same token, and the longest context's order and uses."""
    sums = [[0, 0, -1, 0] for _ in ROLES]
    for _, _, low, high, _, _, role, order in keys.writing_parts:
        counts = sums[role]
        if order < 2:
            counts[order] += high - low
        if order > counts[2]:
            counts[2:] = order, high - low
    return sums
