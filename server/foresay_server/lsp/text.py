"""An editor's text, as the engine and the store take it."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def well_formed(text: str) -> str:
    """`text` with LF line ends, and without the lone surrogates that no codec accepts."""
    try:
        text.encode()  # much quicker than a search
    except UnicodeEncodeError:
        text = _SURROGATE.sub("\ufffd", text)
    return with_lf(text)
