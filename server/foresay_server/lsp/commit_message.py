"""The parts of a commit message that git throws away."""

import re

SCISSORS = " ------------------------ >8 ------------------------"
_COMMENT = re.compile(r"^#.*\n?", re.M)


def is_comment(line: str) -> bool:
    return line.startswith("#")


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text) if "#" in text else text
