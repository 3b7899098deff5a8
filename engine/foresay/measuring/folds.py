"""Divides a recipe's texts so that no writer, and no project, is on both sides of a split."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from foresay.compiler import Source
from foresay.compiler.corpus import writer_of
from foresay.text.reading import Text, read_texts

FOLDS = 4
_ANONYMOUS_SHARE = 16  # of records with no writer, one in this many goes to each fold
_REGULAR = 10  # texts in a second project; a passing visit must not join two into one circle


class Folds:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._fold_of_writer = {
            (source.path, source.group): _divide(source, source.group)
            for source in sources
            if source.group
        }

    def of(self, source: Source, text: Text) -> int | None:
        """The fold that leaves `text` out. None for texts that every fold's model keeps."""
        if source.group:
            folds = self._fold_of_writer[source.path, source.group]
            return folds.get(writer_of(text, source.group))
        # Files that are not records are our own phrases, which nobody typed.
        fold = zlib.crc32(text.text.encode()) % _ANONYMOUS_SHARE
        return fold if text.record and fold < FOLDS else None


def _divide(source: Source, group: str) -> dict[str, int]:
    """Writers who share a `project` form a circle, and circles fill the folds evenly."""
    characters: Counter[str] = Counter()
    projects: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in read_texts(source.path, source.field):
        writer = writer_of(text, group)
        characters[writer] += len(text.text)
        if "project" in text.record:
            projects[writer][str(text.record["project"])] += 1

    parents: dict[tuple[str, str], tuple[str, str]] = {}

    def circle(member: tuple[str, str]) -> tuple[str, str]:
        while member in parents:
            member = parents[member]
        return member

    for writer, theirs in projects.items():
        for rank, (project, texts) in enumerate(theirs.most_common()):
            own, shared = circle(("writer", writer)), circle(("project", project))
            if own != shared and (rank == 0 or texts >= _REGULAR):
                parents[own] = shared
    sizes: Counter[tuple[str, str]] = Counter()
    for writer, size in characters.items():
        sizes[circle(("writer", writer))] += size
    filled, fold_of = [0] * FOLDS, {}
    for members, size in sizes.most_common():
        fold_of[members] = filled.index(min(filled))
        filled[fold_of[members]] += size
    return {writer: fold_of[circle(("writer", writer))] for writer in characters}
