"""`foresay try` in a real pseudo-terminal, whose screen is drawn by a terminal emulator."""

import os
import re
import sys

import pexpect
import pyte
import pytest

PATIENCE = 60  # seconds


class Terminal:
    def __init__(self):
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "foresay_server", "try"],
            env=os.environ | {"TERM": "xterm-256color"},
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=PATIENCE,
        )
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.process.send  # the cursor's position, when asked
        self._stream = pyte.Stream(self.screen)
        self.press("", "> ")

    def press(self, keys, typed, ghost="", status=""):
        """Waits until the line holds `typed` before the cursor, and `ghost` is first after it."""
        self.process.send(keys)
        while True:
            cursor, lines = self.screen.cursor, self.screen.display
            before, after = lines[cursor.y][: cursor.x], lines[cursor.y][cursor.x :]
            if re.fullmatch(typed, before) and re.match(ghost, after) and status in lines[-1]:
                return
            self._stream.feed(self.process.read_nonblocking(4096, PATIENCE))


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.process.close(force=True)


def test_a_ghost_shows_dimmed_and_tab_accepts_it(terminal):
    terminal.press("write a python fun", "> write a python fun", "ction", " ms")
    screen = terminal.screen
    assert re.match(r"confidence [01]\.\d\d \| threshold [\d.]+ \| [\d.]+ ms", screen.display[-1])
    row = screen.buffer[screen.cursor.y]
    assert row[screen.cursor.x].fg != row[screen.cursor.x - 1].fg
    terminal.press("qz\t", "> write a python funqz", " *$", "no ghost")
    terminal.press("\x7f\x7f", "> write a python fun", "ction")
    terminal.press("\t", "> write a python function.*")


def test_lines_are_learned_but_not_stored(terminal, foresay_home):
    for _ in range(5):
        terminal.press("please feed the walrus before lunch", "> please .* lunch")
        terminal.press("\r", "> ", " *$")
    terminal.press("please feed the wal", "> please feed the wal", "rus")
    terminal.press("\x15", "> ", " *$")
    terminal.process.sendeof()
    terminal.process.expect(pexpect.EOF)
    assert terminal.process.wait() == 0
    assert not foresay_home.exists()


def test_a_space_after_a_ghost_that_ends_in_one_is_not_doubled(terminal):
    for ending in ("now", "later", "twice", "first", "again"):
        terminal.press(f"please feed the walrus {ending}", f"> please .* {ending}")
        terminal.press("\r", "> ", " *$")
    terminal.press("please feed the wal", "> please feed the wal", "rus")
    terminal.press("\t", "> please feed the walrus ")
    terminal.press(" x", "> please feed the walrus x")
