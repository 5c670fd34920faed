"""Keeps a few of the calls that the tests make, for a marker to ask the student about."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import cache

from ..gradebook.record import SampleCall
from ..kit.explanations import call_text
from ..kit.workspace import Outcome, ProblemKind, Request
from ..syntax.statements import Statement, reached_from

_PER_TEST = 2
_TRIES = 4  # in one batch of calls
_STRIDE = 7919  # a prime, so that the tries are spread over the batch

# Past these, a call is too much to trace on paper.
_LONGEST_CALL = 220
_LONGEST_RESULT = 700
_MOST_ANSWERS = 10


class SampleCalls:
    """Picks calls of one student's code."""

    def __init__(self, code: Sequence[Statement]) -> None:
        self._code = code
        all_code = "".join(statement.text for statement in code)
        self._start = zlib.crc32(all_code.encode(errors="replace"))  # differs between students
        self._is_repeatable = cache(self._uses_no_chance)

    def pick(self, kept: list[SampleCall], request: Request, outcomes: Sequence[Outcome]) -> None:
        """Add short calls from this batch to `kept`, until that has enough."""
        if len(kept) >= _PER_TEST or request.stand_ins or request.methods:
            return
        if request.files or request.is_variable or request.to_change:
            return  # its result does not follow from the call alone, or is not what it returns
        if not self._is_repeatable(request.name):
            return
        for step in range(min(_TRIES, len(outcomes))):
            index = (self._start + step * _STRIDE) % len(outcomes)
            call, outcome = call_text(request.name, request.arguments[index]), outcomes[index]
            if len(kept) < _PER_TEST and len(call) <= _LONGEST_CALL and _is_traceable(outcome):
                sample = SampleCall(request.name, call, list(outcome.typed), _gives(outcome))
                if sample not in kept:
                    kept.append(sample)

    def _uses_no_chance(self, function: str) -> bool:
        """Tell whether a function uses nothing that was imported from `random`."""
        used = reached_from([function], self._code) | {"*"}
        for statement in self._code:
            imports_random = "import" in statement.text and "random" in statement.text
            if imports_random and statement.binds & used:
                return False
        return "random" not in used


def _is_traceable(outcome: Outcome) -> bool:
    """Tell whether a call is short, and either returned or crashed in the student's function."""
    problem = outcome.problem
    if problem and not (problem.kind == ProblemKind.CRASHED and problem.function):
        return False
    return len(_gives(outcome)) <= _LONGEST_RESULT and len(outcome.typed) <= _MOST_ANSWERS


def _gives(outcome: Outcome) -> str:
    """Describe what a call showed, and how it ended."""
    if outcome.problem:
        ending = f"It crashes with {outcome.problem.detail}"
    else:
        ending = f"It returns {outcome.value!r}."
    return f"{outcome.transcript.strip()}\n{ending}".strip()
