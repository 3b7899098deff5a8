"""Word classes: what kind of word fits here, known even for words never seen in this context."""

from typing import NamedTuple

STEPS_PER_NAT = 16  # lifts are stored in a byte, with no lift at 128


class ClassLifts(NamedTuple):
    """How well each class fits after two tokens."""

    class_of: memoryview
    lifts: memoryview  # of each class, then the chance of a space

    def lift(self, word: int) -> int:
        """log p(the word's class | this place) / p(its class), in steps."""
        return self.lifts[self.class_of[word]] - 128

    @property
    def space(self) -> float:
        return self.lifts[-1] / 255


class Classes(NamedTuple):
    size: int
    class_of: memoryview  # for each word
    rows: memoryview  # for each pair of classes, its row of `lifts`
    lifts: memoryview

    def after(self, first: int, second: int) -> ClassLifts:
        size, class_of, rows, lifts = self
        start = rows[class_of[first] * size + class_of[second]] * (size + 1)
        return ClassLifts(class_of, lifts[start : start + size + 1])
