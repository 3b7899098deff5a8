"""Texts as flat arrays in one block of bytes, which can be stored, and used again as it is."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from typing import Literal, NamedTuple

from foresay.sources.writing import spellings_of
from foresay.text.tokens import START, key_of

PLACES_KEPT = 100  # the latest of each key, so that a key costs the same however long the history
FORMAT = 2
_SECTIONS = 9


class Spellings(dict[int, str]):
    """Each is decoded when it is first asked for, and few ever are."""

    def __init__(self, encoded: memoryview, bounds: memoryview) -> None:
        self._encoded, self._bounds = encoded, bounds

    def __missing__(self, token: int) -> str:
        self[token] = str(self._encoded[self._bounds[token] : self._bounds[token + 1]], "utf-8")
        return self[token]


class Packed(NamedTuple):
    """A token is the number of a spelling. Those of one key adjoin, and the first stands for it."""

    keys: list[str]  # of each token, sorted
    spellings: Spellings  # of each token
    written: memoryview  # the tokens of every text, in order
    uses: memoryview  # of each key
    place_ends: memoryview  # where each key's stretch of `places` ends
    places: memoryview  # in `written`, oldest first
    tokens_before: memoryview  # each text, and the end
    characters_before: memoryview


def pack(older: Sequence[str], newer: Sequence[str] = ()) -> bytes:
    """An archive of these may end with the `older` texts, or after any of the `newer`."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)  # in order of first use
    written, tokens_before, characters_before = array("I"), array("I", [0]), array("I", [0])
    for text in (*older, *newer):
        written.extend(map(numbers.__getitem__, spellings_of(text)))
        tokens_before.append(len(written))
        characters_before.append(characters_before[-1] + len(text))

    vocabulary = sorted((key_of(spelling), spelling) for spelling in numbers)
    keys, spellings = [key for key, _ in vocabulary], [spelling for _, spelling in vocabulary]
    tokens = {numbers[spelling]: token for token, spelling in enumerate(spellings)}
    written = array(_type_of_token(keys), map(tokens.__getitem__, written))

    uses, place_ends, places = array("I"), array("I"), array("I")
    for found in _places_by_key(written, keys):
        places += found[max(bisect_left(found, tokens_before[len(older)]) - PLACES_KEPT, 0) :]
        uses.append(len(found))
        place_ends.append(len(places))

    encoded = [spelling.encode() for spelling in spellings]
    bounds = array("I", accumulate(map(len, encoded), initial=0))
    arrays = (written, bounds, uses, place_ends, places, tokens_before, characters_before)
    sections = ["\0".join(keys).encode(), b"".join(encoded), *map(bytes, arrays)]
    return b"".join([array("I", map(len, sections)), *sections])


def unpack(packed: bytes | memoryview) -> Packed:
    data = memoryview(packed)
    sizes = data[: 4 * _SECTIONS].cast("I")
    sections = pairwise(accumulate(sizes, initial=sizes.nbytes))
    joined_keys, encoded, written, *rest = (data[start:end] for start, end in sections)
    keys = str(joined_keys, "utf-8").split("\0") if joined_keys else []
    bounds, *arrays = (section.cast("I") for section in rest)
    return Packed(keys, Spellings(encoded, bounds), written.cast(_type_of_token(keys)), *arrays)


def _type_of_token(keys: list[str]) -> Literal["H", "I"]:
    return "H" if len(keys) <= 2**16 else "I"


def _places_by_key(written: Sequence[int], keys: list[str]) -> "list[array[int]]":
    places = [array("I") for _ in keys]
    shared = [array("I") if key == START else places[bisect_left(keys, key)] for key in keys]
    for at, token in enumerate(written):
        shared[token].append(at)
    return places
