"""The contexts that personal evidence is counted by, and the form in which it answers."""

from collections.abc import Sequence

from foresay.text.tokens import START

ORDERS = (0, 1, 2, 3, 4, 6)  # tokens of context
_STEPS = [(order, order in ORDERS) for order in range(1, ORDERS[-1] + 1)]

Followers = list[list[str]]  # for each of ORDERS, while it matches: the keys seen next, sorted


def contexts_of(keys: Sequence[str], end: int) -> list[str]:
    """The contexts of the token at `end`, one for each of ORDERS that fits in its text."""
    contexts, context = [""], ""
    for order, is_kept in _STEPS:
        key = keys[end - order]
        context = key + context
        if is_kept:
            contexts.append(context)
        if key == START:
            break
    return contexts
