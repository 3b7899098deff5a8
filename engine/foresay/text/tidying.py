"""One form for text that differs only in how it was saved."""

import re
import unicodedata

_SURROGATE = re.compile("[\ud800-\udfff]")


def tidy(text: str) -> str:
    """`text` with LF line ends, plain spaces, composed accents, and no lone surrogates."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = text.replace("\xa0", " ").replace("\u202f", " ")
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text))
