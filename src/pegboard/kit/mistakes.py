"""Names a known mistake from what a function did, with a game's `advice.py`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .failures import Failure


def named(failure: Failure, name: str, advice: Any) -> Failure:
    """Add the first sentence of `advice.MISTAKES[name]` whose test fits the symptom."""
    known = getattr(advice, "MISTAKES", {}).get(name, {})
    return failure.naming(next((say for say, fits in known.items() if fits(failure.symptom)), ""))


def pictured(failure: Failure, advice: Any) -> Failure:
    """Draw the arguments of a wrong result under its call, if `advice.picture` can."""
    if not (failure.symptom.is_wrong_value and hasattr(advice, "picture")):
        return failure
    call, _, rest = failure.text.partition("\n")
    return failure.saying("\n".join([call, *advice.picture(failure.symptom.arguments), rest]))


def signature(failures: Iterable[Failure | None]) -> str:
    """Sum up how all the examples of a check went. One result alone fits too many mistakes."""
    return " ".join(_result(failure) if failure else "." for failure in failures)


def _result(failure: Failure) -> str:
    symptom = failure.symptom
    return repr(symptom.returned) if symptom.is_wrong_value else symptom.showed or "?"
