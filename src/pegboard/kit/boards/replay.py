"""Drives code that calls `input()` from button clicks, with no thread and no waiting.

At each click the function runs again from its start, with the same seed and all answers so
far, and is stopped at the first prompt that has no answer yet.
"""

from __future__ import annotations

import random
import re
from typing import Any

from ..explanations import stopped
from ..failures import Failure
from ..session import current
from ..workspace import Outcome, Request


class Fault(Exception):
    """The student's code could not play on. The board shows why."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def _new_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


def results(name: str, arguments: list[tuple[Any, ...]], effort: float = 1) -> list[Any]:
    """Return what a function that asks no questions gives for each tuple of arguments."""
    outcomes = current().workspace.call(Request(name, arguments, seed=_new_seed(), effort=effort))
    for call_arguments, outcome in zip(arguments, outcomes, strict=True):
        if outcome.problem:
            raise Fault(stopped(name, call_arguments, outcome))
    return [outcome.value for outcome in outcomes]


class Replay:
    """One game in progress."""

    def __init__(self, name: str, *arguments: Any, effort: float = 1) -> None:
        self.name = name
        self.arguments = arguments
        self.answers: list[str] = []
        self.outcome = Outcome()
        self._has_run = False
        self._seed = _new_seed()
        self._effort = effort

    def send(self, *answers: str, last: bool = False) -> None:
        """Type more answers. After a fault they are taken back, so that the move can be retried.

        With `last`, it is a fault too if the function asks for more.
        """
        typed = [*self.answers, *(re.sub("[«»]", '"', answer) for answer in answers)]
        request = Request(self.name, [self.arguments], typed, self._seed, effort=self._effort)
        outcome = current().workspace.call(request)[0]
        if outcome.problem and (last or not outcome.is_waiting):
            shown = tuple(value if type(value) is int else _Hidden() for value in self.arguments)
            raise Fault(stopped(self.name, shown, outcome))
        self.answers = typed[: outcome.transcript.count("«")]  # those that it asked for
        self.outcome = outcome
        self._has_run = True

    @property
    def finished(self) -> bool:
        return self._has_run and self.outcome.problem is None


class _Hidden:
    """Keeps a secret out of an error message."""

    def __repr__(self) -> str:
        return "..."
