"""Seeded damage for the tests that fuzz. FORESAY_FUZZ_ROUNDS makes them run longer."""

import copy
import os
import random

ODD_VALUES = [None, True, False, -1, 0, 1, 2, 9, 2**31, 2**64, 10**400, 0.5, 1e-320, 1e308]
ODD_VALUES += [float("inf"), float("nan"), "", " ", "\0", "\ud800", "é" * 300, [], {}, [[]], [0]]


def rounds(quick):
    """A generator for each round, so that one that fails can be run alone by its seed."""
    first = int(os.environ.get("FORESAY_FUZZ_SEED", 0))
    for seed in range(first, first + int(os.environ.get("FORESAY_FUZZ_ROUNDS", quick))):
        print(f"\rseed {seed}", end="")
        yield random.Random(seed)


def mutated(value, chance, words=()):
    """A JSON value with a few parts dropped, repeated, swapped or replaced, also by `words`."""
    root = [copy.deepcopy(value)]
    for _ in range(chance.choice([1, 1, 2, 3, 6])):
        places = list(_places(root))
        (parent, key), (other, other_key) = chance.choice(places), chance.choice(places)
        pool = chance.choice([ODD_VALUES, words or ODD_VALUES, [other[other_key]]])
        new, action = copy.deepcopy(chance.choice(pool)), chance.randrange(5)
        if action == 0 and parent is not root:
            del parent[key]
        elif action == 1 and parent is not root and isinstance(parent, list):
            parent.insert(key, copy.deepcopy(chance.choice(parent)))
        elif action == 1 and isinstance(parent, dict):
            parent[str(other_key)] = new
        elif action == 2 and isinstance(old := parent[key], str):
            at = chance.randint(0, len(old))
            parent[key] = f"{old[:at]}{new}{old[at:]}"
        else:
            parent[key] = new
    return root[0]


def garbled(data, chance, pieces=()):
    """Bytes with a few stretches cut, repeated or replaced, also by `pieces`."""
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        odd = chance.choice([b"\r", b"\n", b"\0", b"\xef\xbb\xbf", *pieces])
        new = chance.choice([b"", odd, odd, chance.randbytes(1), data[other : other + 40]])
        data[at : at + chance.choice([0, 0, 1, 1, 1, 2, 8, 8, 40, len(data)])] = new
    return bytes(data)


def _places(parent):
    for key in parent if isinstance(parent, dict) else range(len(parent)):
        yield parent, key
        if isinstance(parent[key], dict | list):
            yield from _places(parent[key])
