"""Which letters a finger may have been aiming at, on a QWERTY keyboard."""

# Each row stands half a key to the right of the one above.
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_TOUCHING = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
_LETTER_AT = {(y, x): letter for y, row in enumerate(_ROWS) for x, letter in enumerate(row)}

NEIGHBOURS = {
    letter: "".join(_LETTER_AT.get((y + down, x + right), "") for down, right in _TOUCHING)
    for (y, x), letter in _LETTER_AT.items()
}
