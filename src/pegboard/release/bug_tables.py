"""Works out the tables of Find the bug, so that a notebook gets results and no program.

A test is one combination of the puzzle's choices. A table has three entries:

- "results": the text of every result that occurs. A letter stands for its place here;
- "right": the solution's letter for each test;
- "faulty": such a row for each wrong program, by the place of its sentence among the function's
  known mistakes. It has a dot where the program is right.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any, NoReturn

from ..course.assignment import Assignment
from ..kit.boards.bug_hunt import AS_THE_RIGHT_ONE, Choices, letter, puzzle_key
from ..kit.values import plain, same
from ..marking.collecting import collect_tests
from ..marking.solution import Solution
from ..support.errors import PegboardError

MOST_TESTS = 400  # each takes a letter for each program, in the set-up cell
_CRASH = "an error"


def bug_tables(
    source: Assignment, solution: Solution, wrong_results: dict[str, dict[str, list[str]]]
) -> dict[str, Any]:
    """Return the table of each puzzle. Sentences that `wrong_results` lacks are added to it."""
    cells = []
    for cell in source.cells:
        if cell["cell_type"] == "code" and "pegboard.find_the_bug(" in cell["source"]:
            cells.append(cell)
    tables = {}
    for puzzle in collect_tests(cells, solution, ["find_the_bug"], on_error=_refuse):
        if len(puzzle.arguments) != 1:
            _refuse(TypeError("find_the_bug takes a name, and then PARAMETER=choices"))
        name, choices = puzzle.arguments[0], puzzle.options
        sentences = wrong_results.setdefault(name, {})
        tables[puzzle_key(name, choices)] = _table(name, choices, solution, sentences)
    return tables


def _refuse(error: Exception) -> NoReturn:
    raise PegboardError(
        f"its cell with find_the_bug fails: {error!r}. That cell can use only its own"
        " names, the solutions and what locked cells define"
    ) from error


def _table(
    name: str, choices: Choices, solution: Solution, sentences: dict[str, list[str]]
) -> dict[str, Any]:
    count = math.prod(len(options) for options in choices.values())
    if not 1 < count <= MOST_TESTS:
        raise PegboardError(
            f"the choices of find_the_bug for {name} must make 2 to {MOST_TESTS} tests, not {count}"
        )
    tests = list(product(*choices.values()))
    right_values = []
    for arguments, outcome in zip(tests, solution.calls(name, tests), strict=True):
        if outcome.problem:
            raise PegboardError(f"find_the_bug offers {name}{arguments}, which returns nothing")
        right_values.append(outcome.value)
    wrong_rows = _wrong_rows(solution.wrong_programs.get(name, {}), tests, right_values)
    if not wrong_rows:
        raise PegboardError(
            f"find_the_bug has no bug to find in {name}. Give like_solution in its hidden tests"
            " `mistakes` that go wrong on some of the choices"
        )

    right_row = [repr(value) for value in right_values]
    results = sorted(set(right_row).union(*wrong_rows.values()) - {""})
    letters = {text: letter(index) for index, text in enumerate(results)}
    letters[""] = AS_THE_RIGHT_ONE
    faulty = {}
    for sentence, row in wrong_rows.items():
        sentences.setdefault(sentence, [])
        faulty[list(sentences).index(sentence)] = "".join(letters[text] for text in row)
    right = "".join(letters[text] for text in right_row)
    return {"results": results, "right": right, "faulty": faulty}


def _wrong_rows(
    mistakes: Mapping[str, Sequence[Callable[..., Any]]], tests: list[Any], right_values: list[Any]
) -> dict[str, list[str]]:
    """For each mistake, return the results of the first of its programs that some test catches."""
    rows: dict[str, list[str]] = {}
    for sentence, programs in mistakes.items():
        for program in programs:
            row = []
            for arguments, right in zip(tests, right_values, strict=True):
                row.append(_wrong_result(program, arguments, right))
            if any(row):
                rows[sentence] = row
                break
    return rows


def _wrong_result(program: Callable[..., Any], arguments: tuple[Any, ...], right: Any) -> str:
    """Return the text of what a program gives, or '' if that is the right result."""
    try:
        value = plain(program(*plain(arguments)))
    except Exception:
        return _CRASH
    return "" if same(value, right) else repr(value)
