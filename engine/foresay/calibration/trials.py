"""Sets up trials: someone's texts, to be typed against a model compiled without them."""

import dataclasses
import itertools
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from foresay.compiler import Recipe, Source, compile_model
from foresay.compiler.corpus import chosen_texts
from foresay.measuring.folds import Folds
from foresay.safety.secrets import without_secrets
from foresay.sources.evidence import Evidence
from foresay.sources.passages import Passages
from foresay.text.reading import Text
from foresay.text.tokens import is_word, tokenize

# Characters for one writer, so that the prolific do not drown the rest.
_WARM = 70_000
_WARM_IN_A_CROWD = 14_000
_COLD = 10_000
_BRIEF = 3_000
_CROWD = 100  # writers in a source
_SMALL_MODEL_SHARES = (2, 8, 40, 200)  # for each fold: it is compiled from one text in this many
_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+|\n+")


@dataclass(frozen=True)
class Trial:
    kind: str
    fold: int
    model: Path
    texts: list[str]
    warm: bool = False
    documents: Sequence[str] = ()
    project: Sequence[str] = ()

    def replay(self, evidence: Evidence) -> Iterator[str]:
        """Each text in turn, with `evidence` as it was just before that text was typed."""
        evidence.documents, evidence.project = Passages(self.documents), Passages(self.project)
        for text in self.texts:
            yield text
            if self.warm:
                evidence.history.add_text(text)


def trials_of_fold(recipe: Recipe, folds: Folds, fold: int, folder: Path) -> list[Trial]:
    """Compiles the fold's models into `folder`."""
    model, small = folder / f"fold-{fold}", folder / f"small-{fold}"
    lots = itertools.count()

    def is_kept(source: Source, text: Text) -> bool:
        return folds.of(source, text) != fold

    def is_sampled(source: Source, text: Text) -> bool:
        return is_kept(source, text) and next(lots) % _SMALL_MODEL_SHARES[fold] == 0

    compile_model(recipe, model, is_kept)
    # As a user would compile it: little text, default settings, no registers.
    plain = [Source(s.path, field=s.field, where=s.where) for s in recipe.sources if s.register]
    grouped = {source.path: source for source in recipe.sources}
    compile_model(Recipe(tuple(plain)), small, lambda s, text: is_sampled(grouped[s.path], text))

    trials: list[Trial] = []
    for source in recipe.sources:
        writers: defaultdict[str, list[str]] = defaultdict(list)
        for writer, text in chosen_texts(source, lambda s, text: not is_kept(s, text)):
            writers[writer].append(without_secrets(text).strip())
        kind = source.register or "prose"
        if source.group:
            trials += _of_writers(list(writers.values()), Trial(kind, fold, model, []), small)
        elif texts := writers[""]:
            trials.append(_of_anonymous(texts, Trial(kind, fold, model, []), bool(source.register)))
    return trials


def _of_writers(writers: list[list[str]], base: Trial, small: Path) -> Iterator[Trial]:
    def trial(label: str, texts: list[str], size: int, **changes: Any) -> Trial:
        changes |= {"kind": f"{base.kind}, {label}", "texts": _first(texts, size)}
        return dataclasses.replace(base, **changes)

    crowded = len(writers) > _CROWD
    regulars = [texts for texts in writers if len(texts) >= (50 if crowded else 20)]
    for number, texts in enumerate(regulars):
        yield trial("warm", texts, _WARM_IN_A_CROWD if crowded else _WARM, warm=True)
        earlier, later = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        yield trial("cold", texts[::-1], _BRIEF // 2 if crowded else _COLD)
        size, warm = _BRIEF // 2 if crowded else _BRIEF, number % 2 == 0
        yield trial("small model", later, size, model=small, warm=warm)
        # Stand-ins for a workspace: a neighbour's writing, and the words of earlier work.
        documents = _first(regulars[number - 1], 8_000) if len(regulars) > 1 else []
        words = [token for text in earlier for token in tokenize(text) if is_word(token)]
        project = [" ".join(sorted(set(words), key=lambda word: zlib.crc32(word.encode())))]
        yield trial("workspace", later, size, documents=documents, project=project, warm=not warm)


def _of_anonymous(texts: list[str], base: Trial, by_sentence: bool) -> Trial:
    if by_sentence:
        sentences = itertools.chain.from_iterable(map(_SENTENCE_BREAK.split, texts))
        return dataclasses.replace(base, texts=_first((s for s in sentences if s), _COLD))
    return dataclasses.replace(base, texts=_first((text[:600] for text in texts), _BRIEF // 2))


def _first(texts: Iterable[str], characters: int) -> list[str]:
    taken = []
    for text in texts:
        taken.append(text)
        if (characters := characters - len(text)) < 0:
            break
    return taken
