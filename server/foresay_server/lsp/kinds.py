"""What a document is for, told from its URI and language."""

import enum
import os
import re
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from foresay.safety.secrets import is_secret_file


class Kind(enum.Enum):
    CHAT_BOX = enum.auto()
    COMMIT_BOX = enum.auto()
    COMMIT_FILE = enum.auto()
    PROMPT_FILE = enum.auto()
    CHAT_BUFFER = enum.auto()
    PROSE_FILE = enum.auto()
    SECRET_FILE = enum.auto()
    OTHER_FILE = enum.auto()


BOXES = {Kind.CHAT_BOX, Kind.COMMIT_BOX}
COMMITS = {Kind.COMMIT_BOX, Kind.COMMIT_FILE}
LEARNED_ON_SAVE = {Kind.COMMIT_FILE, Kind.PROMPT_FILE}
LEARNED_ON_SEND = {*BOXES, Kind.CHAT_BUFFER}
LEARNED = LEARNED_ON_SAVE | LEARNED_ON_SEND
LENT = {Kind.PROSE_FILE, Kind.PROMPT_FILE, Kind.CHAT_BUFFER}  # as evidence, while they are open

_PROMPT_FILE = re.compile(
    r"/(claude-prompt-[^/]*\.md|\.codex/editor/[^/]*\.md|gemini-edit-[^/]*/buffer\.txt)$"
)
_PROSE_LANGUAGES = re.compile(
    "|plaintext|text|markdown|mdx|quarto|rst|restructuredtext|asciidoc|org|norg|latex|tex|typst"
    "|mail|prompt|instructions|chatagent|chatmode|skill"
)
# Editors call any file that they do not know plain text, so the name has to agree.
_PROSE_SUFFIXES = re.compile(r"|\.(txt|text|md|mdc|mdx|markdown|qmd|rst|adoc|n?org|tex|typ|eml)")
_DRIVE = re.compile(r"^file:///[A-Z]:")


@lru_cache(maxsize=64)
def canonical(uri: str) -> str:
    """One spelling for each document: clients differ in escapes and in the case of a drive."""
    return _DRIVE.sub(lambda drive: drive[0].lower(), unquote(uri))


def kind_of(uri: str, language: str) -> Kind:
    scheme, _, rest = canonical(uri).partition(":")
    path = PurePosixPath(rest)
    if scheme.lower() in ("chatsessioninput", "sessions-chat") or language == "foresay-box":
        return Kind.CHAT_BOX
    if scheme == "vscode-scm" or language == "scminput":
        return Kind.COMMIT_BOX
    if language == "foresay-chat":
        return Kind.CHAT_BUFFER
    if language in ("gitcommit", "git-commit") or path.name == "COMMIT_EDITMSG":
        return Kind.COMMIT_FILE
    if _PROMPT_FILE.search(rest) or _is_codex_prompt(path):
        return Kind.PROMPT_FILE
    if language == "dotenv" or is_secret_file(path):
        return Kind.SECRET_FILE
    if _PROSE_LANGUAGES.fullmatch(language) and _PROSE_SUFFIXES.fullmatch(path.suffix.lower()):
        return Kind.PROSE_FILE
    return Kind.OTHER_FILE


def _is_codex_prompt(path: PurePosixPath) -> bool:
    home = os.environ.get("CODEX_HOME", "").replace("\\", "/").strip("/").lower()
    folder = str(path.parent).lstrip("/").lower()
    return bool(home) and path.suffix == ".md" and folder == f"{home}/editor"
