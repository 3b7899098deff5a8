"""What is typed, stored, indexed and compiled. The parts share what is made here, on disk."""

import json
import os
import platform
import random
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, cycle
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.processes import FORESAY, REPOSITORY, run
from benchmarks.table import amount
from foresay import ForesayError
from foresay.text.reading import read_texts

OWN_TEXT = REPOSITORY / "artifacts" / "phrases"
_PHRASE = 20  # characters
_LONGEST_TYPED = 300
_LONGEST_FILLER = 500


class Phrase(NamedTuple):
    """Words that the model cannot know. When `rest` is offered, their source has been loaded."""

    start: str
    rest: str

    def __str__(self) -> str:
        return self.start + self.rest


IN_HISTORY = Phrase("polish the quenz", "elator")
IN_PROJECT = Phrase("oil the vorpl", "exinator")


class Scale(NamedTuple):
    keys: int  # typed for each figure
    rounds: int  # of anything slower than a key
    few: int  # rounds of what may take seconds
    histories: tuple[int, ...]  # stored prompts
    document: int  # characters, as is the next
    line: int
    projects: tuple[int, ...]  # files
    corpora: tuple[int, int, int]  # bytes
    endurance: int  # keys
    idle: float  # seconds of watching an idle server


FULL = Scale(
    keys=6_000,
    rounds=15,
    few=3,
    histories=(500, 5_000, 50_000),
    document=5_000_000,
    line=2_000_000,
    projects=(500, 50_000),
    corpora=(2_500_000, 25_000_000, 250_000_000),
    endurance=1_000_000,
    idle=10,
)
QUICK = Scale(
    keys=100,
    rounds=1,
    few=1,
    histories=(50,),
    document=50_000,
    line=20_000,
    projects=(20,),
    corpora=(10_000, 20_000, 40_000),
    endurance=500,
    idle=0.1,
)


