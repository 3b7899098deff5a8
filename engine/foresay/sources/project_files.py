"""Lists the files that are a project's own: not ignored by git, hidden, vendored or secret."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from foresay.safety.secrets import is_secret_file

MOST_ENTRIES = 200_000  # files and folders looked at, ignored or not
_LONGEST_IGNORE_FILE = 100_000
_NOT_OURS = {"node_modules", "bower_components", "site-packages", "__pycache__", "vendor"}

# Ignore rules, each with the folder that its patterns start from; the deepest comes first.
_Rules = tuple[tuple[str, GitIgnoreSpec], ...]


def project_files(root: Path) -> Iterator[str | None]:
    """Paths from `root`, with forward slashes, shallowest first. Links are not followed.

    Each entry passed over gives None, so that the caller can pause or stop at any of them.
    """
    return islice(_walk(root), MOST_ENTRIES)


def read_start(file: Path, limit: int) -> str:
    """The first `limit` characters of a regular file, or "" if it cannot be read."""
    with suppress(OSError):
        if file.is_file():
            with file.open(encoding="utf-8-sig", errors="replace") as stream:
                return stream.read(limit)
    return ""


def _walk(root: Path) -> Iterator[str | None]:
    start = len(_prefix(root))
    waiting = deque([(root, _inherited_rules(root))])
    while waiting:
        folder, rules = waiting.popleft()
        rules = _with_rules(rules, folder, folder / ".gitignore")
        prefix = _prefix(folder)
        for name, is_folder in _entries(folder):
            path = prefix + name + "/" * is_folder
            if _is_foreign(name) or is_secret_file(path[start:]) or _is_ignored(path, rules):
                yield None
            elif is_folder:
                waiting.append((folder / name, rules))
                yield None
            else:
                yield path[start:]


def _entries(folder: Path) -> list[tuple[str, bool]]:
    try:
        if (folder / "pyvenv.cfg").exists():
            return []
        with os.scandir(folder) as entries:
            return sorted(
                (entry.name, entry.is_dir())
                for entry in islice(entries, MOST_ENTRIES)
                if not entry.is_symlink() and (entry.is_dir() or entry.is_file())
            )
    except OSError:
        return []


def _is_foreign(name: str) -> bool:
    hidden = name.startswith(".") and name != ".github"
    return hidden or name in _NOT_OURS or not name.isprintable()


def _is_ignored(path: str, rules: _Rules) -> bool:
    for prefix, spec in rules:
        verdict = spec.check_file(path[len(prefix) :]).include
        if verdict is not None:
            return verdict
    return False


def _inherited_rules(root: Path) -> _Rules:
    """The rules from outside `root`: the user's own, and those of the repository around it."""
    folders = [root, *root.parents]
    depth = next((n for n, path in enumerate(folders) if os.path.lexists(path / ".git")), 0)
    top = folders[depth]
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    rules = _with_rules((), top, config / "git" / "ignore")
    rules = _with_rules(rules, top, top / ".git" / "info" / "exclude")
    for folder in reversed(folders[1 : depth + 1]):
        rules = _with_rules(rules, folder, folder / ".gitignore")
    # A folder that the repository ignores, yet the user opened, is a project of its own.
    return () if depth and _is_ignored(_prefix(root), rules) else rules


def _with_rules(rules: _Rules, folder: Path, ignore_file: Path) -> _Rules:
    patterns: list[GitIgnoreSpecPattern] = []
    for line in filter(None, read_start(ignore_file, _LONGEST_IGNORE_FILE).split("\n")):
        with suppress(ValueError, re.error):  # git, too, passes over a malformed pattern
            patterns.extend(GitIgnoreSpec.from_lines([line]).patterns)
    return ((_prefix(folder), GitIgnoreSpec(patterns)), *rules) if patterns else rules


def _prefix(folder: Path) -> str:
    return folder.as_posix().rstrip("/") + "/"
