"""Says in a few words what stands out in one student's work, for the class report's last table."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..course.assignment import Assignment
from ..course.cells import Role, points, role
from ..course.conventions import HIDDEN_SUFFIX, VISIBLE_SUFFIX
from ..course.notebooks import solutions
from ..gradebook.results import Result
from ..syntax.statements import parse, statements
from ..syntax.stubs import keeps_the_placeholder

_FEW = 0.3  # of the hidden points
_LITERALS = (ast.Constant, ast.List, ast.Tuple)


class WarningSigns:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        # The arguments of each exercise's examples, which an honest answer has no reason to hold.
        self._examples: dict[str, set[str]] = {}
        for name, solution in solutions(assignment).items():
            check = assignment.tracked_cells.get(name + VISIBLE_SUFFIX)
            if check and role(check) is Role.TEST:
                self._examples[name] = _example_arguments(check["source"]) - _literals(solution)

    def of(self, result: Result, code: Mapping[str, str]) -> list[str]:
        """Return the remarks. `code` holds the student's answers by cell, and the rest under ''."""
        if result.score is None:
            return ["The upload cannot be read."]
        if not result.is_readable:
            return ["There is no readable upload. A person gave the mark."]
        remarks = [f"{result.lateness}."] if result.lateness else []
        if result.adjustment:
            remarks.append(f"{result.adjustment.capitalize()}.")
        if result.marks.total != result.max_score:
            remarks += self._signs_in(result, code) or _greatest_loss(result)
        return remarks

    def _signs_in(self, result: Result, code: Mapping[str, str]) -> list[str]:
        exercises_with = defaultdict(list)
        for name, answer in code.items():
            if name and (sign := self._sign(result, name, answer)):
                exercises_with[sign].append(name)
        return [f"{sign} {', '.join(names)}." for sign, names in exercises_with.items()]

    def _sign(self, result: Result, name: str, answer: str) -> str:
        """Return the words that go before this exercise's name, or '' if nothing stands out."""
        if self._share_from_the_tests(result, name) > 0.5:
            return ""
        if statements(answer)[0].broken:
            return "Syntax error in"
        if self._copies_examples(name, answer):
            return "Looks hard-coded:"
        if self._passes_only_examples(result, name):
            return "Passes the examples but few hidden tests, as hard-coded answers do:"
        return "Not finished:" if keeps_the_placeholder(answer) else ""

    def _share_from_the_tests(self, result: Result, name: str) -> float:
        """Return the share of an exercise's points that the tests gave, whatever a person did."""
        if name not in result.exercises:
            return 0
        automatic = 0.0
        for cell, exercise in self._assignment.exercise_of.items():
            if exercise == name:
                automatic += result.marks.grade_of(cell).auto or 0
        return automatic / (result.exercises[name].max_score or 1)

    def _copies_examples(self, name: str, answer: str) -> bool:
        """Tell whether the student's functions hold two or more of the examples' arguments."""
        functions = [statement.text for statement in statements(answer) if statement.functions]
        return len(self._examples.get(name, set()) & _literals("\n".join(functions))) >= 2

    def _passes_only_examples(self, result: Result, name: str) -> bool:
        hidden_cell = self._assignment.tracked_cells.get(name + HIDDEN_SUFFIX)
        if not (hidden_cell and result.marks.grade_of(name + VISIBLE_SUFFIX).auto):
            return False
        hidden_score = result.marks.grade_of(name + HIDDEN_SUFFIX).auto or 0
        return hidden_score <= _FEW * (points(hidden_cell) or 0)


def _greatest_loss(result: Result) -> list[str]:
    lost = {}
    for name, exercise in result.exercises.items():
        if not exercise.to_mark and exercise.score < exercise.max_score:
            lost[name] = exercise.max_score - exercise.score
    return [f"Lost most in {max(lost, key=lambda name: lost[name])}."] if lost else []


def _nodes(source: str) -> Iterator[ast.AST]:
    try:
        return ast.walk(parse(source)[0])
    except SyntaxError:
        return iter(())


def _literals(source: str) -> set[str]:
    return {ast.dump(node) for node in _nodes(source) if isinstance(node, _LITERALS)}


def _example_arguments(check: str) -> set[str]:
    """Return the literal arguments of each `pegboard.example(...)` in a visible check."""
    arguments = []
    for node in _nodes(check):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pegboard.example":
            arguments += node.args
    return {ast.dump(argument) for argument in arguments if isinstance(argument, _LITERALS)}
