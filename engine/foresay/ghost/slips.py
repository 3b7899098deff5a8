"""Tells a slip of the fingers, such as `fucntion` typed once, from a new word."""

from functools import lru_cache
from string import ascii_lowercase

from foresay.compiled.model import COMMON
from foresay.sources.evidence import Evidence

_RARE = 2.0  # per million tokens; typos reach the model too
_FAMILIAR = 20  # times as common as the suspect
_OWN_WORD = 3  # uses that make a word familiar to this person
_ENDINGS = ("s", "d")


def is_slip(key: str, evidence: Evidence) -> bool:
    """Whether `key` was written once, and is one edit from a familiar word."""
    model = evidence.model
    if not (4 < len(key) < 24 and key[1:].isalpha() and model.per_million(key) < _RARE):
        return False
    if evidence.times_written(key) != 1:
        return False
    own, neighbours = evidence.history.places, _neighbours(key)
    if any(len(own[near]) >= _OWN_WORD for near in own.keys() & neighbours):
        return True
    enough = _FAMILIAR * model.count_of(key) or COMMON
    return any(model.count_of(near) >= enough for near in model.common_keys & neighbours)


@lru_cache(16)
def _neighbours(key: str) -> set[str]:
    cuts = [(key[:at], key[at:]) for at in range(1, len(key) + 1)]
    # A letter goes between the two halves, and the second may have lost its first letter.
    gaps = cuts + [(head, tail[1:]) for head, tail in cuts[:-1]]
    near = {f"{head}{letter}{tail}" for head, tail in gaps for letter in ascii_lowercase}
    for head, tail in cuts:
        near.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
    for ending in _ENDINGS:
        near.difference_update((key + ending, key.removesuffix(ending)))
    return near
