"""One step of a ghost: the rest of a word, the next word, a mark or a space."""

from typing import NamedTuple

from foresay.ghost.choice import Choice, Poll, separator
from foresay.ghost.language import is_foreign, is_foreign_word
from foresay.ghost.spelling import spell
from foresay.sources.evidence import Evidence
from foresay.text.tokens import is_word, is_word_key, key_of

NO_STEP = -1.0  # a ceiling below any bar
_GOES_ON = 0.8  # a finished word must also be followed by the likeliest separator


class Step(NamedTuple):
    text: str
    probability: float  # that the text goes on with this step, case aside, before calibration
    ceiling: float  # the same, or the poll's promise if that is less
    choice: Choice
    opens_token: bool  # whether it takes the typed token as finished
    typed: str
    finished: float  # the share of its rivals' mass that says it is
    longer: Choice | None  # the best way to lengthen it
    spelling_share: float

    @property
    def is_space(self) -> bool:
        return self.choice.best.low == " "


def next_step(evidence: Evidence, text: str, least: float) -> Step | float:
    """The likeliest step after `text`; or just a ceiling, as soon as that falls below `least`.

    NO_STEP where the step is to end the line, or is not fit to show.
    Leaves the draft just before the token that the step lengthens or opens.
    """
    draft = evidence.draft
    draft.move_to(text)
    typed = draft.pending
    poll = Poll(evidence.mixture(), key_of(typed))
    if poll.promise < least:
        return poll.promise
    is_surely_finished = poll.finished * _GOES_ON > 1 - poll.finished
    choice = longer = poll.first_nominee() if is_surely_finished else poll.choice(evidence)
    opens_token = is_surely_finished or poll.finished * _GOES_ON > (longer.share if longer else 0.0)
    if opens_token:
        if poll.finished < least:
            return poll.finished
        draft.finish_pending()
        mixture = evidence.mixture()
        choice = separator(mixture) if is_word(typed) else Poll(mixture, "").choice(evidence)
    if choice is None or (key := choice.best.low) < " ":  # the end of the line or the text
        return NO_STEP
    probability = choice.share * (poll.finished if opens_token else 1.0)
    if (ceiling := min(probability, poll.promise)) < least:
        return ceiling
    if is_word_key(key):
        piece, share = spell(key, draft.pending.strip(), evidence)
    else:
        piece, share = key if opens_token else key[len(poll.prefix) :], 1.0
        if text.endswith(" "):
            piece = piece.lstrip(" ")
    if not piece or _is_out_of_language(evidence, choice):
        return NO_STEP
    return Step(
        piece, probability, ceiling, choice, opens_token, typed, poll.finished, longer, share
    )


def _is_out_of_language(evidence: Evidence, choice: Choice) -> bool:
    """In another language, only that language's words and the writer's own phrases are offered."""
    key, model = choice.best.low, evidence.model
    if key == " " or not is_foreign(evidence.draft.keys, model):
        return False
    is_own_phrase = any(term.order >= 2 for *_, term in choice.best.writing_parts)
    return not (is_own_phrase or (is_word_key(key) and is_foreign_word(key, model)))
