"""Draws pegs as text. Emoji show in every notebook and page, and each keeps its name."""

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
}
LETTERS = {"R": "red", "Y": "yellow", "B": "blue", "G": "green", "P": "purple", "W": "white"}


def color_of(peg: Any) -> str | None:
    """Return the color of a peg that is given by its name or its letter."""
    if not isinstance(peg, str):
        return None
    return LETTERS.get(peg) or (peg.lower() if peg.lower() in EMOJI else None)


def picture(arguments: tuple[Any, ...]) -> list[str]:
    """Draw a guess above a code. Return no lines if the arguments are anything else."""
    if len(arguments) != 2 or not all(
        isinstance(code, (list, str)) and code and all(map(color_of, code)) for code in arguments
    ):
        return []
    return [
        f"    {label} " + " ".join(f"{EMOJI[str(color_of(peg))]} {peg:6}" for peg in code).rstrip()
        for label, code in zip(("guess", "code "), arguments, strict=True)
    ]
