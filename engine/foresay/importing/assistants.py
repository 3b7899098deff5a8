"""The prompt histories of coding assistants that run in a terminal."""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from foresay.errors import ForesayError
from foresay.importing.records import Found, objects, read_document, seconds
from foresay.text.lines import OnBroken, read_lines
from foresay.text.reading import read_texts

_AIDER_HISTORY = ".aider.input.history"
_AIDER_PROMPT_COMMAND = re.compile(r"/(?:ask|code|architect|context)\s+")


def claude_code_files(_projects: list[Path]) -> list[Path]:
    return [_folder("CLAUDE_CONFIG_DIR", ".claude") / "history.jsonl"]


def read_claude_code(path: Path, on_broken: OnBroken) -> Iterator[Found]:
    # `display` has a placeholder for each paste; `pastedContents` is never read.
    for prompt in read_texts(path, "display", on_broken):
        yield Found(prompt.text, seconds(prompt.record.get("timestamp")), prompt.line)


def codex_files(_projects: list[Path]) -> list[Path]:
    return [_folder("CODEX_HOME", ".codex") / "history.jsonl"]


def read_codex(path: Path, on_broken: OnBroken) -> Iterator[Found]:
    for prompt in read_texts(path, "text", on_broken):
        yield Found(prompt.text, seconds(prompt.record.get("ts")), prompt.line)


def gemini_files(_projects: list[Path]) -> list[Path]:
    return sorted(Path.home().glob(".gemini/tmp/*/logs.json"))


def read_gemini(path: Path, on_broken: OnBroken) -> Iterator[Found]:
    for record in objects(read_document(path), str(path), on_broken):
        if not isinstance(record.get("message"), str):
            on_broken(ForesayError(f"{path}: a record has no message"))
        elif record.get("type") == "user":
            yield Found(record["message"], seconds(record.get("timestamp")))


def aider_files(projects: list[Path]) -> list[Path]:
    """Aider writes its history at the top of a repository, or else where it was started."""
    folders = [folder for project in projects for folder in (project, *project.parents)]
    return [folder / _AIDER_HISTORY for folder in (*folders, Path.home())]


def read_aider(path: Path, on_broken: OnBroken) -> Iterator[Found]:
    """A prompt is a run of lines that start with "+", after a "#" line with its date."""
    time = None
    numbered = enumerate(read_lines(path, on_broken), 1)
    for mark, group in groupby(numbered, key=lambda pair: pair[1][:1]):
        numbers, lines = zip(*group, strict=True)
        if mark == "#":
            time = seconds(lines[-1][1:])
        elif mark == "+":
            text = "\n".join(line[1:] for line in lines)
            if command := _AIDER_PROMPT_COMMAND.match(text):
                text = text[command.end() :]
            # Its other commands take files and shell commands, not prose.
            yield Found("" if text.startswith("/") else text, time, numbers[0])
        elif "".join(lines).strip():
            on_broken(ForesayError(f"{path}:{numbers[0]}: neither a date nor a prompt"))


def _folder(variable: str, default: str) -> Path:
    # Not Path.expanduser, which raises for an unknown user.
    return Path(os.path.expanduser(os.environ.get(variable) or f"~/{default}"))  # noqa: PTH111
