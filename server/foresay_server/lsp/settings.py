"""The settings, as a client sends them."""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple

from foresay import DEFAULT_THRESHOLD

SECTION = "foresay"


@dataclasses.dataclass(frozen=True)
class Settings:
    threshold: float = DEFAULT_THRESHOLD
    learn: bool = True
    trailing_space: bool = True
    model: str = ""
    project: bool = True
    completion: bool | None = None

    def updated(self, sent: object, warn: Callable[[str], None]) -> "Settings":
        """Take the keys that `sent` names. Null is the default, and other keys are the client's."""
        if isinstance(sent, dict):
            sent = sent.get(SECTION, sent)
        if not isinstance(sent, dict):
            if sent:  # Lua sends an empty table as []
                warn("the settings must be an object; they were ignored")
            return self
        changes = {}
        for key, (field, expected, is_valid) in _RULES.items():
            if key not in sent:
                continue
            value, default = sent[key], getattr(Settings, field)
            if value is not None and not is_valid(value):
                # Whoever wrote `learn = "no"` must not be learned from.
                value, outcome = (False, "learning is off") if key == "learn" else (None, "")
                warn(f"the setting {key} must be {expected}; {outcome or 'using the default'}")
            changes[field] = default if value is None else value
        return dataclasses.replace(self, **changes)


class _Rule(NamedTuple):
    field: str
    expected: str
    is_valid: Callable[[Any], bool]


def _switch(field: str) -> _Rule:
    return _Rule(field, "true or false", lambda value: isinstance(value, bool))


_RULES = {
    "threshold": _Rule(
        "threshold",
        "a number from 0 to 1",
        lambda value: type(value) in (int, float) and 0 <= value <= 1,
    ),
    "learn": _switch("learn"),
    "trailingSpace": _switch("trailing_space"),
    "model": _Rule("model", "a path", lambda value: isinstance(value, str) and "\0" not in value),
    "project": _switch("project"),
    "completion": _switch("completion"),
}
