"""Says in a few words what stands out in one student's work."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..course.assignment import Assignment
from ..course.cells import Role, grade_id, points, role
from ..course.notebooks import solutions
from ..gradebook.results import Result
from ..syntax.statements import parse, statements

_FEW = 0.3  # of the hidden points
_LITERALS = (ast.Constant, ast.List, ast.Tuple)


class Signs:
    def __init__(self, assignment: Assignment) -> None:
        checks = {
            grade_id(cell).removesuffix("_examples"): cell["source"]
            for cell in assignment.cells
            if role(cell) is Role.TEST and grade_id(cell).endswith("_examples")
        }
        self._examples = {
            name: _example_arguments(checks[name]) - _literals(solution)
            for name, solution in solutions(assignment).items()
            if name in checks
        }
        self._exercise_of = assignment.exercise_of
        self._hidden = {
            name: points(cell) or 0
            for name, cell in assignment.tracked_cells.items()
            if name.endswith("_hidden")
        }

    def of(self, result: Result, code: Mapping[str, str]) -> list[str]:
        """`code` holds the student's answers by cell, and their other cells under ''."""
        if result.score is None:
            return ["The upload cannot be read."]
        late = [f"{result.lateness}."] if result.lateness else []
        return late + self._of_the_code(result, code)

    def _of_the_code(self, result: Result, code: Mapping[str, str]) -> list[str]:
        if result.marks.total == result.max_score:
            return []
        found = defaultdict(list)
        for name in filter(None, code):
            found[self._sign(result, name, code[name])].append(name)
        lost = {n: e.max_score - e.score for n, e in result.exercises.items() if not e.to_mark}
        if found.keys() <= {""} and any(each > 0 for each in lost.values()):
            return [f"Lost most in {max(lost, key=lost.__getitem__)}."]
        return [f"{sign} {', '.join(names)}." for sign, names in found.items() if sign]

    def _sign(self, result: Result, name: str, answer: str) -> str:
        if self._share_from_the_tests(result, name) > 0.5:
            return ""
        if statements(answer)[0].broken:
            return "Syntax error in"
        if self._copies_examples(name, answer):
            return "Looks hard-coded:"
        if self._passes_only_examples(result, name):
            return "Passes the examples but few hidden tests, as hard-coded answers do:"
        return "Not finished:" if "raise NotImplementedError" in answer else ""

    def _share_from_the_tests(self, result: Result, name: str) -> float:
        """A deduction by hand says nothing about the code, so only the tests' points count."""
        if name not in result.exercises:
            return 0
        cells = [cell for cell, exercise in self._exercise_of.items() if exercise == name]
        grades = [result.marks.grades[cell] for cell in cells if cell in result.marks.grades]
        automatic = sum(grade.auto or 0 for grade in grades)
        return automatic / (result.exercises[name].max_score or 1)

    def _copies_examples(self, name: str, answer: str) -> bool:
        examples = self._examples.get(name, set())
        functions = "\n".join(each.text for each in statements(answer) if each.functions)
        return len(examples & _literals(functions)) >= 2

    def _passes_only_examples(self, result: Result, name: str) -> bool:
        visible, hidden = (
            result.marks.grades.get(f"{name}_{end}") for end in ("examples", "hidden")
        )
        few = _FEW * self._hidden.get(f"{name}_hidden", 0)
        return bool(visible and visible.auto and hidden and (hidden.auto or 0) <= few)


def _nodes(source: str) -> Sequence[ast.AST]:
    with suppress(SyntaxError):
        return list(ast.walk(parse(source)[0]))
    return []


def _literals(source: str) -> set[str]:
    return {ast.dump(node) for node in _nodes(source) if isinstance(node, _LITERALS)}


def _example_arguments(check: str) -> set[str]:
    calls = (node for node in _nodes(check) if isinstance(node, ast.Call))
    examples = (call for call in calls if ast.unparse(call.func) == "pegboard.example")
    return {
        ast.dump(each) for call in examples for each in call.args if isinstance(each, _LITERALS)
    }
