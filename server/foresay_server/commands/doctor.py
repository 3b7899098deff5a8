"""`foresay doctor`: checks the model, the store and the server, and names each remedy."""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from foresay import ForesayError, Predictor
from foresay.store import Store
from foresay_server.lsp.client import Client

_SAMPLE = "can you explain the differ"
_PATIENCE = 30  # seconds


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="FILE", help="check this model, not the shipped one")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace) -> int:
    findings = [
        _finding("model", partial(_check_model, args.model)),
        _finding("store", _check_store),
        _finding("server", partial(_check_server, args.model)),
    ]
    if args.json:
        print(json.dumps(findings))
    else:
        for finding in findings:
            print("ok  " if finding["ok"] else "FAIL", f"{finding['check']:6}", finding["detail"])
    return 0 if all(finding["ok"] for finding in findings) else 1


def _finding(name: str, check: Callable[[], str]) -> dict[str, object]:
    try:
        return {"check": name, "ok": True, "detail": check()}
    except (ForesayError, OSError) as error:
        return {"check": name, "ok": False, "detail": str(error)}


def _check_model(model: str | None) -> str:
    if not Predictor.load(model).next_words("") and not model:
        raise ForesayError("the shipped model knows no words. Reinstall foresay.")
    return f"{model or 'the shipped model'} loads"


def _check_store() -> str:
    store = Store()
    if not store.path.exists():
        _check_creatable(store.path)
        return f"nothing is stored yet; it will be in {store.path}"
    store.count_accepted(0, 0)  # changes nothing, but checks every page and the right to write
    return f"{store.totals().prompts:,} prompts in {store.path}"


def _check_creatable(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ForesayError(
            f"cannot create {path}: {error.strerror}. Mend that, or set FORESAY_HOME."
        ) from None


def _check_server(model: str | None) -> str:
    document = {"uri": "untitled:doctor", "languageId": "markdown", "version": 1, "text": _SAMPLE}
    question = {
        "textDocument": {"uri": document["uri"]},
        "position": {"line": 0, "character": len(_SAMPLE)},
        "context": {"triggerKind": 1},
    }
    started = time.perf_counter()
    try:
        with Client(lifetime=_PATIENCE) as server:
            settings = {"learn": False, "model": model}
            server.request("initialize", {"capabilities": {}, "initializationOptions": settings})
            server.notify("initialized", {})
            server.notify("textDocument/didOpen", {"textDocument": document})
            items = server.request("textDocument/inlineCompletion", question)
            seconds = time.perf_counter() - started
    except (ForesayError, OSError) as error:
        raise ForesayError(
            f"{str(error).rstrip('.')}. Mend any failure above, or else reinstall foresay."
        ) from None
    answer = repr(items[0]["insertText"]) if items else "no ghost"
    return f"started and gave {answer} for {_SAMPLE!r} in {seconds:.1f} s"
