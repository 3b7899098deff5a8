"""A real, headless Neovim, driven through its input queue as a keyboard would."""

import contextlib
import os
import signal

import pynvim

from ..waiting import until


class Neovim:
    def __init__(self, program, init, files):
        argv = [program, "--embed", "--headless", "-n", "-i", "NONE", "-u", init, *files]
        self.rpc = pynvim.attach("child", argv=[str(part) for part in argv])
        self.pid = self.rpc.call("getpid")
        until(lambda: self.rpc.vvars["vim_did_enter"])

    def lua(self, code, *arguments):
        return self.rpc.exec_lua(code, *arguments)

    def burst(self, keys):
        """Keys in Neovim's notation, all queued at once."""
        self.rpc.input(keys)
        self.rpc.eval("0")  # answered once the queue is empty

    def settle(self):
        """Returns when the server has answered all that the plugin has asked."""
        self.lua(
            "_G.settled = false;"
            "require('foresay.server').execute('status', vim.empty_dict(),"
            " function() _G.settled = true end)"
        )
        until(lambda: self.lua("return _G.settled"))

    def press(self, keys):
        self.burst(keys)
        self.settle()

    def type(self, text):
        for character in text:
            self.burst("<LT>" if character == "<" else character)
        self.settle()

    def type_until_ghost(self, text, start=""):
        """History loads in the background, so the last key is typed again until it tells."""
        self.type(text)

        def retyped():
            self.burst("<BS>")
            self.type(text[-1])
            return self.ghost

        def fits(ghost):
            return ghost and ghost.startswith(start)

        return self.ghost if fits(self.ghost) else until(retyped, fits)

    @property
    def ghost(self):
        """All the virtual text in the buffer, whoever drew it."""
        marks = self.rpc.api.buf_get_extmarks(0, -1, 0, -1, {"details": True})
        return "".join(chunk[0] for *_, mark in marks for chunk in mark.get("virt_text", []))

    @property
    def line(self):
        return self.rpc.current.line

    @property
    def messages(self):
        return self.rpc.call("execute", "messages")

    @property
    def servers(self):
        return self.rpc.api.get_proc_children(self.pid)

    @contextlib.contextmanager
    def frozen_server(self):
        self.settle()
        (server,) = self.servers
        os.kill(server, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(server, signal.SIGCONT)

    def quit(self, command="qall!"):
        with contextlib.suppress(EOFError):
            self.rpc.quit(command)
