"""Turns the bytes of a file into text, whichever editor saved it."""

from __future__ import annotations

from math import inf

from charset_normalizer import from_bytes

# Left free, the library reads a few accents as any of a hundred encodings.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "latin_1"]


def decode(data: bytes) -> str:
    """Decode text from any editor, with plain line ends."""
    return text_and_encoding(data)[0]


def text_and_encoding(data: bytes) -> tuple[str, str]:
    """Return the text and the name of its encoding. It never fails, as Latin-1 fits any bytes."""
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # By its own ranking, the library would read a row of emoji as Cyrillic.
    best = max(fits, key=lambda fit: fit.encoding == "utf_8" and not data.isascii())
    return plain_lines(str(best)), best.encoding


def plain_lines(text: str) -> str:
    """Turn Windows' and old Macs' line ends into Python's."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
