"""A few codes to make tests from: some plain, some with repeats, some with the last color."""

from __future__ import annotations

from collections.abc import Sequence

# Each digit is a place in the list of colors, and a z the last color.
_PATTERNS = "0123 0124 1032 2345 z210 0000 0011 1100 0102 1222 3003 44zz"


def sample_codes(colors: Sequence[str], length: int = 4) -> list[list[str]]:
    """Return twelve codes in these colors. A pattern is repeated or cut to fit `length`."""

    def color(sign: str) -> str:
        return colors[-1] if sign == "z" else colors[int(sign) % len(colors)]

    codes = []
    for pattern in _PATTERNS.split():
        signs = (pattern * length)[:length]
        codes.append([color(sign) for sign in signs])
    return codes
