"""Which buffers the server sees, and that its copy of each stays true."""

import os
import random
import signal
from pathlib import Path

import pytest

from ..waiting import until

OPENING = "write a python fun"

RECORD = """
local server = require("foresay.server")
local notify = server.notify
_G.sent = {}
server.notify = function(method, params)
  table.insert(_G.sent, { method, params })
  notify(method, params)
end
"""
EDITS = [
    *("ié🚀 x<Esc>", "A word<CR>next<Esc>", "oa é<Esc>", "O<Esc>", "i<BS><BS><Esc>", "a<CR><Esc>"),
    *("x", "dd", "2dd", "dw", "J", "3J", "D", "ggdG", "yyp", "ywP", "rè", "~", ">>", "gqq", "."),
    *("u", "u", "u", "<C-r>", "<C-r>", "j", "k", "w", "$", "gg", "G", "vjd", "<C-v>jI# <Esc>"),
    *(":%s/ /\\r/e<CR>", ":%s/\\n//e<CR>", ":silent! m0<CR>", ":t.<CR>", ":sort<CR>"),
    *(":silent g/a/d<CR>", ":silent %!tac<CR>", ":silent earlier 3<CR>", "ccnew line<Esc>"),
    ":lua vim.api.nvim_buf_set_lines(0, 0, -1, false, {})<CR>",
    ":lua vim.api.nvim_buf_set_lines(0, 0, -1, false, {'one', 'a b'})<CR>",
    ":lua vim.api.nvim_buf_set_lines(0, 0, 0, false, {'top'})<CR>",
    ":lua vim.api.nvim_buf_set_text(0, 0, 0, 0, 0, {'é', 'è'})<CR>",
]


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def applied(text, change):
    def offset(position):
        return sum(len(line) + 1 for line in text.split(b"\n")[: position["line"]])

    start, end = (
        offset(end) + end["character"] for end in map(change["range"].get, ("start", "end"))
    )
    return text[:start] + change["text"].encode() + text[end:]


def test_random_edits_leave_the_servers_copy_equal_to_the_buffer(start):
    editor = start()
    editor.lua(RECORD)
    editor.rpc.command("set filetype=markdown textwidth=12 report=9999 nomore")
    choose, copy = random.Random(6).choice, b"\n"
    for _ in range(1500):
        keys = choose(EDITS)
        editor.burst(keys + "<Esc>")
        for method, params in editor.lua("local sent = _G.sent; _G.sent = {}; return sent"):
            if method == "textDocument/didChange":
                copy = applied(copy, *params["contentChanges"])
        assert copy.decode() == "\n".join(editor.rpc.current.buffer[:]) + "\n", keys


def test_each_buffer_is_its_own_document_on_one_server(start):
    editor = start()
    buffers = []
    for command in (
        "edit notes.md",
        "edit notes.txt",
        "edit COMMIT_EDITMSG",
        "enew | set filetype=markdown",
        "enew | set filetype=markdown",
        "enew | set buftype=nofile filetype=markdown",
        "enew | set buftype=nofile filetype=codecompanion",
        "enew | set buftype=acwrite filetype=codecompanion_input",
        "enew | set buftype=nofile filetype=AvanteInput",
        "enew | set buftype=nofile filetype=AvantePromptInput",
        "enew | set buftype=nofile filetype=copilot-chat",
    ):
        editor.rpc.command(command)
        buffers.append(editor.rpc.current.buffer)
        editor.burst("i" + "<CR>" * len(buffers) + "write a<Esc>")
    for buffer in buffers:
        editor.rpc.current.buffer = buffer
        editor.press("GA")
        editor.type(OPENING.removeprefix("write a"))
        assert editor.ghost.startswith("ction"), buffer.options["filetype"]
        editor.burst("<Tab><Esc>")
    assert len(editor.servers) == 1


def test_other_buffers_start_no_server(start):
    editor = start("code.py")
    editor.burst("ix<Esc>")
    editor.rpc.command("enew | let b:foresay = v:false | set filetype=markdown")
    editor.burst("ix<Esc>")
    editor.rpc.command("enew | set buftype=nofile filetype=markdown")  # as a hover is
    editor.rpc.command("enew | call setline(1, repeat([repeat('x', 999)], 17000)) | set ft=text")
    assert editor.servers == []


def test_ghosts_survive_naming_renaming_and_reloading(start, home):
    editor = start()
    editor.rpc.command("set filetype=markdown autoread")
    for command in (
        "write first.md",
        "saveas second.md",
        "file third.md",
        "write | edit!",
        "write | call writefile(['changed', 'outside'], 'third.md') | checktime",
    ):
        editor.rpc.command(command)
        editor.burst("Go")
        editor.type(OPENING)
        assert editor.ghost.startswith("ction"), command
        editor.burst("<Tab><Esc>")


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfone\r\ntwo\r\n",
        b"caf\xe9\n",
        b"a\x0cb\xe2\x80\xa8c\x00d",
        b"mixed\r\nends\rhere\n",
    ],
    ids=["BOM and CRLF", "Latin-1", "odd separators", "stray CR"],
)
def test_files_as_people_save_them(start, home, saved):
    (home / "a b#%é.md").write_bytes(saved)
    editor = start("a b#%é.md")
    editor.burst("Go<CR>")
    editor.type(OPENING)
    assert editor.ghost.startswith("ction")


def test_a_stray_carriage_return_does_not_shift_the_lines_below(start, stored, home):
    (home / "COMMIT_EDITMSG").write_bytes(b"# one\r# two\n\n# three\n")
    editor = start("COMMIT_EDITMSG")
    editor.burst("ji")
    editor.type(OPENING)
    assert editor.ghost.startswith("ction")
    editor.quit("wq")
    assert until(stored) == [OPENING]


def test_a_server_that_died_is_replaced(start):
    editor = start("notes.md")
    editor.settle()
    os.kill(*editor.servers, signal.SIGKILL)
    until(lambda: editor.lua("return #vim.lsp.get_clients() == 0"))
    editor.burst("i")
    editor.type(OPENING)
    assert editor.ghost.startswith("ction")


@pytest.mark.parametrize("killed", [False, True])
def test_the_server_ends_with_the_editor(start, killed):
    editor = start("notes.md")
    editor.settle()
    (server,) = editor.servers
    assert is_alive(server)
    if killed:
        os.kill(editor.pid, signal.SIGKILL)
    else:
        editor.quit()
    until(lambda: not is_alive(server))
