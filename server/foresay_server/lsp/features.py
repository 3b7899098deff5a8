"""Joins each of the protocol's methods to the session."""

import os
from collections.abc import Generator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from foresay_server.lsp import commands, completions
from foresay_server.lsp.arguments import Arguments
from foresay_server.lsp.changes import DidChangeParams
from foresay_server.lsp.session import Session


def add_documents(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        if not isinstance(params.text_document.language_id, str):  # lsprotocol lets anything by
            raise JsonRpcInvalidParams("languageId must be a string")
        session.open(params.text_document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: DidChangeParams) -> None:
        session.change(params.text_document.uri, params.content_changes)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        session.save(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)

    @server.feature(types.SHUTDOWN)
    def shut_down(params: None) -> None:
        session.shut_down()

    @server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
    def inline(params: types.InlineCompletionParams) -> list[types.InlineCompletionItem]:
        return completions.inline_items(session, params)


def add_folders(server: LanguageServer, session: Session) -> None:
    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        session.use_folders(_paths([folder.uri for folder in server.workspace.folders.values()]))

    uris = [folder.uri for folder in server.workspace.folders.values()]
    session.use_folders(_paths(uris or [server.workspace.root_uri or ""]))


def add_commands(server: LanguageServer, session: Session) -> None:
    def add(name: str, command: commands.Command) -> None:
        def execute(*arguments: Any) -> Generator[Any, object, object]:
            result = command(session, Arguments(arguments[0] if arguments else None))
            if callable(result):
                result = yield server.thread()(result), (), {}  # pygls runs it, and resumes here
            return result

        server.command(name)(execute)

    for name, command in commands.COMMANDS.items():
        add(name, command)


def _paths(uris: list[str]) -> list[str]:
    # Path.is_dir would raise for a folder that may not be read.
    return [path for path in map(to_fs_path, uris) if path and os.path.isdir(path)]  # noqa: PTH112
