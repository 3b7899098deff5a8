"""The facts that tell the gate what each source has seen of a key, and of its rivals."""

from foresay.ghost.choice import Choice
from foresay.sources.evidence import Evidence
from foresay.sources.mixture import (
    BACKGROUND,
    DRAFT,
    FIRST_REGISTER_CELL,
    HISTORY,
    LATEST,
    ROLES,
)
from foresay.sources.ranges import Range

NEVER = 1e6  # as an age or a distance
TINY = 1e-300
_PLACES_COMPARED = 5
_LONGEST_MATCH = 16
_NEARBY = 10  # tokens

# What is summed for a table of the model, and for a role. The last are of the longest context.
_MASS, _UNIGRAM_MASS, _ORDER, _LONGEST_MASS, _COUNT = range(5)
_USES, _PAIR_USES, _, _LONGEST_USES = range(4)

_TABLE_FACTS = ("share", "unigram_share", "lift", "order", "count", "longest_share", "part")
SOURCE_FACTS = (
    *("age", "draft_age", "match", "match_age", "overlap"),
    *(f"{table}_{fact}" for table in ("general", "register") for fact in _TABLE_FACTS),
    *("draft_uses", "draft_share", "draft_longest_uses", "draft_against"),
    *("history_uses", "history_share", "history_pair_share", "history_longest_uses"),
    *("history_against", "history_order", "latest_share", "background_uses", "background_share"),
)


def facts_about_sources(choice: Choice, evidence: Evidence) -> tuple[float, ...]:
    return *_recency(choice.best.low, evidence), *_by_table(choice), *_by_role(choice)


def _recency(key: str, evidence: Evidence) -> tuple[float, ...]:
    """How long ago `key` was written, and how much the text before it was like the draft."""
    draft, history = evidence.draft, evidence.history
    past, since = (history, 0) if key in history.places else (history.archive, len(history.keys))
    keys, written = draft.keys, past.keys
    age, match, match_age, overlap = NEVER, 0, NEVER, 0
    if places := past.places.get(key):
        now = since + len(written)
        age = min(now - places[-1], NEVER / 2)
        nearby, backwards = set(keys[-_NEARBY:]), keys[: -_LONGEST_MATCH - 1 : -1]
        for at in reversed(places[-_PLACES_COMPARED:]):
            length = 0
            for earlier in backwards:
                if length == at or written[at - 1 - length] != earlier:
                    break
                length += 1
            if length > match:
                match, match_age = length, now - at
            shared = len(nearby.intersection(written[at - _NEARBY if at > _NEARBY else 0 : at]))
            if shared > overlap:
                overlap = shared
    in_draft = draft.places.get(key)
    return age, len(keys) - in_draft[-1] if in_draft else NEVER, match, match_age, overlap


def _by_table(choice: Choice) -> list[float]:
    facts: list[float] = []
    for rivals, best in zip(_table_sums(choice.rivals), _table_sums(choice.best), strict=True):
        share = best[_MASS] / (rivals[_MASS] + choice.rivals.unknown / 2 + TINY)
        unigram_share = best[_UNIGRAM_MASS] / (rivals[_UNIGRAM_MASS] + TINY)
        longest_share = 0.0
        if best[_ORDER] == rivals[_ORDER]:
            longest_share = best[_LONGEST_MASS] / (rivals[_LONGEST_MASS] + TINY)
        lift, part = share / (unigram_share + 1e-6), best[_MASS] / (choice.best.mass + TINY)
        facts += share, unigram_share, lift, best[_ORDER], best[_COUNT], longest_share, part
    return facts


def _table_sums(keys: Range) -> tuple[list[float], list[float]]:
    sums = [0.0, 0.0, -1, 0.0, 0], [0.0, 0.0, -1, 0.0, 0]
    for mass, low, _, term in keys.model_parts:
        table, order = sums[term.cell >= FIRST_REGISTER_CELL], term.order
        table[_MASS] += mass
        if order == 0:
            table[_UNIGRAM_MASS] += mass
        if order > table[_ORDER]:
            table[_ORDER], table[_LONGEST_MASS], table[_COUNT] = order, mass, term.level.counts[low]
    return sums


def _by_role(choice: Choice) -> tuple[float, ...]:
    rivals, best = _role_sums(choice.rivals), _role_sums(choice.best)
    draft, history = best[DRAFT], best[HISTORY]
    return (
        draft[_USES],
        _share(draft[_USES], rivals[DRAFT][_USES]),
        draft[_LONGEST_USES],
        _against(draft, rivals[DRAFT]),
        history[_USES],
        _share(history[_USES], rivals[HISTORY][_USES]),
        _share(history[_PAIR_USES], rivals[HISTORY][_PAIR_USES]),
        history[_LONGEST_USES],
        _against(history, rivals[HISTORY]),
        history[_ORDER],
        _share(best[LATEST][_USES], rivals[LATEST][_USES]),
        best[BACKGROUND][_USES],
        _share(best[BACKGROUND][_USES], rivals[BACKGROUND][_USES]),
    )


def _role_sums(keys: Range) -> list[list[int]]:
    sums = [[0, 0, -1, 0] for _ in ROLES]
    for _, low, high, term in keys.writing_parts:
        role, order = sums[term.role], term.order
        if order < 2:
            role[_PAIR_USES if order else _USES] += high - low
        if order > role[_ORDER]:
            role[_ORDER], role[_LONGEST_USES] = order, high - low
    return sums


def _against(best: list[int], rivals: list[int]) -> float:
    """Uses of other keys after the longest context that any of them followed."""
    if best[_ORDER] == rivals[_ORDER]:
        return rivals[_LONGEST_USES] - best[_LONGEST_USES]
    return rivals[_LONGEST_USES] + 0.5


def _share(uses: int, total: int) -> float:
    """Smoothed, so that none of ten says more than none of none."""
    return (uses + 0.1) / (total + 0.4)
