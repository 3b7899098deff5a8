"""The engine as one visitor to the page sees it. This file runs under Pyodide too.

page/session.js declares the requests and replies.
"""

import json
from time import perf_counter
from typing import Any

from foresay import ForesayError, Predictor
from foresay.views.orders import by_order

LONGEST_TEXT = 100_000
TOO_LONG = f"the playground takes at most {LONGEST_TEXT:,} characters"


class Session:
    def __init__(self, predictor: Predictor | None = None) -> None:
        self._predictor = predictor or Predictor.load()

    def answer(self, request: str | bytes) -> str:
        """A JSON reply to a JSON request. One that cannot be answered gets {"error": why}."""
        try:
            return json.dumps(self._dispatch(request))
        except ForesayError as error:
            return json.dumps({"error": str(error)})

    def _dispatch(self, request: str | bytes) -> dict[str, Any]:
        try:
            message = json.loads(request)
        except (ValueError, RecursionError) as error:
            raise ForesayError("the request is not JSON") from error
        match message:
            case {"method": "learn", "text": str(text)}:
                _check_length(text)
                return self._learn(text)
            case {
                "method": "suggest" | "inspect" as method,
                "before": str(before),
                "after": str(after),
                "threshold": int(threshold) | float(threshold),
            } if 0 <= threshold <= 1:
                _check_length(before + after)
                self._predictor.threshold = threshold
                return (self._suggest if method == "suggest" else self._inspect)(before, after)
        raise ForesayError(
            "a request is learn with text, or suggest or inspect with before, after and a "
            "threshold from 0 to 1"
        )

    def _suggest(self, before: str, after: str) -> dict[str, Any]:
        start = perf_counter()
        ghost = self._predictor.suggest(before, after)
        return {"text": ghost.text, "milliseconds": 1000 * (perf_counter() - start)}

    def _inspect(self, before: str, after: str) -> dict[str, Any]:
        return {
            "explanation": self._predictor.explain(before, after, places=False).as_json(),
            "orders": [order.as_json() for order in by_order(self._predictor, before)],
        }

    def _learn(self, text: str) -> dict[str, Any]:
        known = len(self._predictor.history.keys)
        self._predictor.learn(text)
        return {"learned": len(self._predictor.history.keys) > known}


def _check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise ForesayError(TOO_LONG)
