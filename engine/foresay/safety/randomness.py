"""Tells generated strings, such as keys and hashes, from names that people make out of words."""

import re
from functools import cache
from operator import add

# After each letter, the letters that often follow it in English words and in names in code.
_FOLLOWERS = (
    "a:bcdfgiklmnprstuvwxy b:aeijlorsuy c:acehiklorstuy d:adeilorsuy e:abcdefgilmnopqrstvwxy "
    "f:aefilortuy g:aeghilnorsu h:aeimortuy i:abcdefgklmnoprstvxz j:aeosu k:aeins "
    "l:adefilopstuvy m:abeilmopsuy n:acdefgiklnopstuvy o:abcdefgijklmnoprstuvwx "
    "p:adehiloprstuy q:lu r:acdefgiklmnorstuvy s:acehiklmnopqstuwy t:acehilmoprstuwy "
    "u:abcdefgilmnprst v:aeio w:aehinors x:aceipt y:eilmnopst z:aeio"
)
_USUAL_PAIRS = frozenset(row[0] + letter for row in _FOLLOWERS.split() for letter in row[2:])

_RUN = re.compile(r"[A-Za-z0-9+/_-]{16,}")
_ENOUGH_EVIDENCE = 15


def holds_random_string(line: str) -> bool:
    return any(map(_looks_random, _RUN.findall(line)))


def _looks_random(run: str) -> bool:
    """Whether the evidence adds up over some stretch of `run`, such as one part of a path."""
    total = 0
    for evidence in map(_evidence, map(add, run, run[1:])):
        total = total + evidence if total > 0 else evidence
        if total >= _ENOUGH_EVIDENCE:
            return True
    return False


@cache
def _evidence(pair: str) -> int:
    """Roughly the log of how much likelier two neighbours are in a random string than in a name."""
    if not pair.isalnum():
        return -1
    if not pair.isalpha():
        return 0 if pair.isdigit() else 3
    if pair[0].islower() and pair[1].isupper():
        return 2
    return -1 if pair.lower() in _USUAL_PAIRS else 3
