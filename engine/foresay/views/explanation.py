"""Why there is a ghost, or why there is none: as data, and as a report for people."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any


class Verdict(StrEnum):
    SHOWN = "shown"
    UNSURE = "unsure"
    SHORT = "short"
    NOTHING = "nothing"
    WRITTEN = "written"
    FORGOTTEN = "forgotten"
    SECRET = "secret"
    IN_WORD = "in-word"
    CODE = "code"
    ADDRESS = "address"
    NO_WORDS = "no-words"


_REASONS = {
    Verdict.SHOWN: "Shown: the confidence reaches the threshold.",
    Verdict.UNSURE: "Quiet: the best guess is not sure enough.",
    Verdict.SHORT: "Quiet: the best guess is too short to be worth showing.",
    Verdict.NOTHING: "Quiet: the line is likeliest to end here, or no known word fits.",
    Verdict.WRITTEN: "Quiet: the best guess already stands after the cursor.",
    Verdict.FORGOTTEN: "Quiet: the best guess is a phrase that you had forgotten.",
    Verdict.SECRET: "Quiet: this line may hold a secret.",
    Verdict.IN_WORD: "Quiet: the cursor touches the word after it.",
    Verdict.CODE: "Quiet: the cursor is in a code block.",
    Verdict.ADDRESS: "Quiet: the cursor is in a web or mail address.",
    Verdict.NO_WORDS: "Quiet: the line has no words yet, or ends in a tab.",
}


@dataclass
class Support:
    """What one source gave to a step, at the longest context after which it has seen that step."""

    source: str  # "model", "history", "this text" or "workspace"
    share: float = 0.0  # of the step's probability
    context: str = ""
    seen: int = 0  # times the step followed the context
    total: int = 0  # times anything did
    places: list[str] = field(default_factory=list)  # a few of those times, as "file:line"

    def lines(self) -> list[str]:
        if not self.seen:
            return [f"  {self.source:<9}  nothing"]
        where = f'times after "{self.context}"' if self.context else "tokens, in any context"
        counts = f"  {self.source:<9}  {self.share:4.0%}  {self.seen:,} of {self.total:,} {where}"
        return [counts, *(f"{'':19}{place}" for place in self.places)]


@dataclass
class Piece:
    """One step of the guess."""

    text: str
    probability: float  # in the mixture
    chance: float  # as the gate judges it, if the pieces before it are right
    sources: list[Support]

    def lines(self) -> list[str]:
        heading = f'"{self.text}": probability {self.probability:.3f}, chance {self.chance:.3f}'
        # A space is in every other step, and its counts say little.
        sources = self.sources if self.text.strip() else []
        return [heading, *(line for source in sources for line in source.lines())]


@dataclass
class Explanation:
    verdict: Verdict
    threshold: float
    guess: str = ""  # the ghost, or when quiet the one that came nearest
    confidence: float = 0.0
    pieces: list[Piece] = field(default_factory=list)

    @property
    def ghost(self) -> str:
        return self.guess if self.verdict is Verdict.SHOWN else ""

    @property
    def reason(self) -> str:
        return _REASONS[self.verdict]

    def as_json(self) -> dict[str, Any]:
        return {"ghost": self.ghost, "reason": self.reason, **asdict(self)}

    def __str__(self) -> str:
        lines = [self.reason]
        if self.guess:
            lines.append(
                f'{"Ghost" if self.ghost else "Best guess"} "{self.guess}": '
                f"confidence {self.confidence:.3f}, threshold {self.threshold:g}"
            )
        if self.pieces:
            lines += ["", *(line for piece in self.pieces for line in piece.lines())]
        return "\n".join(lines)
