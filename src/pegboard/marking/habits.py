"""Finds out what kind of function a solution is: one that returns, prints or changes an argument.

That decides what `like_solution` demands, and whether an answer may change its arguments. A few
inputs cannot tell: a search returns None for some, and a sort leaves a sorted list alone. So the
solution is tried on the calls of all the notebook's tests.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..course.cells import Cell, Role, role
from ..kit.examples import Example
from ..kit.session import current_or_none, use
from ..kit.transcripts import typed
from ..kit.trials import AllOf, Case
from ..kit.workspace import Request
from .collecting import collect_tests
from .shared import SharedState
from .solution import Solution
from .stand_ins import StandIns

_MOST_CALLS = 200  # that are tried of one case


class Habits(NamedTuple):
    """What a function did in at least one call."""

    returns: bool = False  # something other than None
    prints: bool = False
    changes: frozenset[int] = frozenset()  # the positions of these arguments


class Test(NamedTuple):
    """One visible check, or one behavior of a hidden test."""

    cell: Cell
    function: str
    behavior: str  # '' for a check
    cases: Sequence[Case]


@runtime_checkable
class HasCalls(Protocol):
    """A case that can tell which calls it makes."""

    def request(self, name: str, seed: int) -> Request: ...


def habits_in(solution: Solution, requests: Iterable[Request]) -> Habits:
    """Make these calls of the solution, and sum up those that ended well."""
    returns = prints = False
    changes: set[int] = set()
    for request in requests:
        positions = range(max(map(len, request.arguments), default=0))
        for outcome in solution.run(request._replace(to_change=positions)):
            if not outcome.problem:
                returns = returns or outcome.value is not None
                prints = prints or bool(outcome.transcript.strip())
                changes.update(position for position, _ in outcome.after)
    return Habits(returns, prints, frozenset(changes))


def habits_of(stand_ins: StandIns, name: str) -> Habits:
    """Return the habits of one of the solution's functions, over all the notebook's tests."""

    def try_it() -> Habits:
        requests = []
        for test in tests_in(stand_ins):
            if test.function == name:
                requests += list(_requests(name, test.cases))
        return habits_in(stand_ins.solution, requests)

    return stand_ins.solution.once((Habits, name), try_it)


def changes_an_argument(stand_ins: StandIns, name: str) -> bool:
    """Tell whether the solution of `name` changes an argument in any test."""
    return bool(habits_of(stand_ins, name).changes)


def tests_in(stand_ins: StandIns) -> list[Test]:
    """Return the notebook's checks and hidden behaviors, in order."""
    return stand_ins.solution.once(Test, partial(_collect, stand_ins))


def _collect(stand_ins: StandIns) -> list[Test]:
    """Run the test cells to learn their cases, with no student's work within their reach."""
    session = current_or_none()
    use(stand_ins.solution.session(SharedState(stand_ins)))
    try:
        cells = [cell for cell in stand_ins.cells if role(cell) is Role.TEST]
        calls = collect_tests(cells, stand_ins.solution)
    finally:
        use(session)
    tests = []
    for call in calls:
        match call.function, call.arguments:
            case "check", (function, *cases):
                tests.append(Test(call.cell, function, "", _flattened(cases)))
            case "mark", (function, Mapping() as behaviors):
                for behavior, cases in behaviors.items():
                    tests.append(Test(call.cell, function, behavior, _flattened(cases)))
    return tests


def _flattened(cases: Any) -> list[Case]:
    """Return the single cases in a case, in an `all_of` or in a list."""
    if isinstance(cases, AllOf):
        cases = cases.cases
    if not isinstance(cases, Iterable):
        return [cases]
    return [case for inner in cases for case in _flattened(inner)]


def _requests(name: str, cases: Sequence[Case]) -> Iterator[Request]:
    for case in cases:
        if isinstance(case, Example):
            yield Request(name, [case.arguments], typed(case.shows or ""), files=case.files)
        elif isinstance(case, HasCalls):
            request = case.request(name, 0)
            step = len(request.arguments) // _MOST_CALLS + 1
            yield request._replace(arguments=request.arguments[::step])
