"""What is stored. The chat plugins are stand-ins that do to a buffer what the real ones do."""

import subprocess
import time

import pytest

from ..waiting import until

PROMPT = "split the billing module in two"
LATER = "now rename the ledger helpers"

STREAM = """
local buf = vim.api.nvim_get_current_buf()
function _G.append(text)
  local row = vim.api.nvim_buf_line_count(buf) - 1
  local column = #vim.fn.getbufoneline(buf, "$")
  vim.api.nvim_buf_set_text(buf, row, column, row, column, vim.split(text, "\\n"))
end
function _G.reply()
  append("\\n\\n## Assistant\\n\\n")
  for character in ("I would sooner leave it whole"):gmatch(".") do append(character) end
  append("\\n\\n## Me\\n\\n")
end
"""
SEND = {
    "codecompanion": """
        vim.api.nvim_exec_autocmds("User", {
          pattern = "CodeCompanionChatSubmitted",
          data = { bufnr = vim.api.nvim_get_current_buf() },
        })
        vim.cmd.file("titled " .. vim.b.changedtick)
        reply()
    """,
    "codecompanion_input": "vim.api.nvim_buf_set_lines(0, 0, -1, false, { '' })",
    "AvanteInput": "vim.api.nvim_buf_set_lines(0, 0, -1, false, {})",
    "AvantePromptInput": """
        require("avante.ui.prompt_input").submit({ bufnr = vim.fn.bufnr() }, vim.fn.getline("$"))
    """,
    "copilot-chat": "require('CopilotChat').ask(vim.fn.getline('$'))",
}
PLUGINS = """
package.loaded["avante.ui.prompt_input"] = { submit = function(input)
  vim.cmd("enew | set buftype=nofile filetype=AvantePromptInput | bwipeout " .. input.bufnr)
end }
package.loaded.CopilotChat = { ask = function(prompt)
  vim.api.nvim_buf_set_lines(0, -2, -1, false, { "" })
  append("\\n" .. prompt)
  reply()
end }
"""


def chat(start, filetype, **settings):
    editor = start(**settings)
    editor.lua(STREAM + PLUGINS)
    editor.lua(f"vim.keymap.set({{ 'n', 'i' }}, '<C-s>', function() {SEND[filetype]} end)")
    editor.rpc.command(f"set buftype=nofile filetype={filetype}")
    return editor


@pytest.mark.parametrize("filetype", SEND)
def test_sent_prompts_are_learned_and_replies_are_not(start, stored, filetype):
    editor = chat(start, filetype)
    for prompt in (PROMPT, LATER):
        editor.burst("GA")
        editor.type(prompt)
        editor.press("<C-s>")
        editor.press("<Esc>")
    assert until(stored, lambda texts: len(texts) >= 2) == [PROMPT, LATER]


def test_a_prompt_is_learned_with_ghosts_off_and_before_the_server_is_up(start, stored):
    editor = chat(start, "codecompanion", options="{ ghosts = false }")
    editor.press(f"i{PROMPT}<CR>{LATER}<C-s>")
    assert until(stored) == [f"{PROMPT}\n{LATER}"]


def test_typing_in_a_reply_does_not_make_it_the_users(start, stored):
    editor = chat(start, "codecompanion")
    editor.lua("reply()")
    editor.press("/sooner<CR>A")
    editor.press("<Esc>GA")
    editor.type(PROMPT)
    editor.press("<C-s>")
    assert until(stored) == [PROMPT]


def test_an_erased_draft_is_not_learned(start, stored):
    editor = chat(start, "AvanteInput")
    for erase in ("<Esc>ddi", "<C-u>", "<Esc>:%d<CR>i", "<Esc>cc"):
        editor.burst("<Esc>i")
        editor.type(LATER)
        editor.press(erase)
    editor.type(PROMPT)
    editor.press("<C-s>")
    assert until(stored) == [PROMPT]


