"""Finds the likeliest key with a prefix, by asking each part of the mixture for its median."""

from operator import attrgetter

from foresay.ghost.slips import is_slip
from foresay.safety.decency import is_offensive
from foresay.sources.evidence import Evidence
from foresay.sources.mixture import Mixture
from foresay.sources.ranges import Range
from foresay.text.tokens import is_word_key

_PARTS_ASKED = 6
_CANDIDATES = 3
_UNHEARD = 0.1  # the share that a key may have from parts that nominate another
# A ghost may stop at a word that has this share of the mass of the words that start with it.
_WHOLE_WORD = 0.1
_WHOLE_COMMON_WORD = 0.01
_COMMON = 10.0  # per million tokens: a word in its own right, and no mere abbreviation
_LONGEST_ENDING = 8
_STEM_GAIN = 1.05  # a stem is offered instead only if it is this many times as likely
_CROWDS_MEDIANS = 0.25  # a finished prefix with this share is left out of the poll
_NEGLIGIBLE = 0.1  # once only this share is unclaimed, no more candidates are weighed

_mass_of = attrgetter("mass")


class Choice:
    """The likeliest way to go on from a prefix, within one mixture."""

    __slots__ = ("best", "mixture", "rivals", "runner_up", "share")

    def __init__(self, mixture: Mixture, rivals: Range, best: Range, runner_up: Range | None):
        self.mixture = mixture
        self.rivals = rivals  # every key with the prefix
        self.best = best  # those that start with the chosen key
        self.runner_up = runner_up
        self.share = best.mass / rivals.mass


class Poll:
    """What the heaviest parts would put after `prefix`. Far cheaper than the choice among them."""

    __slots__ = ("finished", "longer_mass", "mixture", "nominees", "prefix", "promise", "rivals")

    def __init__(self, mixture: Mixture, prefix: str) -> None:
        self.mixture, self.prefix = mixture, prefix
        self.rivals = longer = mixture.starting(prefix)
        # The share that says that the prefix is a whole token.
        self.finished = 0.0
        if longer.mass and prefix.strip():
            self.finished = mixture.exactly(prefix) / longer.mass
            if self.finished > _CROWDS_MEDIANS:
                longer = mixture.between(prefix + "\0", longer.high, longer)
        self.longer_mass = longer.mass
        self.nominees: list[str] = []
        support, length = {"": 0.0}, len(prefix)
        for part in longer.heaviest_parts()[:_PARTS_ASKED]:
            if len(key := mixture.median(part)) > length:
                self.nominees.append(key)
                opening = key[: length + 2]  # on which `tests` and `testing` agree
                support[opening] = support.get(opening, 0.0) + part[0]
        # The most probability that is credited to any step from here.
        agreed = max(support.values()) / (self.rivals.mass or 1)
        self.promise = max(self.finished, agreed + _UNHEARD)

    def choice(self, evidence: Evidence) -> Choice | None:
        """The whole token, longer than the prefix, that the text is likeliest to go on with."""
        mixture, rivals = self.mixture, self.rivals
        candidates = self._candidates()
        for best in candidates:
            if _is_whole(mixture, best) and may_offer(best.low, evidence):
                break
        else:
            return None
        best = self._likelier_stem(best, evidence) or best
        for other in candidates:
            if not other.low.startswith(best.low):
                return Choice(mixture, rivals, best, other)
        return Choice(mixture, rivals, best, None)

    def first_nominee(self) -> Choice | None:
        """A rough `choice`, for one that will not be offered."""
        if not self.nominees:
            return None
        return Choice(
            self.mixture, self.rivals, self.mixture.starting(self.nominees[0], self.rivals), None
        )

    def _candidates(self) -> list[Range]:
        """The first few nominees, heaviest first."""
        found: dict[str, Range] = {}
        unclaimed = self.longer_mass
        for key in self.nominees:
            if key[-1] == " " and not self.prefix.strip():
                key = key.rstrip(" ")  # the space after a mark is a step of its own
            if key not in found:
                found[key] = candidate = self.mixture.starting(key, self.rivals)
                unclaimed -= candidate.mass
                if len(found) == _CANDIDATES or unclaimed < _NEGLIGIBLE * self.longer_mass:
                    break
        return sorted(found.values(), key=_mass_of, reverse=True)

    def _likelier_stem(self, best: Range, evidence: Evidence) -> Range | None:
        """`test` for `testing`: it is right whichever ending follows."""
        key, mixture = best.low, self.mixture
        if _STEM_GAIN * best.mass > self.rivals.mass:
            return None
        for length in range(max(len(self.prefix) + 1, len(key) - _LONGEST_ENDING, 4), len(key)):
            stem = key[:length]
            if stem in evidence.history.places or evidence.model.count_of(stem):
                found = mixture.starting(stem, self.rivals)
                if found.mass > _STEM_GAIN * best.mass and _is_whole(mixture, found):
                    return found if may_offer(stem, evidence) else None
        return None


def separator(mixture: Mixture) -> Choice:
    """The character that comes after a finished word."""
    rivals, space = mixture.whole, mixture.starting(" ")
    if space.mass >= 0.5 * rivals.mass:
        return Choice(mixture, rivals, space, None)
    characters = dict.fromkeys([" ", *(mixture.median(p)[0] for p in rivals.heaviest_parts()[:3])])
    best, *others = sorted(map(mixture.starting, characters), key=_mass_of, reverse=True)
    return Choice(mixture, rivals, best, others[0] if others else None)


def may_offer(key: str, evidence: Evidence) -> bool:
    return not is_offensive(key) and not is_slip(key, evidence)


def _is_whole(mixture: Mixture, candidate: Range) -> bool:
    key = candidate.low
    if not is_word_key(key):
        return True
    needed = _WHOLE_COMMON_WORD if mixture.model.per_million(key) >= _COMMON else _WHOLE_WORD
    return mixture.exactly(key) >= needed * candidate.mass
