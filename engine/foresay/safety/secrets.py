"""Finds the lines and files that may hold a secret. When in doubt, it says that they do.

This runs at every key, so each rule stands behind a cheap test and is compiled on first use.
"""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from foresay.safety.randomness import holds_random_string
from foresay.safety.secret_patterns import (
    BY_CONTEXT,
    BY_SHAPE,
    CARD,
    HEADING,
    IBAN,
    KEY_BLOCK,
    LIST_ITEM,
    LIST_MARKER,
    LONE_WORD,
    SECRET_FILE,
    TABLE_HEAD,
    TABLE_ROW,
    VALUE_FOLLOWS,
)

_compiled = cache(re.compile)
_LONG_OR_NUMERIC = re.compile(r"[!-~]{16}|[0-9]")
_ACCOUNT_DIGITS = re.compile(r"[0-9][0-9](?:[0-9][0-9]| [A-Z0-9]{4})")
_LABEL_ENDS = (":", "=", "|", ">", "-", "*", " is", " are", " below")
_ANY_LINE = "."
_RULE = re.compile(r"[-=]+$")  # under a heading


def holds_secret(line: str) -> bool:
    """Whether `line` may hold a key, a token, a password, a card number or the like."""
    odd = " ".join([w for w in line.split() if len(w) > 5 and (len(w) > 15 or not w.isalpha())])
    if odd and _has_secret_shape(odd):
        return True
    if _ACCOUNT_DIGITS.search(line) and (
        _compiled(IBAN).search(line) or any(map(_is_card_number, _compiled(CARD).findall(line)))
    ):
        return True
    lower = line.lower()
    for pattern, cues in BY_CONTEXT.items():
        for cue in cues:
            if cue in lower:
                if _compiled(pattern).search(" ".join(lower.split())):
                    return True
                break
    return False


def without_secrets(text: str) -> str:
    """`text` with each line that may hold a secret blanked, so that line numbers hold."""
    return "\n".join(blank_secrets(text.split("\n")))


def blank_secrets(lines: Iterable[str]) -> Iterator[str]:
    """Each line, or "" in place of one that holds a secret or goes on with one."""
    in_key_block = False
    awaited = ""  # the pattern of a next line that would be a secret's value
    above = ""  # asked only when a line follows it
    for line in lines:
        bare = line.strip()
        if above:
            awaited, above = _awaited_after(above) or awaited, ""
        if not bare or (awaited and bare.startswith(("```", "~~~")) and " " not in bare):
            yield line
            continue
        is_value = bool(awaited and _compiled(awaited).match(bare))
        # A key's last line can be too short to look random. Prose ends a block that has no end.
        in_key_block = in_key_block and len(bare.split(None, 2)) <= 2
        if holds_secret(line):
            in_key_block = in_key_block or bool(_compiled(KEY_BLOCK).search(bare))
            yield ""
        else:
            yield "" if in_key_block or is_value else line
        in_key_block = in_key_block and "-END" not in line
        if is_value and (awaited == TABLE_ROW or (awaited == LONE_WORD and _RULE.match(bare))):
            continue
        in_list = is_value and _compiled(LIST_MARKER).match(bare)
        awaited, above = LIST_ITEM if in_list else "", bare


def is_secret_file(path: str | os.PathLike[str]) -> bool:
    """Whether the name says that the file is made to hold secrets, as `.env` and `id_rsa` are."""
    return bool(_compiled(SECRET_FILE).search(os.fspath(path).lower().replace("\\", "/")))


def announces_value(line: str) -> bool:
    """Whether a secret may stand below the line, as it does below "the password is:"."""
    return bool(_awaited_after(line))


@lru_cache(1)  # most keys leave a line's odd words as they were
def _has_secret_shape(odd_words: str) -> bool:
    if not _LONG_OR_NUMERIC.search(odd_words):
        return False
    return bool(_compiled(BY_SHAPE).search(odd_words)) or holds_random_string(odd_words)


def _awaited_after(line: str) -> str:
    lower = line.lower()
    if lower.endswith(_LABEL_ENDS) and _compiled(VALUE_FOLLOWS).search(lower[-100:]):
        return _ANY_LINE
    if "pas" not in lower and "pw" not in lower:
        return ""
    if "|" in line:
        return TABLE_ROW if _compiled(TABLE_HEAD).search(lower) else ""
    return LONE_WORD if _compiled(HEADING).match(lower) else ""


def _is_card_number(number: str) -> bool:
    """Digits grouped as on a card count even if mistyped; a plain run must pass Luhn's check."""
    if not number.isdigit():
        return True
    digits = [int(digit) for digit in reversed(number)]
    total = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return total % 10 == 0
