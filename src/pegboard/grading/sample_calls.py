"""Keeps a few calls of a student's own code, for a marker to ask about in person."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import cache

from ..kit.explanations import call_text
from ..kit.workspace import Outcome, ProblemKind, Request
from ..syntax.statements import Statement, reached_from

_PER_TEST = 2
_TRIES = 4  # in one batch
# Past these, a call is too much to trace on paper.
_LONGEST_CALL, _LONGEST_RESULT, _MOST_ANSWERS = 220, 700, 10


class SampleCalls:
    def __init__(self, code: Sequence[Statement]) -> None:
        self._code = code
        self._seed = zlib.crc32("".join(each.text for each in code).encode(errors="replace"))
        self._is_traceable = cache(self._uses_no_chance)
        self.kept: dict[str, dict[str, object]] = {}  # of the current test cell

    def consider(self, request: Request, outcomes: Sequence[Outcome]) -> None:
        """Take calls from a place in the batch that differs from student to student."""
        if len(self.kept) >= _PER_TEST or request.stand_ins or request.methods:
            return
        for step in range(min(_TRIES, len(outcomes)) if self._is_traceable(request.name) else 0):
            index = (self._seed + step * 7919) % len(outcomes)
            call, outcome = call_text(request.name, request.arguments[index]), outcomes[index]
            if len(self.kept) < _PER_TEST and len(call) <= _LONGEST_CALL and _is_short(outcome):
                self.kept[f"{call}{outcome.typed}"] = {
                    "function": request.name,
                    "call": call,
                    "typed": outcome.typed,
                    "gives": _gives(outcome),
                }

    def _uses_no_chance(self, name: str) -> bool:
        used = reached_from([name], self._code)
        drawing = (each for each in self._code if "import" in each.text and "random" in each.text)
        return "random" not in used and not any(each.binds & (used | {"*"}) for each in drawing)


def _is_short(outcome: Outcome) -> bool:
    if outcome.problem and (
        outcome.problem.kind != ProblemKind.CRASHED or not outcome.problem.function
    ):
        return False
    return len(_gives(outcome)) <= _LONGEST_RESULT and len(outcome.typed) <= _MOST_ANSWERS


def _gives(outcome: Outcome) -> str:
    if outcome.problem:
        ending = f"It crashes with {outcome.problem.detail}"
    else:
        ending = f"It returns {outcome.value!r}."
    return f"{outcome.transcript.strip()}\n{ending}".strip()
