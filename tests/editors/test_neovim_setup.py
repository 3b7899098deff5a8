"""Installing, options, `:Foresay` and `:checkhealth`."""

import shutil
import subprocess

import pynvim
import pytest

from ..waiting import until

OPENING = "write a python fun"
only_newest = pytest.mark.parametrize("nvim_program", ["0.12"], indirect=True)


def ghost_for_opening(editor):
    editor.burst("<Esc>o")
    editor.type(OPENING)
    ghost = editor.ghost
    editor.press("ction")  # or the half word would be evidence for itself
    return ghost


def hear(editor, command, wanted):
    editor.rpc.command("messages clear")
    editor.rpc.command(command)
    return until(lambda: editor.messages, lambda said: wanted in said)


def health(editor):
    editor.rpc.command("checkhealth foresay")
    return "\n".join(editor.rpc.current.buffer[:])


@pytest.fixture
def clone(home):
    clone = home / "src" / "foresay"
    plugin = (clone / "nvim-client").resolve()
    (clone / "nvim-client").unlink()
    shutil.copytree(plugin, clone / "nvim-client")
    for command in (["init"], ["add", "."], ["commit", "-m", "Plugin"]):
        subprocess.run(["git", "-C", clone, *command], check=True, capture_output=True)
    return clone


@only_newest
def test_the_vim_pack_example(start, examples, clone):
    agree = "vim.fn.confirm = function() return 1 end\n"
    editor = start("notes.md", init=agree + (examples / "pack.lua").read_text())
    assert ghost_for_opening(editor).startswith("ction")
    editor.rpc.command("help foresay")
    assert "/site/pack/" in editor.rpc.current.buffer.name


def test_the_lazy_example_when_treated_as_lazy_treats_a_spec(start, examples, clone):
    editor = start(
        "notes.md",
        init=f"""
        local spec = dofile([[{examples / "lazy.lua"}]])
        local dir = vim.fn.stdpath("data") .. "/lazy/" .. spec.name
        vim.fn.system({{ "git", "clone", spec.url, dir }})
        vim.opt.runtimepath:prepend(dir)
        vim.loader.enable()
        spec.config({{ dir = dir }})
        """,
    )
    assert ghost_for_opening(editor).startswith("ction")


def test_the_help_tags_are_current(start, clone):
    tags = clone / "nvim-client" / "doc" / "tags"
    committed = tags.read_text()
    start(init="").rpc.command(f"helptags {tags.parent}")
    assert tags.read_text() == committed


def test_a_late_or_second_setup_reaches_open_buffers(start, examples):
    editor = start("notes.md", init="")
    editor.rpc.command(f"luafile {examples / 'plain.lua'}")
    assert ghost_for_opening(editor).startswith("ction")
    editor.lua("require('foresay').setup({ filetypes = { markdown = false } })")
    assert ghost_for_opening(editor) == ""
    assert editor.lua("return #vim.lsp.get_clients({ bufnr = 0 })") == 0


@only_newest
def test_built_in_inline_completion_is_kept_from_drawing_a_second_ghost(start):
    editor = start("notes.md")
    editor.lua("vim.lsp.inline_completion.enable()")
    editor.settle()
    assert editor.lua("return #vim.lsp.get_clients({ bufnr = 0 })") == 1
    assert not editor.lua(
        "return vim.lsp.get_clients({ method = 'textDocument/inlineCompletion' })"
    )


def test_a_server_path_with_a_tilde_and_spaces(start, home):
    (home / "my tools").mkdir()
    (home / "my tools" / "foresay").symlink_to(shutil.which("foresay"))
    editor = start("notes.md", options="{ cmd = { '~/my tools/foresay', 'serve' } }")
    assert ghost_for_opening(editor).startswith("ction")


def test_a_missing_server_is_reported_once_with_the_remedy(start):
    editor = start("notes.md", options="{ cmd = { 'no-such-program' } }")
    editor.burst(":setlocal noexpandtab<CR>ia<Tab><Esc>ob<Tab><Esc>")
    assert editor.rpc.current.buffer[:] == ["a\t", "b\t"]
    assert editor.messages.count("cannot run `no-such-program`. Install it with") == 1
    assert "ERROR cannot run `no-such-program`" in health(editor)


def test_a_server_that_keeps_failing_is_given_up(start):
    editor = start("notes.md", options="{ cmd = { 'false' } }")

    def try_again():
        editor.burst("i<Esc>")
        return editor.messages

    until(try_again, lambda said: "keeps stopping" in said)
    assert "foresay doctor" in health(editor)


def test_bad_options_are_named(start):
    editor = start()
    for options, complaint in {
        "{ lern = false }": "`lern` is not an option",
        "{ learn = 'no' }": "`learn` must be a boolean",
        "{ cmd = {} }": "`cmd` must be a list",
        "{ keys = { take = 'x' } }": "not take",
        "{ filetypes = { 'rst' } }": "`filetypes` must be a table such as",
    }.items():
        with pytest.raises(pynvim.NvimError, match=complaint):
            editor.lua(f"require('foresay').setup({options})")


def test_health_reports_the_servers_settings(start, habit):
    report = health(start(options="{ learn = false, threshold = 0.9 }"))
    assert "threshold 0.9" in report
    assert "learning is off" in report
    assert "ERROR" not in report


def test_toggle_and_threshold(start):
    editor = start("notes.md", options="")
    hear(editor, "Foresay toggle", "ghosts off")
    assert ghost_for_opening(editor) == ""
    hear(editor, "Foresay toggle", "ghosts on")
    usual = hear(editor, "Foresay threshold", "threshold 0.")
    hear(editor, "Foresay threshold 1", "threshold 1")
    assert ghost_for_opening(editor) == ""
    assert hear(editor, "Foresay threshold default", "threshold") == usual
    assert ghost_for_opening(editor).startswith("ction")
    with pytest.raises(pynvim.NvimError, match="a number from 0 to 1"):
        editor.rpc.command("Foresay threshold high")
    assert editor.rpc.call("getcompletion", "Foresay t", "cmdline") == ["threshold", "toggle"]


def test_why_explains_the_ghost_that_was_just_there(start):
    editor = start("notes.md")
    editor.press(f"i{OPENING}<Esc>:Foresay why<CR>")
    _, report = until(lambda: list(editor.rpc.windows), lambda windows: len(windows) == 2)
    assert "ction" in "\n".join(report.buffer[:])


def test_forget_offers_the_phrase_at_the_cursor(start, habit, stored):
    editor = start("notes.md")
    editor.lua("vim.ui.input = function(ask, done) _G.offer = ask.default; done(ask.default) end")
    editor.burst("i")
    editor.type_until_ghost("please rerun the fl", "aky")
    editor.burst("<Esc>")
    hear(editor, "Foresay forget", "erased: 12")
    assert "flaky" in editor.lua("return _G.offer")
    assert stored() == []


def test_import_and_forget_work_from_any_buffer(start, home, stored):
    (home / ".codex").mkdir()
    (home / ".codex" / "history.jsonl").write_text(
        '{"ts": 1, "text": "tidy | the \\"docs\\" up"}\n'
    )
    editor = start("code.py")
    editor.rpc.command("Foresay import codex")
    assert until(stored) == ['tidy | the "docs" up']
    hear(editor, 'Foresay forget | the "docs"', "erased: 1")
