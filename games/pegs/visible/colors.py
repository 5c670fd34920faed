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
    for name, code in zip(("guess", "code "), arguments, strict=True):
        pegs = [f"{EMOJI.get(str(color_of(peg)), '🔘')} {peg:6}" for peg in code]
        lines.append(f"    {name} " + " ".join(pegs).rstrip())
    return lines


def _is_a_code(value: Any) -> bool:
    return isinstance(value, (list, str)) and bool(value) and all(color_of(peg) for peg in value)
