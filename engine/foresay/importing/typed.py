"""Other tools keep pastes and commands along with prompts. This leaves what looks typed."""

import re

_PLACEHOLDER = re.compile(
    r"\[(?:Pasted [Tt]ext|Pasted Content|Image|\.\.\.Truncated text)\b[^]\n]{0,60}\] ?"
)
_COMMAND = re.compile(r"\s*(?:/[\w:-]+\s*$|!)")  # a bare slash command, or one for the shell
_OUTPUT = re.compile(
    r"^[ \t]{0,40}(?:"
    r"\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d|\[?\d\d:\d\d:\d\d"  # logs
    r"|\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|FAILED|PASSED|FAIL)[]: ]|npm (?:ERR!|WARN)"
    r"|Traceback \(most|File \".{1,300}\", line \d+.*(?:\n {4}.*){0,3}"  # stack traces
    r"|at .{1,300}:\d+\)?$|[\w.]{0,80}(?:Error|Exception): "
    r"|diff --git |@@ -\d|[─-╿⏺⎿]"  # diffs, and a terminal's boxes
    r").*",
    re.M,
)


def typed_part(text: str) -> str:
    return "" if _COMMAND.match(text) else _OUTPUT.sub("", _PLACEHOLDER.sub("", text))
