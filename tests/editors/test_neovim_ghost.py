"""Drawing, accepting and dismissing."""

import re

import pytest

from ..waiting import until

OPENING = "please rerun the fl"


@pytest.fixture
def editor(start, habit):
    """In Insert mode, with a ghost of at least three words showing."""
    editor = start("notes.md", options="{ threshold = 0.3 }")
    editor.burst(":setlocal noexpandtab softtabstop=0<CR>i")
    editor.type_until_ghost(OPENING, "aky checkout suite")
    return editor


def test_a_ghost_is_drawn_after_the_cursor_in_a_real_terminal(terminal, nvim_program, examples):
    screen = terminal(nvim_program, "-n", "-u", examples / "plain.lua", "notes.md")
    screen.see("notes.md")
    screen.send("iwrite a python fun")
    screen.see("write a python function")
    until(lambda: screen.ask("cursor_x") == str(len("write a python fun")))
    assert re.search(r"fun(\x1b\[[\d;]+m)+ction", screen.tmux("capture-pane", "-p", "-e"))


def test_tab_accepts_as_one_undo_step(editor):
    accepted = OPENING + editor.ghost
    editor.press("<Tab>")
    assert editor.line == accepted
    editor.press("xyz<Esc>u")
    assert editor.line == accepted
    editor.press("u")
    assert editor.line == OPENING


def test_typing_along_shortens_the_ghost_without_the_server(editor):
    ghost = editor.ghost
    with editor.frozen_server():
        editor.burst("a")
        assert editor.ghost == ghost[1:]
        editor.burst("k<Tab>")
        assert editor.line == OPENING + ghost


def test_another_letter_and_tab_in_one_burst_take_nothing(editor):
    editor.press("o<Tab>")
    assert editor.line == OPENING + "o\t"


def test_a_late_reply_is_not_drawn(editor):
    with editor.frozen_server():
        editor.burst("a")
        editor.burst("<Left>")
    editor.settle()
    assert editor.ghost == ""


@pytest.mark.parametrize("keys", [["a", "<BS>", "<Tab>"], ["a<BS><Tab>"]])
def test_a_deleted_letter_is_not_pushed_back(editor, keys):
    for key in keys:
        editor.press(key)
    assert editor.line == OPENING + "\t"


def test_taking_a_word_leaves_the_others(editor):
    ghost = editor.ghost
    editor.press("<C-Right>")
    assert (editor.line, editor.ghost) == (OPENING + "aky", ghost.removeprefix("aky"))
    editor.press("<C-Right><Tab>")
    assert editor.line == OPENING + ghost


def test_dismissing_lasts_while_the_same_words_are_typed(editor):
    editor.press("<C-]>")
    assert (editor.line, editor.ghost) == (OPENING, "")
    editor.type("ak")
    assert editor.ghost == ""
    editor.type("\n" + OPENING)
    assert editor.ghost.startswith("aky")


def test_a_space_after_a_trailing_space_is_not_doubled(editor):
    ghost = editor.ghost
    assert ghost.endswith(" ")
    editor.press("<Tab> x  y")
    assert editor.line == OPENING + ghost + "x  y"


def test_leaving_removes_the_ghost_and_coming_back_restores_it(editor):
    for key in ("<Esc>", "<C-c>", "<Left><Esc>"):
        editor.press(key)
        assert editor.ghost == ""
        editor.press("A")
        assert editor.ghost.startswith("aky")


def test_the_ghost_steps_aside_for_menus(editor):
    editor.rpc.command("set completeopt=menuone,noselect")
    editor.press("<Cmd>call complete(col('.'), ['one', 'two'])<CR>")
    assert editor.ghost == ""
    editor.press("<C-e>")
    assert editor.ghost.startswith("aky")

    editor.press("<Cmd>doautocmd User BlinkCmpMenuOpen<CR>")
    assert editor.ghost == ""
    editor.press("<Cmd>doautocmd User BlinkCmpMenuClose<CR>")
    assert editor.ghost.startswith("aky")

    editor.lua(
        "_G.on = {}; package.loaded.cmp = { event = { on = function(_, name, f) on[name] = f end }}"
    )
    editor.press("a<Cmd>lua on.menu_opened()<CR><Tab>")
    assert editor.line == OPENING + "a\t"


@pytest.mark.parametrize(
    "mapping",
    [
        "inoremap <Tab> [mine]",
        "inoremap <buffer> <expr> <Tab> '[mi' .. 'ne]'",
        "lua vim.keymap.set('i', '<Tab>', function() return '[mine]' end, {expr=true, buffer=0})",
    ],
)
def test_without_a_ghost_tab_runs_the_users_mapping(editor, mapping):
    editor.press("<Esc>")
    editor.rpc.command(mapping)
    editor.press("A")
    editor.press("o<Tab>")
    assert editor.line == OPENING + "o[mine]"
    editor.type("\n" + OPENING)
    ghost = editor.ghost
    editor.press("<Tab>")
    assert editor.line == OPENING + ghost
    editor.press("<CR><Tab>")
    assert editor.line == "[mine]"


def test_keys_can_be_changed(start):
    editor = start("notes.md", options="{ keys = { accept = '<C-l>', word = false } }")
    editor.burst("i")
    ghost = editor.type_until_ghost("write a python fun", "ction")
    assert [mapping["lhs"] for mapping in editor.rpc.api.buf_get_keymap(0, "i")] in (
        ["<C-L>", "<C-]>"],
        ["<C-]>", "<C-L>"],
    )
    editor.press("<C-l>")
    assert editor.line == "write a python fun" + ghost


def test_a_recorded_macro_meets_no_ghost(editor):
    editor.press("<Esc>qqA")
    editor.type("a")
    assert editor.ghost == ""


def test_text_after_the_cursor_and_wide_characters(editor):
    editor.press("<CR>()<Left>")
    editor.type("🚀 naïve: " + OPENING)
    ghost = editor.ghost
    assert ghost.startswith("aky")
    editor.press("<Tab>")
    assert editor.line == f"(🚀 naïve: {OPENING}{ghost})"


def test_an_accepted_ghost_wraps_like_typing(editor):
    ghost = editor.ghost
    editor.rpc.command("set textwidth=25 formatoptions=t")
    editor.press("<Tab>")
    first, *others = editor.rpc.current.buffer[:]
    assert first == "please rerun the flaky"
    assert " ".join([first, *others]) == OPENING + ghost
