"""Says in a line what each hidden test will demand, so that an author sees it before a student.

It also finds the tests that would demand an accident which cannot be set aside.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..course.assignment import Assignment
from ..course.cells import Role, grade_id, role
from ..kit.examples import Example, MethodCalls
from ..kit.explanations import call_text
from ..kit.failures import ANY_VALUE
from ..kit.rules import Avoids, is_recursive
from ..kit.trials import Case
from ..kit.values import same
from ..kit.variables import Equals
from ..kit.workspace import Outcome
from ..marking.accidents import is_only_reordered
from ..marking.comparison import Comparison, Part
from ..marking.conversation import Conversation
from ..marking.expected import Expected
from ..marking.habits import changes_an_argument, tests_in
from ..marking.randomness import Randomness
from ..marking.stand_ins import StandIns
from ..marking.structure import has_loop_condition, has_no_global_state

_RULES: dict[object, str] = {
    is_recursive: "is recursive",
    has_loop_condition: "ends its loop by a condition",
    has_no_global_state: "changes no global variable",
}
_OWN_CASE = "passes cases of your own"
_KEEPS = "leaves its arguments as they were"
_MAY_CHANGE = "may change its arguments or not"


def demand_lines(assignment: Assignment, stand_ins: StandIns) -> list[str]:
    """Return a line for each cell that has hidden tests. A session of the solution must be on."""
    lines = []
    for cell in assignment.cells:
        if role(cell) is not Role.TEST or not assignment.markers.has_hidden_tests(cell["source"]):
            continue
        phrases: dict[str, list[str]] = {}  # by function
        for test in tests_in(stand_ins):
            if grade_id(test.cell) == grade_id(cell):
                for case in test.cases:
                    phrases.setdefault(test.function, []).extend(
                        _phrases(case, test.function, stand_ins)
                    )
        parts = [f"{name} {'; '.join(dict.fromkeys(phrases[name]))}" for name in phrases]
        lines.append(f"{grade_id(cell)}: {'. '.join(parts) or 'what its own code tests'}")
    return lines


def _phrases(case: Case, name: str, stand_ins: StandIns) -> Iterator[str]:
    """Yield what one case demands, in words that can follow the function's name."""
    match case:
        case Comparison() | Part():
            yield from _of_a_comparison(case, name)
        case Example():
            yield from _of_an_example(case)
            if not case.to_change:
                yield from _of_arguments([case.arguments], changes_an_argument(stand_ins, name))
        case MethodCalls():
            yield f"does as stated in {', '.join(dict.fromkeys(case.methods))}"
        case Conversation():
            yield "asks, shows and returns what the solution does"
        case Equals():
            value = repr(case.value)
            yield f"equals {value}" if len(value) <= 60 else "equals the stated value"
        case Avoids():
            yield f"calls none of {', '.join(case.names)}"
        case _ if isinstance(draws := getattr(case, "__self__", case), Randomness):
            yield f"draws at random, {'with' if draws.repeats else 'without'} repeats"
        case _:
            yield next((words for rule, words in _RULES.items() if rule is case), _OWN_CASE)


def _of_an_example(example: Example) -> Iterator[str]:
    if example.returns is not ANY_VALUE:
        yield "returns the stated values"
    if example.shows is not None:
        yield f"shows the stated {'characters' if example.exact else 'words'}"
    if example.raises:
        yield f"raises {example.raises.__name__}"
    if example.to_change:
        yield "changes its first argument as stated"
    if example.files:
        yield "is given files"


def _of_arguments(calls: list[tuple[object, ...]], may_change: bool) -> Iterator[str]:
    """Say what holds for the arguments, if any of them can be changed."""
    if any(isinstance(argument, list | dict | set) for call in calls for argument in call):
        yield _MAY_CHANGE if may_change else _KEEPS


def _of_a_comparison(case: Comparison | Part, name: str) -> Iterator[str]:
    comparison = case.comparison if isinstance(case, Part) else case
    expected = comparison.expected(name, 0)
    demands = expected.demands
    order = ""
    if _has_a_free_order(expected):
        order = ", in any order where that comes from a set or dictionary (or add ordered=True)"
    if demands.returns:
        yield f"returns what the solution does{order}"
    if demands.shows:
        yield f"prints the solution's {'characters' if comparison.exact else 'words'}{order}"
    elif expected.habits.prints:
        yield "need not print as the solution does (or add shows=True)"
    for error in sorted({right.problem.error for right in expected.outcomes if right.problem}):
        yield f"raises {error} where the solution does"
    if demands.changes:
        yield f"changes its arguments as the solution does{order}"
    elif isinstance(case, Part) and case.unchanged:
        yield _KEEPS
    elif expected.may_change_others:
        yield f"{_MAY_CHANGE} (or add changes=True)"
    else:
        yield from _of_arguments(list(expected.request.arguments), may_change=False)
    if comparison.files:
        yield "is given files"
    if not comparison.ordered:
        calls = _calls_that_differ(comparison, expected, expected.twins_with_dictionaries)
        if calls:
            yield f"breaks the tie in {calls[0]} as the solution does, so the task must say how"


def _has_a_free_order(expected: Expected) -> bool:
    return any(map(_differ, expected.outcomes, expected.twins))


def _differ(right: Outcome, twin: Outcome) -> bool:
    has_the_same_result = same(twin.value, right.value) and same(twin.after, right.after)
    return not has_the_same_result or twin.transcript != right.transcript


def _calls_that_differ(
    comparison: Comparison, expected: Expected, twins: list[Outcome]
) -> list[str]:
    """Return each call in which the twin's result is more than the solution's in another order."""
    calls = []
    request = expected.request
    for arguments, right, twin in zip(request.arguments, expected.outcomes, twins, strict=True):
        if not (right.problem or twin.problem) and comparison.agrees(twin.value, right.value):
            twin = twin._replace(value=right.value)
        if not is_only_reordered(right, twin) or (comparison.ordered and _differ(right, twin)):
            calls.append(call_text(request.name, arguments)[:200])
    return calls


def demanded_accidents(stand_ins: StandIns) -> list[str]:
    """Describe each hidden test whose right result depends on the order of a set."""
    faults = {}
    for test in tests_in(stand_ins):
        for case in test.cases:
            comparison = case.comparison if isinstance(case, Part) else case
            if not isinstance(comparison, Comparison):
                continue
            expected = comparison.expected(test.function, 0)
            if calls := _calls_that_differ(comparison, expected, expected.twins_with_sets):
                faults[grade_id(test.cell)] = (
                    f"{grade_id(test.cell)}: the solution's result of {calls[0]} depends on the"
                    " order of a set. Settle such ties in the task and the solution, or test none."
                )
    return list(faults.values())
