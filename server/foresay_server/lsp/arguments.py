"""A command's argument, field by field."""

from typing import Any, TypeVar

from pygls.exceptions import JsonRpcInvalidParams

from foresay_server.lsp.text import well_formed

_T = TypeVar("_T")
_JSON_NAMES = {str: "a string", bool: "true or false", int: "a whole number", dict: "an object"}
_LARGEST = 2**31 - 1


class Arguments:
    """Checked strictly: cattrs would read `"all": "no"` as true."""

    def __init__(self, fields: object) -> None:
        if fields and not isinstance(fields, dict):  # Lua sends an empty table as []
            raise JsonRpcInvalidParams("the argument must be an object")
        self._fields: dict[str, Any] = fields if isinstance(fields, dict) else {}

    def optional(self, name: str, kind: type[_T]) -> _T | None:
        return None if self._fields.get(name) is None else self.required(name, kind)

    def required(self, name: str, kind: type[_T]) -> _T:
        value = self._fields.get(name)
        if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= _LARGEST):
            raise JsonRpcInvalidParams(f"{name} must be {_JSON_NAMES[kind]}")
        return value

    def text(self, name: str) -> str | None:
        value = self.optional(name, str)
        return value and well_formed(value)
