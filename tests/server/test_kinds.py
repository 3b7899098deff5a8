import pytest

from foresay_server.lsp.kinds import Kind, kind_of


@pytest.mark.parametrize(
    ("uri", "language", "kind"),
    [
        ("chatSessionInput:input-0", "plaintext", Kind.CHAT_BOX),
        ("sessions-chat:input", "plaintext", Kind.CHAT_BOX),
        ("untitled:box", "foresay-box", Kind.CHAT_BOX),
        ("vscode-scm:git/scm0/input?rootUri%3Dfile", "scminput", Kind.COMMIT_BOX),
        ("foresay-chat:3", "foresay-chat", Kind.CHAT_BUFFER),
        ("file:///p/.git/COMMIT_EDITMSG", "text", Kind.COMMIT_FILE),
        ("file:///p/.git/MERGE_MSG", "git-commit", Kind.COMMIT_FILE),
        ("file:///tmp/claude-prompt-1f.md", "markdown", Kind.PROMPT_FILE),
        ("file:///home/a/.codex/editor/.tmpX.md", "markdown", Kind.PROMPT_FILE),
        ("file:///opt/my%20codex/editor/a.md", "markdown", Kind.PROMPT_FILE),
        ("file:///tmp/gemini-edit-x1/buffer.txt", "text", Kind.PROMPT_FILE),
        ("file:///p/editor/notes.md", "markdown", Kind.PROSE_FILE),
        ("file:///tmp/tmpab12.md", "markdown", Kind.PROSE_FILE),
        ("untitled:Untitled-1", "plaintext", Kind.PROSE_FILE),
        ("file:///p/.env", "plaintext", Kind.SECRET_FILE),
        ("file:///p/.env.local", "sh", Kind.SECRET_FILE),
        ("file:///p/main.py", "python", Kind.OTHER_FILE),
        ("file:///p/main.zig", "plaintext", Kind.OTHER_FILE),
    ],
)
def test_kind(uri, language, kind, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", "/opt/my codex/")
    assert kind_of(uri, language) is kind