@pytest.mark.parametrize(
    "paste",
    [
        "<C-r>a",
        "<C-r><C-r>a",
        "<C-r>=@a<CR>",
        '<Esc>"apa',
        "<Cmd>lua vim.paste({ vim.fn.getreg('a') }, -1)<CR>",
    ],
)
def test_a_paste_is_not_learned(start, stored, paste):
    editor = chat(start, "AvanteInput")
    editor.rpc.call("setreg", "a", "warning from the nightly log")
    editor.burst("i")
    editor.type(PROMPT + "\n")
    editor.press(paste)
    assert editor.line == "warning from the nightly log"
    editor.type("\n" + LATER)
    editor.press("<C-s>")
    assert [line for line in until(stored)[0].splitlines() if line] == [PROMPT, LATER]


@pytest.mark.parametrize(
    "paste", ["<Esc>pa", "x<Esc>vPa", "<MiddleMouse><70,0><MiddleRelease><70,0>"]
)
def test_a_short_paste_is_not_learned(start, stored, paste):
    editor = chat(start, "AvanteInput")
    editor.rpc.command("let g:loaded_clipboard_provider = 0 | let @@ = 'zq'")
    editor.press(f"ilog in as {paste}")
    assert editor.line.endswith(" zq")
    editor.press(" today<C-s>")
    assert until(stored) == ["log in as\ntoday"]


def test_swapped_letters_are_still_the_users(start, stored):
    editor = chat(start, "AvanteInput")
    editor.press("ifix teh<Esc>hxpa parser<C-s>")
    assert until(stored) == ["fix the parser"]


def test_any_other_chat_can_say_that_it_sent(start, stored):
    editor = start(options="{ filetypes = { mychat = 'chat' } }")
    editor.rpc.command("set buftype=nofile filetype=mychat")
    editor.burst("i")
    ghost = editor.type_until_ghost("write a python fun")
    editor.press("<Tab><Cmd>lua require('foresay').sent()<CR>")
    assert until(stored) == [f"write a python fun{ghost}".strip()]


@pytest.mark.parametrize(
    "name", ["claude-prompt-1.md", ".codex/editor/.tmpA1.md", "gemini-edit-1/buffer.txt"]
)
def test_prompt_files_are_learned_and_ordinary_files_are_not(start, stored, home, name):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    editor = start("diary.md")
    editor.press(f"i{LATER}<Esc>:write | edit {name}<CR>i{PROMPT}<Esc>")
    editor.quit("wq")
    assert until(stored) == [PROMPT]


def test_quitting_waits_for_a_server_that_is_behind(start, stored, home):
    prompt = " ".join([PROMPT] * 40)  # more messages than the pipe holds
    editor = start("claude-prompt-1.md")
    with editor.frozen_server():
        editor.burst(f"i{prompt}<Esc>")
        editor.burst(":wq")
        editor.rpc.input("<CR>")
        until((home / "claude-prompt-1.md").exists)
        time.sleep(0.3)  # long enough for Neovim to be gone, had it not waited
    assert until(stored) == [prompt]


def test_git_commit_learns_the_message(terminal, nvim_program, examples, stored, monkeypatch):
    body = "so that " + "the invoices and the refunds " * 3 + "can change apart"
    monkeypatch.setenv("GIT_EDITOR", f"{nvim_program} -n -u {examples / 'plain.lua'}")
    subprocess.run(["git", "init", "--quiet"], check=True)
    screen = terminal("git", "commit", "--allow-empty")
    screen.see("COMMIT_EDITMSG")
    screen.send("iwrite a python fun")
    screen.see("function")  # the server is up
    screen.send(f"\x15{PROMPT}\r\r{body}")
    screen.see("apart")
    screen.send("\x1b")
    until(screen.text, lambda text: "INSERT" not in text)
    screen.send(":wq\r")
    screen.wait_for_exit()
    (message,) = until(stored)
    assert message.split() == f"{PROMPT} {body}".split()
