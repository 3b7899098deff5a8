"""The likeliest words at the cursor, from the same mixture as the ghost."""

from collections.abc import Iterator
from typing import NamedTuple

from foresay.ghost.surroundings import ANY_WORD
from foresay.sources.mixture import Mixture
from foresay.views.keyboard import NEIGHBOURS
from foresay.views.ranking import Blend, likeliest_keys, mass_of
from foresay.views.repair import repaired
from foresay.views.slot import Slot

_MISTYPED = 0.005  # the chance of hitting one given neighbour of the key that was meant
_REPAIRED = 0.2  # the share of a repaired context: it wins only where it is sure of a word


class Word(NamedTuple):
    text: str
    probability: float  # that it is the word at the cursor
    replaces: int  # characters before the cursor that `text` stands in place of


def likeliest_words(slot: Slot) -> Iterator[Word]:
    """Every word that may stand in `slot`, likeliest first, and found only as it is asked for."""
    readings = _readings(slot)

    def starting(prefix: str, chance: float = 1.0) -> Blend:
        return [(chance * weight, mix, mix.starting(prefix)) for weight, mix in readings]

    prefix = slot.prefix
    blends = [starting(prefix)]
    if len(slot.typed) > 1:
        meant = [starting(prefix[:-1] + key, _MISTYPED) for key in NEIGHBOURS.get(prefix[-1], "")]
        is_known = any(keys.model_parts or keys.writing_parts for _, _, keys in blends[0])
        if not is_known or sum(map(mass_of, meant)) > mass_of(blends[0]):
            blends += meant
    total = sum(map(mass_of, blends))
    for word, mass in slot.offered(likeliest_keys(blends)):
        yield Word(word, mass / total, len(slot.typed))


def _readings(slot: Slot) -> list[tuple[float, Mixture]]:
    """The mixture after the text as it stands and as repaired, weighted to sum to 1 over words."""
    evidence = slot.evidence
    readings = [(1 - _REPAIRED, evidence.mixture())]
    if (mended := repaired(slot.text, evidence)) != slot.text:
        evidence.draft.move_to(mended + ANY_WORD)
        readings.append((_REPAIRED, evidence.mixture()))
        evidence.draft.move_to(slot.text + ANY_WORD)
    return [(share / (mix.starting(" ").mass or 1), mix) for share, mix in readings]
