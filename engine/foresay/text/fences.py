"""Markdown's fenced code blocks, which are neither completed nor counted as prose."""

import re

# A fence may stand inside a list item or a quotation.
_FENCE = re.compile(r"^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?=[^`\n]*$)|~{3,})(.*)", re.M)


def open_fence(text: str, fence: str = "") -> str:
    """The marker of the block left open after `text`, or "". `fence` was open before it."""
    if "```" not in text and "~~~" not in text:
        return fence
    for marker, rest in _FENCE.findall(text):
        if not fence:
            fence = marker
        elif marker.startswith(fence) and not rest.strip():
            fence = ""
    return fence


def without_code_blocks(text: str) -> str:
    """`text` with the lines of its code blocks blanked, so that line numbers hold."""
    if "```" not in text and "~~~" not in text:
        return text
    lines, fence = [], ""
    for line in text.split("\n"):
        was_open, fence = fence, open_fence(line, fence)
        lines.append("" if was_open or fence else line)
    return "\n".join(lines)
