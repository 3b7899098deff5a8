"""Lists keys from the likeliest down, exactly, without a scan of the vocabulary.

No key has more mass than a range that holds it. So the heaviest range is split at its median
until it is a single key, which then outweighs everything that is left.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from foresay.sources.mixture import Mixture
from foresay.sources.ranges import Range

# One range of keys as each of several mixtures sees it, with the weight of that mixture's masses.
Blend = Sequence[tuple[float, Mixture, Range]]


def mass_of(blend: Blend) -> float:
    return sum(weight * keys.mass for weight, _, keys in blend)


def likeliest_keys(blends: Iterable[Blend]) -> Iterator[tuple[str, float]]:
    """Each key of the disjoint `blends` with its mass. Ties come in alphabetical order."""
    heap: list[tuple[float, str, str, Blend]] = []

    def push(low: str, high: str, within: Blend) -> None:
        blend = [(weight, mix, mix.between(low, high, keys)) for weight, mix, keys in within]
        if mass := mass_of(blend):
            heappush(heap, (-mass, low, high, blend))

    for blend in blends:
        push(blend[0][2].low, blend[0][2].high, blend)
    while heap:
        mass, low, high, blend = heappop(heap)
        if high == low + "\0":
            yield low, -mass
            continue
        _, mixture, keys = max(blend, key=lambda view: view[0] * view[2].mass)
        key = mixture.median(keys.heaviest_parts()[0])
        if not low <= key < high:
            raise ValueError("the model's words are out of order")
        push(low, key, blend)
        push(key, key + "\0", blend)
        push(key + "\0", high, blend)