@dataclass
class Inputs:
    scale: Scale
    scratch: Path
    prompts: Path | None
    corpus: Path | None
    yardstick: Path | None

    def description(self) -> str:
        """Reads the given files, so that a bad one is refused before anything is timed."""
        if next(self.phrases(), None) is None:
            raise ForesayError(f"{self.prompts}: too few texts of {_PHRASE} characters or more")
        if next(read_texts(self.corpus or OWN_TEXT), None) is None:
            raise ForesayError(f"{self.corpus} holds no text")
        if self.yardstick and not self.yardstick.is_file():
            raise ForesayError(f"{self.yardstick}: no such file")
        own = "`artifacts/phrases`, which the model has seen"
        prompts, corpus = (f"`{p.name}`" if p else own for p in (self.prompts, self.corpus))
        return (
            f"{platform.system()} on {os.cpu_count()} {platform.machine()} cores, "
            f"Python {platform.python_version()}. Prompts: {prompts}. Corpus: {corpus}."
            + (" Quick sizes: these figures mean nothing." if self.scale == QUICK else "")
        )

    @property
    def small_and_large(self) -> list[int]:
        """The sizes of history for a feature that has no target."""
        return sorted({self.scale.histories[0], self.scale.histories[-1]})

    @cached_property
    def typed(self) -> list[str]:
        """Prompts that no history holds."""
        return [_prose(text)[:_LONGEST_TYPED] for text in self._prompts[::3]]

    def prefixes(self, above: str = "") -> Iterator[str]:
        """The text before the cursor at each key, without end."""
        return (above + text[:end] for text in cycle(self.typed) for end in range(1, len(text)))

    def phrases(self) -> Iterator[str]:
        """Stored phrases to search for or forget: the start of each newest prompt."""
        return cycle(text[:_PHRASE] for text in self._stored if len(text) >= _PHRASE)

    def documents(self) -> dict[str, str]:
        """A small document, a large one, and one long line, by their descriptions."""
        document, line = self.scale.document, self.scale.line
        return {
            "a 2 KB document": self._document(2_000, "\n"),
            f"a {amount(document, 'bytes')} document": self._document(document, "\n"),
            f"a {amount(line, 'bytes')} line": self._document(line, " "),
        }

    def history_file(self, size: int) -> Path:
        """`size` prompts, in a file that is also a history of Codex's."""
        file = self.scratch / f"prompts-{size}" / "history.jsonl"
        if not file.exists():
            texts = self._history(size - 3)[::-1] + [f"{IN_HISTORY} today"] * 3
            file.parent.mkdir()
            write_records(file, ({"ts": at, "text": text} for at, text in enumerate(texts)))
        return file

    def home(self, size: int) -> Path:
        """A new data folder with `size` stored prompts."""
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        if size:
            original = self.scratch / f"home-{size}"
            if not original.exists():
                run(*FORESAY, "learn", self.history_file(size), home=original)
            shutil.copytree(original, home, dirs_exist_ok=True)
        return home

    def project(self, files: int) -> Path:
        root = self.scratch / f"project-{files}"
        if not root.exists():
            root.mkdir()
            (root / "README.md").write_text(f"{IN_PROJECT} today\n")
            (root / ".gitignore").write_text("".join(f"*.out{n}\nbuild{n}/\n" for n in range(30)))
            words = [word for word in " ".join(self._stored).split() if word.isalpha()]
            chance = random.Random(0)
            for number in range(files - 2):
                file = root / f"part_{number // 100}" / f"module_{number}.py"
                file.parent.mkdir(exist_ok=True)
                names = ("_".join(chance.choices(words, k=2)) for _ in range(10))
                file.write_text(
                    "".join(f"def {name}(value):\n    return value\n" for name in names)
                )
        return root

    def corpus_file(self, size: int) -> Path:
        """`size` bytes of text. Each further copy of the corpus is respelled, to be new text."""
        texts = _shuffled(self.corpus or OWN_TEXT)

        def records(room: int) -> Iterator[dict[str, object]]:
            letters = list(ascii_lowercase)
            for copy in count():
                respelling = str.maketrans(ascii_lowercase, "".join(letters))
                for text in texts:
                    yield {"text": text.translate(respelling)}
                    if (room := room - len(text.encode())) <= 0:
                        return
                random.Random(copy).shuffle(letters)

        return write_records(self.scratch / "corpus.jsonl", records(size))

    @cached_property
    def _prompts(self) -> list[str]:
        return _shuffled(self.prompts or OWN_TEXT / "prompts.txt")

    @cached_property
    def _stored(self) -> list[str]:
        return [text for at, text in enumerate(self._prompts) if at % 3]

    def _history(self, size: int) -> list[str]:
        """Newest first: the prompts, then the corpus's short texts, then halves of two joined."""
        texts = self._stored[:size]
        if len(texts) < size:
            known, corpus = set(self._prompts), _shuffled(self.corpus or OWN_TEXT)
            texts += [text for text in corpus if len(text) < _LONGEST_FILLER and text not in known]
        chance, real = random.Random(0), texts.copy()
        while len(texts) < size:
            first, second = (text.split(" ") for text in chance.choices(real, k=2))
            texts.append(" ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :]))
        return texts[:size]

    def _document(self, size: int, separator: str) -> str:
        text = separator.join(map(_prose, self._stored)) + separator
        return (text * (size // len(text) + 1))[:size] + separator


def write_records(file: Path, records: Iterable[dict[str, object]]) -> Path:
    with file.open("w") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in records)
    return file


def stored(size: int) -> str:
    return f"{size:,} stored prompts" if size else "no history"


def _shuffled(path: Path) -> list[str]:
    texts = list(dict.fromkeys(text.text for text in read_texts(path)))
    random.Random(0).shuffle(texts)
    return texts


def _prose(text: str) -> str:
    """On one line, and without the marks of code, inside which a key would cost nothing."""
    return " ".join(text.replace("`", "").replace("~~~", "").split())
