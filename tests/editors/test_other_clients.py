"""The server without our ghost: built-in inline completion, and plain completion in menus."""

import shutil

import pytest

from foresay import Predictor

from ..waiting import until

OPENING = "write a python fun"


def test_the_docs_show_each_example_as_it_is(examples):
    pages = "".join(page.read_text() for page in examples.parent.glob("*.md"))
    assert [each.name for each in examples.iterdir() if each.read_text() not in pages] == []


@pytest.mark.parametrize("nvim_program", ["0.12"], indirect=True)
def test_neovims_built_in_inline_completion(start, examples):
    editor = start("notes.md", init=(examples / "builtin.lua").read_text())
    until(lambda: editor.lua("return #vim.lsp.get_clients({ bufnr = 0 })"))
    editor.burst(f"i🚀 {OPENING}")
    ghost = until(lambda: editor.ghost, lambda ghost: ghost.startswith("ction"))
    editor.burst("<Tab>")
    until(lambda: editor.line, lambda line: line == f"🚀 {OPENING}{ghost}")
    editor.burst(f"<CR>{OPENING}")
    until(lambda: editor.ghost)
    editor.burst("<CR>")
    until(lambda: editor.ghost == "")


@pytest.mark.parametrize("buffer", ["edit notes.md", "set buftype=nofile filetype=AvanteInput"])
def test_neovims_menu(start, examples, buffer):
    editor = start(
        init="".join((examples / name).read_text() for name in ("plain.lua", "menu.lua"))
    )
    editor.rpc.command(f"{buffer} | set completeopt=menuone,noinsert")
    editor.burst("i")
    editor.type(f"🚀 {OPENING}")
    assert editor.ghost == ""
    editor.burst("<C-x><C-o>")
    until(lambda: editor.rpc.call("pumvisible"))
    editor.burst("<C-y>")
    assert editor.line.startswith("🚀 write a python function")


def test_the_plugin_is_offered_no_menu_by_default(start):
    editor = start("notes.md")
    editor.settle()
    (offers,) = editor.lua(
        "return vim.tbl_map(function(c) return c.server_capabilities end, vim.lsp.get_clients())"
    )
    assert "completionProvider" not in offers


@pytest.fixture
def helix(terminal, programs, examples, home, monkeypatch):
    """Runs a command with Helix as the editor, and waits until Helix has reached the server."""
    settings, log = home / ".config" / "helix", home / "helix.log"
    settings.mkdir(parents=True)
    shutil.copy(examples / "helix.toml", settings / "languages.toml")
    monkeypatch.setenv("GIT_EDITOR", f"{programs / 'tools' / 'bin' / 'hx'} -v --log {log}")

    def run(command):
        screen = terminal("sh", "-c", command)
        until(lambda: log.exists() and "textDocument/didOpen" in log.read_text())
        return screen

    return run


def save_and_quit(screen):
    screen.send("\x1b")
    screen.see("NOR")
    screen.send(":wq\r")
    screen.wait_for_exit()


@pytest.mark.parametrize("name", ["notes.md", "notes.txt"])
def test_helix_completes_with_the_ghost_first(helix, home, name):
    line = f"🚀 naïve: {OPENING}"
    (home / name).write_text(f"{line}\n")
    screen = helix(f"$GIT_EDITOR {name}")
    screen.send("A\x18")  # CTRL-X opens the menu
    screen.see("function")
    screen.send("\t\r")
    screen.see("python function")
    save_and_quit(screen)
    ghost = Predictor.load().suggest(line).text
    assert (home / name).read_text().startswith((line + ghost).rstrip())


def test_helix_teaches_commit_messages(helix, stored):
    screen = helix("git init --quiet && git commit --allow-empty")
    screen.send("iSplit the billing module in two.")
    screen.see("two.")
    save_and_quit(screen)
    assert until(stored) == ["Split the billing module in two."]
