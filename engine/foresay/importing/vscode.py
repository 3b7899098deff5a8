"""The user's side of VS Code's chat sessions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs

from foresay.errors import ForesayError
from foresay.importing.records import Found, objects, read_document, seconds
from foresay.text.lines import OnBroken, read_objects

_EDITIONS = ("Code", "Code - Insiders", "Code - OSS", "VSCodium")
_SESSIONS = ("workspaceStorage/*/chatSessions", "globalStorage/emptyWindowChatSessions")
_SNAPSHOT, _SET, _PUSH = 0, 1, 2  # the kinds of line in a session's log


def session_files(_projects: list[Path]) -> Iterator[Path]:
    homes = [platformdirs.user_config_path(name, False, roaming=True) for name in _EDITIONS]
    homes += [Path.home() / ".vscode-server/data", Path.home() / ".local/share/code-server"]
    for home in homes:
        for folder in _SESSIONS:
            logs = sorted(home.glob(f"User/{folder}/*.jsonl"))
            yield from logs
            # A session that was converted to a log may have left its old file behind.
            old = set(home.glob(f"User/{folder}/*.json"))
            yield from sorted(old - {log.with_suffix(".json") for log in logs})


def read_session(path: Path, on_broken: OnBroken) -> Iterator[Found]:
    if path.suffix == ".json":
        session = read_document(path)
        requests = session.get("requests") if isinstance(session, dict) else None
        found = [_prompt(request, 0) for request in objects(requests, str(path), on_broken)]
    else:
        found = _replay(path, on_broken)
    for prompt in found:
        if prompt is None:
            on_broken(ForesayError(f"{path}: a request has no text"))
        else:
            yield prompt


def _replay(path: Path, on_broken: OnBroken) -> list[Found | None]:
    """Applies the patches that bear on the requests. Replies are dropped as they are read."""
    prompts: list[Found | None] = []
    for line, patch in read_objects(path, on_broken):
        kind, key, value = patch.get("kind"), patch.get("k"), patch.get("v")
        if kind == _SNAPSHOT:
            kind, key = _SET, ["requests"]
            value = value.get("requests") if isinstance(value, dict) else None
        match key:
            case ["requests"] if kind in (_SET, _PUSH):
                start = 0 if kind == _SET else patch.get("i")
                requests = objects(value or [], f"{path}:{line}", on_broken)
                if isinstance(start, int):
                    del prompts[start:]
                prompts += [_prompt(request, line) for request in requests]
            case ["requests", int(index), *field] if kind == _SET and 0 <= index < len(prompts):
                old = prompts[index]
                if not field and isinstance(value, dict):
                    prompts[index] = _prompt(value, line)
                elif field in (["message"], ["message", "text"]):
                    request = {"message": value, "timestamp": old and old.time}
                    prompts[index] = _prompt(request, line)
    return prompts


def _prompt(request: dict[str, Any], line: int) -> Found | None:
    message = request.get("message")
    text = message.get("text") if isinstance(message, dict) else message
    if not isinstance(text, str):
        return None
    # A button, such as "Continue", or the editor itself can send a request too.
    typed = not (request.get("confirmation") or request.get("isSystemInitiated"))
    return Found(text if typed else "", seconds(request.get("timestamp")), line)
