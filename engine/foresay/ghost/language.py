"""Notices writing in a language that the model does not know."""

from foresay.compiled.model import Model

_TOKENS = 8
_RARE = 1.5  # per million tokens
_COMMON = 150.0
_LAST_LATIN = "\u024f"


def is_foreign_word(key: str, model: Model) -> bool:
    return model.per_million(key) < _RARE


def is_foreign(keys: list[str], model: Model) -> bool:
    """Whether the line's latest words are mostly ones that the model hardly knows."""
    rare = common = 0
    for key in keys[: -_TOKENS - 1 : -1]:
        if key == "\n":
            break
        if key[1:].isalpha():
            frequency = model.per_million(key)
            if frequency < _RARE:
                rare += 1 if key[-1] <= _LAST_LATIN else 2
            # Two letters spell a common word in many languages, so they prove little.
            elif frequency > _COMMON and len(key) > 3 and (common := common + 1) > 1:
                return False
    return rare >= 2 + 2 * common
