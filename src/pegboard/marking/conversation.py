"""Cuts a failed conversation down to the fewest answers that still show its fault."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ..kit.failures import NOT_ATTEMPTED, Failure
from ..kit.slips import named
from ..kit.trials import Case, Trial
from .symptoms import SYMPTOMS

Step = TypeVar("Step")
_MOST_CUTS = 16  # of one size: a fault that needs a hundred rounds is not worth a hundred games


def scripted(
    script: Sequence[Step],
    case_for: Callable[[Sequence[Step]], Case],
    optional: Callable[[Step], bool] = lambda _step: True,
) -> Case:
    """Make the case of `script`, which is still a valid one without any `optional` step."""
    whole = case_for(script)

    def shrunk(trial: Trial, failure: Failure) -> Failure:
        steps, size, fault = script, len(script), _fault(trial.name, failure)
        while size and size * _MOST_CUTS >= len(steps):
            start = 0
            while start < len(steps):
                cut = range(start, start + size)
                fewer = [step for i, step in enumerate(steps) if not (i in cut and optional(step))]
                again = case_for(fewer)(trial) if len(fewer) < len(steps) else None
                if again and _fault(trial.name, again) == fault:
                    steps, failure = fewer, again
                else:
                    start += size
            size //= 2
        return failure

    def case(trial: Trial) -> Failure | None:
        failure = whole(trial)
        if failure and failure.status != NOT_ATTEMPTED:
            # Put off, since most failures are dropped once a stand-in has had its turn.
            return failure._replace(shrunk=partial(shrunk, trial, failure))
        return failure

    return case


def diagnosed(name: str, failure: Failure) -> Failure:
    """Return a failure of the function `name` as a student is shown it: smallest, and named."""
    return named(failure.shrunk() if failure.shrunk else failure, SYMPTOMS.get(name, {}))


def _fault(name: str, failure: Failure) -> tuple[str, str]:
    return failure.status, named(failure, SYMPTOMS.get(name, {})).mistake
