"""Checks the part of a model file that is JSON."""

from typing import Any

_LARGEST = 2**63


def check_description(description: dict[str, Any]) -> None:
    """Raises ValueError unless the description is as the compiler writes it."""
    match description:
        case {"order": int(order), "tables": dict(tables), "sources": list(sources)} if (
            order > 0 and all(map(_is_table, tables.values())) and all(map(_is_source, sources))
        ):
            return
    raise ValueError("the description is malformed")


def _is_table(table: object) -> bool:
    match table:
        case {"tokens": int(tokens)}:
            return 0 <= tokens < _LARGEST
    return False


def _is_source(source: Any) -> bool:
    match source:
        case {"name": str(), "weight": int() | float() as weight, "characters": int(characters)}:
            whereabouts = [type(source.get(name)) for name in ("path", "field", "where")]
            is_placed = "path" not in source or whereabouts == [str, str, dict]
            return is_placed and 0 < weight < _LARGEST and 0 <= characters < _LARGEST
    return False
