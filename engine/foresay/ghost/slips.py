"""Tells a slip of the fingers, such as `fucntion` typed once, from a new word."""

from functools import lru_cache
from string import ascii_lowercase

from foresay.compiled.model import Model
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
    own = evidence.history.places
    return _is_near_common_word(key, model) or any(
        len(own[near]) >= _OWN_WORD for near in own.keys() & _neighbours(key)
    )


@lru_cache(1024)
def _is_near_common_word(key: str, model: Model) -> bool:
    enough = _FAMILIAR * (model.count_of(key) or 0.5)
    return any(model.count_of(near) >= enough for near in _neighbours(key))


@lru_cache(16)
def _neighbours(key: str) -> frozenset[str]:
    near: set[str] = set()
    for at in range(1, len(key) + 1):
        head, tail = key[:at], key[at:]
        near.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
        for letter in ascii_lowercase:
            near.update((head + letter + tail, head + letter + tail[1:]))
    inflections = {key + ending for ending in _ENDINGS} | {key.removesuffix(e) for e in _ENDINGS}
    return frozenset(near - inflections)
