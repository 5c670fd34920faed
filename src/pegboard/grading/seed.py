"""Reads the seed of the hidden tests' random inputs."""

from __future__ import annotations

import os

from ..support.errors import PegboardError


def seed() -> int:
    """Return PEGBOARD_SEED, or 0 if that is not set."""
    text = os.environ.get("PEGBOARD_SEED") or "0"
    try:
        return int(text)
    except ValueError:
        raise PegboardError(
            f"PEGBOARD_SEED is {text!r}, which is no whole number. Correct it, or unset it."
        ) from None
