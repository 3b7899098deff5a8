"""An editor's text, as the engine and the store take it."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def well_formed(text: str) -> str:
    """`text` with LF line ends, and without the lone surrogates that no codec accepts."""
    return with_lf(text if text.isascii() else _SURROGATE.sub("\ufffd", text))
