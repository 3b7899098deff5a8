"""One step of a ghost: the rest of a word, the next word, a mark or a space."""

from dataclasses import dataclass

from foresay.ghost.language import is_foreign, is_foreign_word
from foresay.ghost.slips import is_slip
from foresay.ghost.spelling import spell
from foresay.safety.decency import is_offensive
from foresay.sources.evidence import Evidence
from foresay.sources.mixture import Mixture, Range
from foresay.text.tokens import is_word, is_word_key, key_of

_CANDIDATES = 3
_PARTS_ASKED = 6
# A ghost may stop at a word that has this share of the mass of the words that start with it.
_WHOLE_WORD = 0.1
_WHOLE_COMMON_WORD = 0.01
_COMMON = 10.0  # per million tokens: a word in its own right, and no mere abbreviation
_LONGEST_ENDING = 8
_GOES_ON = 0.8  # a finished word must also be followed by the likeliest separator


@dataclass(slots=True)
class Choice:
    """The likeliest way to go on from a prefix, within one mixture."""

    mixture: Mixture
    rivals: Range  # every key with the prefix
    best: Range  # those that start with the chosen key
    runner_up: Range | None

    @property
    def share(self) -> float:
        return self.best.mass / self.rivals.mass


@dataclass(slots=True)
class Step:
    text: str
    choice: Choice
    typed: str  # the token that was pending
    finished: float  # the share of its rivals' mass that says it is complete
    longer: Choice | None  # the best way to lengthen it
    spelling_share: float

    @property
    def opens_token(self) -> bool:
        return self.choice is not self.longer

    @property
    def probability(self) -> float:
        """That the text goes on with this step, case aside, before calibration."""
        return self.choice.share * (self.finished if self.opens_token else 1.0)


def next_step(evidence: Evidence, text: str) -> Step | None:
    """The likeliest step after `text`. None where that is to end the line, or is not fit to show.

    Leaves the draft just before the token that the step lengthens or opens.
    """
    draft = evidence.draft
    draft.move_to(text)
    typed, mixture = draft.pending, evidence.mixture()
    prefix = key_of(typed)
    choice = longer = _lengthen(evidence, mixture, prefix)
    finished = 0.0
    if typed.strip() and (total := mixture.starting(prefix).mass):
        finished = mixture.exactly(prefix).mass / total
        if finished * _GOES_ON > (longer.share if longer else 0.0):
            draft.finish_pending()
            mixture, prefix = evidence.mixture(), ""
            choice = _separate(mixture) if is_word(typed) else _lengthen(evidence, mixture, "")
    if choice is None or choice.best.low < " " or _is_out_of_language(evidence, choice):
        return None
    key = choice.best.low
    if is_word_key(key):
        piece, spelling_share = spell(key, draft.pending.strip(), evidence)
    else:
        piece, spelling_share = key[len(prefix) :], 1.0
        if text.endswith(" "):
            piece = piece.lstrip(" ")
    return Step(piece, choice, typed, finished, longer, spelling_share) if piece else None


def _lengthen(evidence: Evidence, mixture: Mixture, prefix: str) -> Choice | None:
    """The whole token, longer than `prefix`, that the text is likeliest to go on with."""
    rivals = mixture.starting(prefix)
    longer = rivals
    if prefix.strip() and mixture.exactly(prefix).mass > 0.25 * rivals.mass:
        longer = mixture.between(prefix + "\0", rivals.high, rivals)
    found: dict[str, Range] = {}
    unclaimed = longer.mass
    for part in longer.heaviest_parts()[:_PARTS_ASKED]:
        key = mixture.median(part)
        if not prefix.strip() and not is_word_key(key):
            key = key.rstrip(" ")  # the space after a mark is a step of its own
        if len(key) > len(prefix) and key not in found and may_offer(key, evidence):
            found[key] = mixture.starting(key, rivals)
            unclaimed -= found[key].mass
            if len(found) == _CANDIDATES or unclaimed < 0.1 * longer.mass:
                break
    ranked = sorted(found.values(), key=lambda candidate: -candidate.mass)
    best = next((candidate for candidate in ranked if _is_whole(mixture, candidate)), None)
    if best is None:
        return None
    best = _likelier_stem(evidence, mixture, rivals, best) or best
    runner_up = next((other for other in ranked if not other.low.startswith(best.low)), None)
    return Choice(mixture, rivals, best, runner_up)


def _is_whole(mixture: Mixture, candidate: Range) -> bool:
    key = candidate.low
    needed = _WHOLE_COMMON_WORD if mixture.model.per_million(key) >= _COMMON else _WHOLE_WORD
    return not is_word_key(key) or mixture.exactly(key).mass >= needed * candidate.mass


def _likelier_stem(
    evidence: Evidence, mixture: Mixture, rivals: Range, best: Range
) -> Range | None:
    """`test` for `testing`: it is right whichever ending follows."""
    key, model = best.low, evidence.model
    if best.mass > 0.95 * rivals.mass:
        return None
    for length in range(max(len(rivals.low) + 1, len(key) - _LONGEST_ENDING, 4), len(key)):
        stem = key[:length]
        if stem in evidence.history.places or model.count_of(stem):
            found = mixture.starting(stem, rivals)
            if found.mass > 1.05 * best.mass and _is_whole(mixture, found):
                return found if may_offer(stem, evidence) else None
    return None


def _separate(mixture: Mixture) -> Choice:
    """The character that comes after a finished word."""
    rivals = mixture.starting("")
    found = {" ": mixture.starting(" ", rivals)}
    if found[" "].mass < 0.5 * rivals.mass:
        for part in rivals.heaviest_parts()[:3]:
            character = mixture.median(part)[0]
            found[character] = mixture.starting(character, rivals)
    best, *others = sorted(found.values(), key=lambda candidate: -candidate.mass)
    return Choice(mixture, rivals, best, others[0] if others else None)


def may_offer(key: str, evidence: Evidence) -> bool:
    return not is_offensive(key) and not is_slip(key, evidence)


def _is_out_of_language(evidence: Evidence, choice: Choice) -> bool:
    """In another language, only that language's words and the writer's own phrases are offered."""
    key, model = choice.best.low, evidence.model
    if key == " " or not is_foreign(evidence.draft.keys, model):
        return False
    is_own_phrase = any(order >= 2 for *_, order in choice.best.writing_parts)
    return not (is_own_phrase or (is_word_key(key) and is_foreign_word(key, model)))
