"""Writes prompts as each tool keeps them."""

import json
import os
import subprocess

import platformdirs

START = 1_700_000_000


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def request(text, number=0):
    reply = [{"value": "an assistant's reply"}]
    return {"message": {"text": text}, "timestamp": (START + number) * 1000, "response": reply}


def claude_code(home, prompts):
    pasted = {"1": {"content": "a pasted log"}}
    return home / ".claude/history.jsonl", json_lines(
        {"display": text, "pastedContents": pasted, "timestamp": (START + number) * 1000}
        for number, text in enumerate(prompts)
    )


def codex(home, prompts):
    records = ({"ts": START + number, "text": text} for number, text in enumerate(prompts))
    return home / ".codex/history.jsonl", json_lines(records)


def gemini(home, prompts):
    records = [
        {"timestamp": f"2023-11-14T22:13:2{number}.000Z", "type": "user", "message": text}
        for number, text in enumerate(prompts)
    ]
    records.append({"type": "gemini", "message": "an assistant's reply"})
    return home / ".gemini/tmp/project/logs.json", json.dumps(records, indent=2)


def aider(home, prompts):
    return home / ".aider.input.history", "".join(
        f"\n# 2023-11-14 22:13:2{number}.000001\n+" + text.replace("\n", "\n+") + "\n"
        for number, text in enumerate(prompts)
    )


def vscode_sessions():
    user = platformdirs.user_config_path("Code", False, roaming=True) / "User"
    return user / "workspaceStorage/project/chatSessions"


def vscode_document(_home, prompts):
    requests = [request(text, number) for number, text in enumerate(prompts)]
    return vscode_sessions() / "a.json", json.dumps({"requests": requests})


def vscode_log(_home, prompts):
    first, *rest = (request(text, number) for number, text in enumerate(prompts))
    patches = [{"kind": 0, "v": {"requests": [first]}}]
    patches += [{"kind": 2, "k": ["requests"], "v": [each]} for each in rest]
    return vscode_sessions() / "b.jsonl", json_lines(patches)


FORMATS = [
    ("claude-code", claude_code),
    ("codex", codex),
    ("gemini", gemini),
    ("aider", aider),
    ("vscode", vscode_document),
    ("vscode", vscode_log),
]


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def git(*arguments, **variables):
    subprocess.run(["git", *arguments], check=True, env=os.environ | variables)


def commit(message, email="me+git@example.test"):
    people = {"NAME": "Writer", "EMAIL": email}
    variables = {
        f"GIT_{role}_{k}": v for role in ("AUTHOR", "COMMITTER") for k, v in people.items()
    }
    git("commit", "-q", "--allow-empty", "-m", message, **variables)
