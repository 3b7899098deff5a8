"""Settings as they reach the server, and the completion menu, which one of them turns on."""

from collections.abc import Callable, Sequence
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from foresay_server.lsp import completions
from foresay_server.lsp.session import Session
from foresay_server.lsp.settings import SECTION

_MENU_TRIGGERS = [" "]


class Configuration:
    def __init__(
        self, server: LanguageServer, session: Session, warn: Callable[[str], None]
    ) -> None:
        self._server = server
        self._session = session
        self._warn = warn
        self._abilities = (
            server.client_capabilities.text_document or types.TextDocumentClientCapabilities()
        )

    def begin(self, initialization_options: object) -> None:
        self._session.configure(initialization_options)
        if self._wants_menu():
            self._add_menu()

        @self._server.feature(types.INITIALIZED)
        def initialized(params: types.InitializedParams) -> None:
            self._pull()

        @self._server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
        def did_change(params: types.DidChangeConfigurationParams) -> None:
            if params.settings:
                self._apply(params.settings)
            else:
                self._pull()

    def _pull(self) -> None:
        def on_answer(sections: Sequence[Any]) -> None:
            for section in sections:
                self._apply(section)

        workspace = self._server.client_capabilities.workspace
        if workspace and workspace.configuration:
            wanted = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            self._server.workspace_configuration(wanted, on_answer)

    def _apply(self, sent: object) -> None:
        self._session.configure(sent)
        has_menu = types.TEXT_DOCUMENT_COMPLETION in self._server.protocol.fm.features
        if has_menu or not self._wants_menu():
            return
        self._add_menu()
        if self._abilities.completion and self._abilities.completion.dynamic_registration:
            method = types.TEXT_DOCUMENT_COMPLETION
            options = {"documentSelector": None, "triggerCharacters": _MENU_TRIGGERS}
            registration = types.Registration(method, method, options)
            self._server.client_register_capability(types.RegistrationParams([registration]))
        else:
            self._warn("this editor needs completion turned on when the server starts; restart it")

    def _wants_menu(self) -> bool:
        """Unless asked for, there is no menu where it could hide a ghost."""
        if (wanted := self._session.settings.completion) is not None:
            return wanted
        return self._abilities.inline_completion is None

    def _add_menu(self) -> None:
        options = types.CompletionOptions(trigger_characters=_MENU_TRIGGERS)

        @self._server.feature(types.TEXT_DOCUMENT_COMPLETION, options)
        def completion(params: types.CompletionParams) -> types.CompletionList:
            items = completions.menu_items(self._session, params) if self._wants_menu() else []
            # Incomplete, so that the editor asks again at the next key.
            return types.CompletionList(is_incomplete=True, items=items)
