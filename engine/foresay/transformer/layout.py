"""The sizes of the network, and what each dimension of its residual stream holds."""

from math import ceil
from typing import NamedTuple

HEAD_SIZE = 32  # holds a token's code, and has enough frequencies to tell positions apart


class Layout(NamedTuple):
    """The stream is one logit a token, a constant, and a slot for each token of context."""

    tokens: int
    contexts: int
    order: int

    @property
    def bits(self) -> int:
        return (self.tokens - 1).bit_length()

    @property
    def heads(self) -> int:
        """One for each earlier token; the current one needs none. Llama wants at least one."""
        return max(self.order - 2, 1)

    @property
    def constant(self) -> int:
        return self.tokens

    def slot(self, back: int) -> slice:
        """Where the code of the token `back` places before the current one is kept."""
        start = self.constant + 1 + back * self.bits
        return slice(start, start + self.bits)

    @property
    def width(self) -> int:
        """Rounded up, since Llama's configuration wants a multiple of the heads."""
        return ceil(int(self.slot(self.heads).stop) / self.heads) * self.heads

    @property
    def neurons(self) -> int:
        return max(self.contexts, 1)

    @property
    def parameters(self) -> int:
        embeddings, attention, norms = 2 * self.tokens, 4 * self.heads * HEAD_SIZE, 3
        return self.width * (embeddings + attention + 3 * self.neurons + norms)
