"""The `workspace/executeCommand` commands.

Each takes one object, and starts in order with the edits. It returns its result or, so that no key
waits for the disk, a function that gives the result on another thread.
"""

import contextlib
import re
from collections.abc import Callable, Iterator
from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from foresay.store import Entry, StoreError
from foresay_server.lsp.arguments import Arguments
from foresay_server.lsp.completions import ACCEPTED
from foresay_server.lsp.session import Session

# A ghost alone may be half a word, or so common that forgetting it would erase half the history.
_LEAD_IN = re.compile(r"(?<!\S)(?:\S+ +)?\S*\Z")


def accepted(session: Session, arguments: Arguments) -> None:
    # Accepting takes a key too.
    session.memory.count_accepted(keys_saved=max(0, len(arguments.required("text", str)) - 1))


def sent(session: Session, arguments: Arguments) -> None:
    session.sent(arguments.required("uri", str), arguments.optional("text", str))


def explain(session: Session, arguments: Arguments) -> object:
    from foresay.views.explaining import retrace  # not needed to start

    uri = Arguments(arguments.required("textDocument", dict)).required("uri", str)
    at = Arguments(arguments.required("position", dict))
    position = types.Position(at.required("line", int), at.required("character", int))
    if not (found := session.locate(uri, position)):
        report = (
            "Nothing is suggested in a commit message's comments, in a file of secrets, "
            "or in a document that the server has not been sent."
        )
        return {"ghost": "", "guess": "", "phrase": "", "confidence": 0.0, "report": report}
    _, (_, before, after) = found
    with session.predictor() as predictor:
        explanation, add_places = retrace(predictor, before, after)
    lead_in = _LEAD_IN.search(before[-200:].rpartition("\n")[2])
    guess = explanation.guess

    def with_places() -> dict[str, object]:
        add_places(_stored(session))
        return {
            "ghost": explanation.ghost,
            "guess": guess,
            "phrase": ((lead_in[0] if lead_in else "") + guess).strip() if guess else "",
            "confidence": explanation.confidence,
            "report": str(explanation),
        }

    return with_places


def _stored(session: Session) -> Iterator[Entry]:
    """Read only if the history has a part in the guess. A fault has been reported already."""
    with contextlib.suppress(StoreError):
        yield from session.memory.store.entries()


def forget(session: Session, arguments: Arguments) -> dict[str, object]:
    text, everything = arguments.text("text"), arguments.optional("all", bool)
    if (text is not None) == bool(everything):
        raise JsonRpcInvalidParams("give either text, or all: true")
    return {"erased": session.memory.forget(text)}


def import_prompts(session: Session, arguments: Arguments) -> dict[str, object]:
    from foresay.importing import import_tools  # slow to import, and not needed to start

    report = import_tools(
        session.memory.store,
        [arguments.required("from", str)],
        folders=session.folders,
        dry_run=bool(arguments.optional("dryRun", bool)),
    )
    session.memory.sync()
    return {"taken": report.taken, "skipped": report.skipped, "report": str(report)}


def history(session: Session, arguments: Arguments) -> dict[str, object]:
    session.memory.flush()
    store = session.memory.store
    entries = store.entries(arguments.text("search") or "", arguments.optional("limit", int))
    return {
        "path": str(store.path),
        "entries": [{"text": e.text, "time": e.time, "source": e.source} for e in entries],
    }


def status(session: Session, arguments: Arguments) -> dict[str, object]:
    prompts, accepted, keys_saved = session.memory.totals()
    return {
        "threshold": session.settings.threshold,
        "learn": session.settings.learn,
        "prompts": prompts,
        "accepted": accepted,
        "keysSaved": keys_saved,
        "store": str(session.memory.store.path),
        "problem": session.memory.problem or None,
    }


Command = Callable[[Session, Arguments], object]


def _beside_keys(command: Command) -> Command:
    return lambda session, arguments: partial(command, session, arguments)


COMMANDS: dict[str, Command] = {
    ACCEPTED: accepted,
    "foresay.sent": sent,
    "foresay.explain": explain,
    "foresay.forget": _beside_keys(forget),
    "foresay.import": _beside_keys(import_prompts),
    "foresay.history": _beside_keys(history),
    "foresay.status": _beside_keys(status),
}
