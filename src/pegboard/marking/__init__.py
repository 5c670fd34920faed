"""What hidden tests are made of. None of it is released, or reaches a student's process."""

from typing import Any

import pegboard


def __getattr__(name: str) -> Any:
    return getattr(pegboard, f"marking.{name}")  # an old name
