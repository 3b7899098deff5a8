"""JSON-RPC on pygls, with an answer to every bad message and none of the user's text in errors."""

import json
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls import exceptions
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

from foresay import ForesayError
from foresay_server.lsp.changes import DidChangeNotification, read_changes_strictly
from foresay_server.lsp.faults import describe

Message = dict[str, Any]


class Protocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # pygls would keep a copy of each document, at a cost for each key that grows with its size.
        for method in (
            types.TEXT_DOCUMENT_DID_OPEN,
            types.TEXT_DOCUMENT_DID_CHANGE,
            types.TEXT_DOCUMENT_DID_CLOSE,
        ):
            del self.fm.builtin_features[method]
        read_changes_strictly(self._converter)
        self._told: set[str] = set()
        self.on_initialized: Callable[[], None] = lambda: None  # called once the reply is out

    @property
    def is_initialized(self) -> bool:
        return hasattr(self, "server_capabilities")

    def get_message_type(self, method: str) -> type[Any] | None:
        if method == types.TEXT_DOCUMENT_DID_CHANGE:
            return DidChangeNotification
        return super().get_message_type(method)

    def warn(self, problem: str) -> None:
        """Show a problem to the user, once."""
        if problem not in self._told:
            self._told.add(problem)
            self.notify(
                types.WINDOW_SHOW_MESSAGE,
                types.ShowMessageParams(types.MessageType.Warning, f"foresay: {problem}"),
            )

    def prepare(self, *methods: str) -> None:
        """Have cattrs write its converters for these methods now, not at the first key."""
        for method in methods:
            self._converter.get_structure_hook(self.get_message_type(method))
            if result := self.get_result_type(method):
                self._converter.get_unstructure_hook(result)

    def receive(self, batch: list[bytes | ForesayError]) -> None:
        """Handle messages that arrived together. A request whose cancellation is here too is not
        started; pygls cancels those that are under way."""
        messages = [message for body in batch if (message := self._parse(body))]
        cancelled = [
            params.get("id")
            for message in messages
            if message.get("method") == types.CANCEL_REQUEST
            and isinstance(params := message.get("params"), dict)
        ]
        for message in messages:
            try:
                if "id" in message and "method" in message and message["id"] in cancelled:
                    raise exceptions.JsonRpcRequestCancelled
                self._dispatch(message)
            except Exception as error:
                if "id" in message and "method" in message:
                    self._refuse(message["id"], error)
                else:
                    self._log(error)

    def _parse(self, body: bytes | ForesayError) -> Message | None:
        if isinstance(body, ForesayError):
            self._refuse(None, exceptions.JsonRpcParseError(str(body)))
            return None
        try:
            message = json.loads(body.decode(errors="replace"))
        except (ValueError, RecursionError):
            self._refuse(None, exceptions.JsonRpcParseError("a message is not JSON"))
            return None
        fields: Message = message if isinstance(message, dict) else {}
        request_id = fields.get("id") if type(fields.get("id")) in (int, str) else None
        is_current = fields.get("jsonrpc") == self.VERSION
        if "method" not in fields and ("result" in fields or "error" in fields):
            # A bad response is not answered, or two peers could trade errors for ever.
            return fields if is_current and request_id is not None else None
        has_good_id = request_id is not None or "id" not in fields
        if is_current and has_good_id and isinstance(fields.get("method"), str):
            return fields
        self._refuse(request_id, exceptions.JsonRpcInvalidRequest("a message is not JSON-RPC 2.0"))
        return None

    def _dispatch(self, message: Message) -> None:
        if (method := message.get("method")) is None:
            self.handle_message(self._structure(message))
            return
        if method != types.EXIT:
            self._check_order(method)
        is_request = "id" in message
        is_builtin = method in self.fm.builtin_features or method == types.CANCEL_REQUEST
        if not is_builtin and method not in self.fm.features:
            if is_request:
                raise exceptions.JsonRpcMethodNotFound.of(method)
            return
        if is_request != (self.get_result_type(method) is not None):
            raise exceptions.JsonRpcInvalidRequest(f"{method}: only a request has an id")
        if is_builtin:
            self.handle_message(self._structure(message))
            if method == types.INITIALIZE and self.is_initialized:
                self.on_initialized()
            return
        # Our own handlers answer at once, and need none of the futures that pygls would make.
        result = self.fm.features[method](self._structure(message).params)
        if is_request:
            self._send_data({"jsonrpc": self.VERSION, "id": message["id"], "result": result})

    def _check_order(self, method: str) -> None:
        if self._shutdown:
            raise exceptions.JsonRpcInvalidRequest("the server has shut down")
        if method == types.INITIALIZE and self.is_initialized:
            raise exceptions.JsonRpcInvalidRequest("the server is already initialized")
        if method != types.INITIALIZE and not self.is_initialized:
            raise exceptions.JsonRpcServerNotInitialized

    def _structure(self, message: Message) -> Any:
        try:
            return self.structure_message(message)
        except JsonRpcException:
            what = message.get("method", "a response")
            raise exceptions.JsonRpcInvalidParams(f"{what}: invalid parameters") from None

    def _refuse(self, request_id: int | str | None, error: BaseException) -> None:
        if isinstance(error, ForesayError):
            error = JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed)
        elif not isinstance(error, JsonRpcException):
            error = exceptions.JsonRpcInternalError(describe(error))
        # Built by hand, because lsprotocol would leave out a null id.
        reply = {"jsonrpc": self.VERSION, "id": request_id, "error": error.to_response_error()}
        self._send_data(reply)

    def _log(self, error: BaseException) -> None:
        if not self.is_initialized:  # until then the protocol has a server keep silent
            return
        self.notify(
            types.WINDOW_LOG_MESSAGE,
            types.LogMessageParams(types.MessageType.Error, describe(error)),
        )

    def _handle_cancel_notification(self, msg_id: object) -> None:
        if not isinstance(msg_id, int | str):
            raise exceptions.JsonRpcInvalidParams("an id must be a number or a string")
        super()._handle_cancel_notification(msg_id)

    def _execute_handler(
        self,
        msg_id: int | str,
        handler: Callable[..., Any],
        callback: Callable[[Future[Any]], None],
        args: tuple[Any, ...] | None = None,
        kwargs: dict[str, Any] | None = None,
    ) -> None:
        super()._execute_handler(msg_id, handler, callback, args, kwargs)
        # pygls would keep the result of each command, stored prompts included, for ever.
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        if future.cancelled() or not (error := future.exception()):
            super()._send_handler_result(future, msg_id=msg_id)
        else:
            self._refuse(msg_id, error)

    def _check_handler_result(self, future: Future[Any]) -> None:
        if not future.cancelled() and (error := future.exception()):
            self._log(error)
