"""Columns, which a client counts in UTF-8, UTF-16 or UTF-32 code units."""

from bisect import bisect_right


def width(text: str, encoding: str) -> int:
    """How many columns `text` takes. A lone surrogate takes as many as U+FFFD."""
    if encoding == "utf-32" or text.isascii():
        return len(text)
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def index_of_column(line: str, column: int, encoding: str) -> int:
    """The index in `line` of `column`, moved back if it is past the end or inside a character."""
    most = min(column, len(line))
    if width(line[:most], encoding) <= column:
        return most
    return bisect_right(range(most), column, key=lambda end: width(line[:end], encoding)) - 1
