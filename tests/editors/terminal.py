"""A program in a real terminal, a tmux of its own, whose screen can be read."""

import subprocess

from ..waiting import until


class Terminal:
    def __init__(self, tmux, command):
        self._tmux = [tmux, "-f", "/dev/null", "-S", "tmux.socket"]
        settings = ["set", "-g", "remain-on-exit", "on", ";", "set", "-s", "escape-time", "0"]
        self.tmux(*settings, ";", "new-session", "-d", "-x", "100", "-y", "24", *command)

    def tmux(self, *arguments):
        return subprocess.check_output([*self._tmux, *arguments], text=True)

    def ask(self, variable):
        return self.tmux("display-message", "-p", f"#{{{variable}}}").strip()

    def text(self):
        return self.tmux("capture-pane", "-p")

    def see(self, wanted):
        until(self.text, lambda text: wanted in text)

    def send(self, text):
        self.tmux("send-keys", "-l", text)

    def wait_for_exit(self):
        assert until(lambda: self.ask("pane_dead_status")) == "0"
