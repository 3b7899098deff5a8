"""A terminal prompt with live ghost text."""

import time

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from foresay import Predictor

_GREETING = (
    "Tab accepts a ghost, and Ctrl-D leaves.\n"
    "Enter teaches the line until you leave. Nothing is stored."
)


class Prompt:
    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._status = "try: write a python fun"
        self._just_accepted = False
        keys = KeyBindings()
        keys.add("tab")(self._accept)
        keys.add(" ")(self._type_space)
        self._session = PromptSession[str](
            "> ", key_bindings=keys, bottom_toolbar=lambda: self._status
        )
        buffer = self._session.default_buffer
        # An AutoSuggest would be asked only after an insertion, and not after Backspace.
        buffer.on_text_changed += self._suggest

    def run(self) -> None:
        print(_GREETING)
        try:
            while True:
                self._predictor.learn(self._session.prompt())
        except EOFError:
            return

    def _suggest(self, buffer: Buffer) -> None:
        self._just_accepted = False
        started = time.perf_counter()
        ghost, confidence = self._predictor.suggest(buffer.text)
        milliseconds = 1000 * (time.perf_counter() - started)
        buffer.suggestion = Suggestion(ghost) if ghost else None
        judged = f"confidence {confidence:.2f}" if ghost else "no ghost"
        self._status = f"{judged} | threshold {self._predictor.threshold:g} | {milliseconds:.2f} ms"

    def _accept(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.suggestion and buffer.document.is_cursor_at_the_end:
            buffer.insert_text(buffer.suggestion.text)
            self._just_accepted = True

    def _type_space(self, event: KeyPressEvent) -> None:
        """A space typed from habit does not double the one that ended a ghost."""
        buffer = event.current_buffer
        is_doubled = self._just_accepted and buffer.document.char_before_cursor == " "
        self._just_accepted = False
        if not is_doubled:
            buffer.insert_text(" ")
