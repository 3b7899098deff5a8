"""Runs an import: gathers entries from their sources, within limits, and merges them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from foresay.errors import ForesayError
from foresay.importing import assistants, commits, vscode
from foresay.importing.records import Found, seconds
from foresay.importing.report import Report
from foresay.importing.typed import typed_part
from foresay.safety.secrets import announces_value, without_secrets
from foresay.store import Entry, Store
from foresay.text.reading import OnBroken, OnBytes, read_texts

MOST_TEXTS = 500_000
MOST_CHARACTERS = 100_000_000

# For each tool: where its files are, given the project folders, and how to read one.
_TOOLS: dict[
    str,
    tuple[Callable[[list[Path]], Iterable[Path]], Callable[[Path, OnBroken], Iterable[Found]]],
] = {
    "claude-code": (assistants.claude_code_files, assistants.read_claude_code),
    "codex": (assistants.codex_files, assistants.read_codex),
    "gemini": (assistants.gemini_files, assistants.read_gemini),
    "aider": (assistants.aider_files, assistants.read_aider),
    "vscode": (vscode.session_files, vscode.read_session),
    "git": (commits.repositories, commits.read_own_commits),
}
TOOLS = tuple(_TOOLS)


def import_tools(
    store: Store,
    names: Sequence[str],
    folders: Iterable[str | os.PathLike[str]] = (),
    dry_run: bool = False,
) -> Report:
    """Imports the history of each tool named, or of "all". Git and aider keep it in `folders`."""
    for name in names:
        if name not in (*TOOLS, "all"):
            raise ForesayError(f"cannot import from {name!r}; choose {', '.join(TOOLS)} or all")
    report = Report([tool for tool in TOOLS if tool in names or "all" in names], dry_run)
    projects = [Path(folder).absolute() for folder in folders]
    entries = (_tool_entries(tool, projects, report) for tool in report.sources)
    return _merge(store, chain.from_iterable(entries), report)


def import_files(
    store: Store,
    paths: Iterable[str | os.PathLike[str]],
    field: str = "text",
    dry_run: bool = False,
    on_bytes: OnBytes | None = None,
) -> Report:
    """Imports files and folders of text, Markdown or JSON Lines."""
    report = Report(["file"], dry_run)
    unique = dict.fromkeys(Path(os.path.normpath(Path(path).absolute())) for path in paths)
    entries = (_file_entries(path, field, on_bytes, report) for path in unique)
    return _merge(store, chain.from_iterable(entries), report)


def _tool_entries(tool: str, projects: list[Path], report: Report) -> Iterator[Entry]:
    locate, read = _TOOLS[tool]
    on_broken = partial(report.note_broken, tool)
    for path in dict.fromkeys(map(Path.resolve, filter(os.path.exists, locate(projects)))):
        try:
            modified = _modified(path)
            for found in read(path, on_broken):
                text = typed_part(found.text)
                yield Entry(0, text, found.time or modified, tool, str(path), found.line)
        except ForesayError as error:
            on_broken(error)


def _file_entries(
    path: Path, field: str, on_bytes: OnBytes | None, report: Report
) -> Iterator[Entry]:
    faults: list[ForesayError] = []

    def on_broken(error: ForesayError) -> None:
        faults[1:] = [error]
        report.note_broken("file", error)

    file, modified, previous = None, 0.0, ""
    for text in read_texts(path, field, on_bytes, on_broken):
        if text.path != file:
            file, modified, previous = text.path, _modified(text.path), ""
        content = text.text
        # The store's filter sees one paragraph at a time, so not the "password:" before this one.
        if not text.record and announces_value(previous):
            cue = previous.rpartition("\n")[2]
            content = without_secrets(f"{cue}\n{content}").partition("\n")[2]
        time = seconds(text.record.get("time")) or modified
        yield Entry(0, content, time, "file", str(file), text.line + content.startswith("\n"))
        previous = text.text
    if faults and file is None:
        raise faults[0]  # no record could be read, so the format or the field is wrong


def _modified(path: Path) -> float:
    return seconds(path.stat().st_mtime) or 0.0


def _merge(store: Store, entries: Iterable[Entry], report: Report) -> Report:
    report.tally.update(store.merge(_within_limits(entries), report.dry_run))
    return report


def _within_limits(entries: Iterable[Entry]) -> Iterator[Entry]:
    characters = 0
    for number, entry in enumerate(entries, 1):
        characters += len(entry.text)
        if number > MOST_TEXTS or characters > MOST_CHARACTERS:
            raise ForesayError(
                f"{entry.path}: one import takes at most {MOST_TEXTS:,} texts and "
                f"{MOST_CHARACTERS:,} characters, so nothing was stored. "
                "For this much text, use `foresay compile`"
            )
        yield entry
