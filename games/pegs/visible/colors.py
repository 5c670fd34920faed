"""The colors of pegs, and how they look as text. Each keeps its name beside its emoji."""

from __future__ import annotations

from typing import Any

EMOJI = {
    "red": "🔴",
    "orange": "🟠",
    "yellow": "🟡",
    "green": "🟢",
    "blue": "🔵",
    "purple": "🟣",
    "brown": "🟤",
    "white": "⚪",
    "black": "⚫",
}
# Without U+FE0F, these two take the color of the text, and black looks white in a dark theme.
_BLACK_PIN, _WHITE_PIN = "⚫\ufe0f", "⚪\ufe0f"
_MOST_DRAWN = 12
LETTERS = {"R": "red", "Y": "yellow", "B": "blue", "G": "green", "P": "purple", "W": "white"}


def color_of(peg: Any) -> str | None:
    """Return the color of a peg that is given by its name or its letter."""
    if not (isinstance(peg, str) and peg.replace(" ", "").isalpha()):
        return None
    return LETTERS.get(peg) or peg.lower()


def label(peg: Any) -> str:
    """Return a peg's name and emoji. The name is first, so typing finds it in a dropdown."""
    color = color_of(peg)
    return f"{color.upper()} {EMOJI.get(color, '')}".strip() if color else str(peg)


def picture(arguments: tuple[Any, ...]) -> list[str]:
    """Draw a guess above a code. Return no lines if the arguments are anything else."""
    if len(arguments) != 2 or not all(_is_a_code(argument) for argument in arguments):
        return []
    lines = []
    for name, code in zip(("guess", "code"), arguments, strict=True):
        pegs = [f"{_emoji(peg)} {peg}" for peg in code]
        lines.append("\t".join([f"    {name}", *pegs]))
    return lines


def result_picture(arguments: tuple[Any, ...], result: Any) -> str:
    """Draw the score of a guess as pins, or a list of colors as pegs. Return '' for all else."""
    if picture(arguments) and (pins := pins_of(result)):
        black, white = pins[0], pins[1] or 0
        if min(black, white) >= 0 and black + white <= _MOST_DRAWN:
            return _BLACK_PIN * black + _WHITE_PIN * white
    if type(result) is list and _is_a_code(result) and len(result) <= _MOST_DRAWN:
        return "".join(map(_emoji, result))
    return ""


def pins_of(result: Any) -> tuple[int, int | None] | None:
    """Read a count of black pins, a tuple `(black, white)`, or a clue of 2s and 1s."""
    if type(result) is int:
        return result, None
    if type(result) is tuple and [type(item) for item in result] == [int, int]:
        return result
    if type(result) is list and all(type(item) is int and item in (1, 2) for item in result):
        return result.count(2), result.count(1)
    return None


def _emoji(peg: Any) -> str:
    emoji = EMOJI.get(str(color_of(peg)), "🔘")
    return _WHITE_PIN if emoji == EMOJI["white"] else emoji


def _is_a_code(value: Any) -> bool:
    return isinstance(value, (list, str)) and bool(value) and all(color_of(peg) for peg in value)
