"""The commit messages that the user wrote in a repository."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from foresay.errors import ForesayError
from foresay.importing.records import Found, seconds
from foresay.text.lines import OnBroken

MOST_COMMITS = 50_000

_BY_GIT = re.compile(r'Revert "|Reapply "|(?:fixup|squash|amend)! ')
_BY_ASSISTANT = re.compile(
    r"^co-authored-by: (?:claude (?:code|opus|sonnet|haiku|<)|aider|copilot|cursor|codex|gemini)"
    r"|^\W{0,4}generated with \[?claude|\Aaider: ",
    re.I | re.M,
)
_TRAILER = re.compile(
    r"^(?:[A-Z][\w-]{0,40}-(?:[Bb]y|[Ii]d)|Cc): .*|^\(cherry picked from .*", re.M
)


def repositories(projects: list[Path]) -> Iterator[Path]:
    for project in projects:
        with suppress(ForesayError):  # not in a repository, or there is no git
            yield Path(_git(project, "rev-parse", "--show-toplevel").rstrip("\n"))


def read_own_commits(repository: Path, _on_broken: OnBroken) -> Iterator[Found]:
    email = _git(repository, "config", "--default=", "user.email").strip()
    if not email:
        raise ForesayError(f"{repository}: set git's user.email, to tell which commits are yours")
    log = _git(
        repository,
        *("log", "--branches", "--ignore-missing", "HEAD", "--no-merges", "--reverse"),
        *("--fixed-strings", "--regexp-ignore-case", f"--author=<{email}>"),
        *(f"--max-count={MOST_COMMITS}", "--no-show-signature", "--encoding=UTF-8"),
        *("-z", "--format=%at %an%n%B", "--"),
    )
    for commit in dict.fromkeys(filter(None, log.split("\0"))):  # a cherry-pick is not a repeat
        header, _, message = commit.partition("\n")
        stamp, _, author = header.partition(" ")
        own = not (_BY_GIT.match(message) or _BY_ASSISTANT.search(message) or "(aider)" in author)
        time = seconds(float(stamp)) if stamp.isdecimal() else None
        yield Found(_TRAILER.sub("", message) if own else "", time)


def _git(folder: Path, *arguments: str) -> str:
    try:
        result = subprocess.run(
            ["git", "-C", folder, *arguments],
            stdin=subprocess.DEVNULL,  # a language server's own carries the protocol
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise ForesayError(f"cannot run git: {error.strerror}") from error
    if result.returncode:
        raise ForesayError(f"{folder}: {result.stderr.strip()}")
    return result.stdout
