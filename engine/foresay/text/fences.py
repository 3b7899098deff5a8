"""Markdown's fenced code blocks, which are neither completed nor counted as prose."""

import re

_FENCE = re.compile(
    # A fence may stand inside a list item or a quotation.
    r"^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?=[^`\n]*$)|~{3,})(.*)"
    # In a chat it often ends a line of words or of code instead.
    r"|^(?:[^`\n]++|`{1,2}+(?!`))++(`{3,})([\w+#-]*)[ \t\r]*$",
    re.M,
)
_UNDERLINE = "~~~~~"  # of a heading, in reStructuredText


def open_fence(text: str, fence: str = "") -> str:
    """The marker of the block left open after `text`, or "". `fence` was open before it."""
    if "```" not in text and "~~~" not in text:
        return fence
    for early, after_early, late, after_late in _FENCE.findall(text):
        marker, info = early or late, (after_early or after_late).strip()
        if not fence:
            fence = marker if info or not marker.startswith(_UNDERLINE) else ""
        elif marker.startswith(fence) and not info:
            fence = ""
    return fence


def without_code_blocks(text: str) -> str:
    """`text` with the lines of its code blocks blanked, so that line numbers hold."""
    if "```" not in text and "~~~" not in text:
        return text
    lines, fence = [], ""
    for line in text.split("\n"):
        was_open, fence = fence, open_fence(line, fence)
        if fence and not was_open:
            line = line[: line.index(fence)].rstrip(" \t>")
        lines.append("" if was_open else line)
    return "\n".join(lines)
