"""The identifiers in a project's files, in the order that they deserve room."""

import re
from collections import Counter

from foresay.safety.secrets import blank_secrets

_LONGEST_LINE = 400  # longer ones are data, or minified
_MOST_NAMES = 150_000  # different identifiers counted
_COMMON_NAMES = 1_000  # kept whether or not the project defines them

_NAME = re.compile(r"\b[A-Za-z_][A-Za-z0-9_]{4,59}\b")
_DEFINITION = re.compile(
    r"\b(?:def|class|function\*?|fn|fun|func(?: \([^()]*\))?|struct|enum|trait|interface|type"
    r"|module|define|export (?:const|let)) +(?:\w+[.:])?(\w+)"
    r"|^(?:const |let |var |local )?(\w+)(?:: [^=]+)? ="
    r"|^\s*(?:(?!return|new|await|else)[\w<>\[\]:,]+[ *&]+){1,5}"
    r"(\w+)\((?:[^;]*\{|[^;]*,|[^;()]*\))$"
)


class Names:
    """Counts identifiers, and notes the ones that the project defines outside its tests."""

    def __init__(self) -> None:
        self.characters_read = 0
        self._counts: Counter[str] = Counter()
        self._defined: set[str] = set()

    def read(self, text: str, is_test: bool) -> None:
        if "\0" in text:
            return
        self.characters_read += len(text)
        lines = (line for line in text.split("\n") if len(line) <= _LONGEST_LINE)
        names = []
        for line in blank_secrets(lines):
            if found := _NAME.findall(line):
                names += found
                if not is_test and (definition := _DEFINITION.search(line)):
                    self._defined.add(definition[definition.lastindex or 0])
        full = len(self._counts) >= _MOST_NAMES
        self._counts.update(filter(self._counts.__contains__, names) if full else names)

    def commonest(self) -> list[str]:
        # A stray word with digits in it may be a password under an innocent name.
        names = (
            name
            for name, count in self._counts.items()
            if count > 1 or name in self._defined or not any(map(str.isdigit, name))
        )
        return sorted(names, key=lambda name: (-self._counts[name], name[0] == "_", len(name)))

    def most_wanted(self) -> list[str]:
        """The commonest names, then the defined ones, then compounds, and last plain words."""

        def rank(name: str) -> int:
            return 0 if name in self._defined else 1 if "_" in name or not name[1:].islower() else 2

        names = self.commonest()
        return names[:_COMMON_NAMES] + sorted(names[_COMMON_NAMES:], key=rank)
