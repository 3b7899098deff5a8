"""Runs an import: gathers entries from their sources, and merges them into the store."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from foresay.errors import ForesayError
from foresay.importing import assistants, commits, files, vscode
from foresay.importing.records import Found, modified
from foresay.importing.report import Report
from foresay.importing.typed import typed_part
from foresay.store import Entry, Store
from foresay.text.limits import within_limits
from foresay.text.lines import OnBroken, OnBytes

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
    entries = (each for tool in report.sources for each in _tool_entries(tool, projects, report))
    report.tally.update(store.merge(within_limits(entries), dry_run))
    return report


def import_files(
    store: Store,
    paths: Iterable[str | os.PathLike[str]],
    field: str = "text",
    dry_run: bool = False,
    on_bytes: OnBytes | None = None,
) -> Report:
    """Imports files and folders of text, Markdown or JSON Lines."""
    report = Report([files.SOURCE], dry_run)
    unique = dict.fromkeys(Path(os.path.normpath(Path(path).absolute())) for path in paths)
    entries = files.file_entries(unique, field, partial(report.note_broken, files.SOURCE), on_bytes)
    report.tally.update(store.merge(entries, dry_run))
    return report


def _tool_entries(tool: str, projects: list[Path], report: Report) -> Iterator[Entry]:
    locate, read = _TOOLS[tool]
    on_broken = partial(report.note_broken, tool)
    for path in dict.fromkeys(map(Path.resolve, filter(os.path.exists, locate(projects)))):
        try:
            saved = modified(path)
            for found in read(path, on_broken):
                text = typed_part(found.text)
                yield Entry(0, text, found.time or saved, tool, str(path), found.line)
        except ForesayError as error:
            on_broken(error)
        except OSError as error:
            on_broken(ForesayError(f"{path}: {error.strerror}"))
