"""Keeps the calls that a case makes, so that the one which failed can be made again and watched."""

from __future__ import annotations

from typing import NamedTuple

from .failures import Failure
from .workspace import Outcome, Problem, Request, Workspace


class _LoggedCall(NamedTuple):
    request: Request
    position: int  # in the request's batch
    outcome: Outcome

    def fits(self, failure: Failure) -> bool:
        """Tell whether this is a call that the failure describes."""
        arguments, symptom = self.request.arguments[self.position], failure.symptom
        if failure.quoted and failure.quoted[1] is self.outcome:
            return True
        if arguments != symptom.arguments:
            return False
        if symptom.problem and not self.outcome.problem:
            return False
        if symptom.is_wrong_value and self.outcome.value != symptom.returned:
            return False
        if failure.quoted and failure.quoted[1].value != self.outcome.value:
            return False
        lines = [*symptom.before, symptom.showed or ""]
        return all(line in self.outcome.transcript for line in lines)


class CallLog:
    """A `Workspace` that passes everything on to another, and keeps the calls."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._calls: list[_LoggedCall] = []  # the latest batch first

    def call(self, request: Request) -> list[Outcome]:
        outcomes = self.workspace.call(request)
        if not request.is_variable:
            batch = [_LoggedCall(request, *numbered) for numbered in enumerate(outcomes)]
            self._calls[:0] = batch
        return outcomes

    def source(self) -> str:
        return self.workspace.source()

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        return self.workspace.stand_ins_for(name)

    def cell_errors(self) -> list[Problem]:
        return self.workspace.cell_errors()

    def request_for(self, failure: Failure | None) -> Request | None:
        """Return a request that ends with the call which failed, or else with a recent one.

        The earlier calls of its batch stay in it, so that the random draws are the same.
        """
        if not self._calls:
            return None
        fitting = (call for call in self._calls if failure and call.fits(failure))
        request, position, outcome = next(fitting, self._calls[0])
        player = outcome.typed if callable(request.player) else request.player
        return request._replace(arguments=request.arguments[: position + 1], player=player)
