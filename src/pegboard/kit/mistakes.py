"""Names a known mistake from what a function did. The tables come from release, as plain data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from .failures import Failure


def named(failure: Failure, symptoms: Mapping[str, str]) -> Failure:
    """Add the sentence of the first pattern that the failure's symptom matches."""
    found = (say for pattern, say in symptoms.items() if re.search(pattern, failure.symptom))
    return failure.naming(next(found, ""))


def signature(failures: Iterable[Failure | None]) -> str:
    """Sum up how all the examples of a check went. One result alone fits too many mistakes."""
    return " | ".join(failure.symptom if failure else "passed" for failure in failures)
