"""What an import took and skipped."""

from collections import Counter
from dataclasses import dataclass, field

from foresay.errors import ForesayError
from foresay.store.screening import Outcome

_KEPT = (Outcome.TAKEN, Outcome.TRIMMED)
_MOST_FAULTS_SHOWN = 5


@dataclass
class Report:
    sources: list[str]
    dry_run: bool
    tally: Counter[tuple[str, Outcome]] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)  # the first few broken records

    @property
    def taken(self) -> int:
        return sum(number for (_, outcome), number in self.tally.items() if outcome in _KEPT)

    @property
    def skipped(self) -> int:
        return self.tally.total() - self.taken

    def note_broken(self, source: str, error: ForesayError) -> None:
        self.tally[source, Outcome.BROKEN] += 1
        if len(self.faults) < _MOST_FAULTS_SHOWN:
            self.faults.append(str(error))

    def outcomes(self, source: str) -> dict[Outcome, int]:
        return {each: self.tally[source, each] for each in Outcome if self.tally[source, each]}

    def __str__(self) -> str:
        lines = [f"{source}: {self._summary(source)}" for source in self.sources]
        lines += [f"passed over {fault}" for fault in self.faults]
        if self.dry_run:
            lines.append("This was a dry run: nothing was stored.")
        return "\n".join(lines)

    def _summary(self, source: str) -> str:
        outcomes = self.outcomes(source)
        if not outcomes:
            return "nothing found"
        trimmed = outcomes.pop(Outcome.TRIMMED, 0)
        taken = outcomes.pop(Outcome.TAKEN, 0) + trimmed
        summary = f"{'would take' if self.dry_run else 'took'} {taken:,}"
        if trimmed:
            summary += f" ({trimmed:,} {Outcome.TRIMMED.value})"
        if outcomes:
            reasons = ", ".join(f"{number:,} {each.value}" for each, number in outcomes.items())
            summary += f", skipped {sum(outcomes.values()):,} ({reasons})"
        return summary
