"""Works out the tables of Find the bug, so that a notebook gets results and no program."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

from ..course.assignment import Assignment
from ..exports import kit_with
from ..kit.boards.bug_hunt import AS_THE_RIGHT_ONE, Choices, letter, puzzle_key
from ..kit.values import plain, same
from ..marking.solution import Solution
from ..support.errors import PegboardError
from ..syntax.statements import as_python

MOST_TESTS = 400  # each takes a letter for each program, in the set-up cell
_CRASH = "an error"


def bug_tables(
    source: Assignment, solution: Solution, wrong_results: dict[str, dict[str, list[str]]]
) -> dict[str, Any]:
    """Return that argument of `pegboard.start`. Its sentences are kept in `wrong_results`."""
    return {
        puzzle_key(name, choices): _table(
            name, choices, solution, wrong_results.setdefault(name, {})
        )
        for name, choices in _puzzles(source, solution)
    }


def _puzzles(source: Assignment, solution: Solution) -> list[tuple[str, Choices]]:
    """Run the cells that call `find_the_bug`, and return the arguments of each call."""
    found: list[tuple[str, Choices]] = []
    kit = kit_with(find_the_bug=lambda name, /, **choices: found.append((name, choices)))
    for cell in source.cells:
        if cell["cell_type"] == "code" and "pegboard.find_the_bug(" in cell["source"]:
            try:
                with solution.at_home():
                    exec(as_python(cell["source"]), {**solution.names, "pegboard": kit})
            except Exception as error:
                raise PegboardError(
                    f"its cell with find_the_bug fails: {error!r}. That cell can use only its own"
                    " names, the solutions and what locked cells define"
                ) from error
    return found


def _table(
    name: str, choices: Choices, solution: Solution, sentences: dict[str, list[str]]
) -> dict[str, Any]:
    count = math.prod(map(len, choices.values()))
    if not 1 < count <= MOST_TESTS:
        raise PegboardError(
            f"the choices of find_the_bug for {name} must make 2 to {MOST_TESTS} tests, not {count}"
        )
    tests = list(product(*choices.values()))
    right = []
    for arguments, outcome in zip(tests, solution.calls(name, tests), strict=True):
        if outcome.problem:
            raise PegboardError(f"find_the_bug offers {name}{arguments}, which returns nothing")
        right.append(outcome.value)
    faulty = _faults(solution.wrong_programs.get(name, {}), tests, right)
    if not faulty:
        raise PegboardError(
            f"find_the_bug has no bug to find in {name}. Give like_solution in its hidden tests"
            " `mistakes` that go wrong on some of the choices"
        )
    results = sorted(
        {*map(repr, right), *(text for row in faulty.values() for text in row if text)}
    )
    letters = {"": AS_THE_RIGHT_ONE} | {text: letter(index) for index, text in enumerate(results)}
    for sentence in faulty:
        sentences.setdefault(sentence, [])
    return {
        "results": results,
        "right": "".join(letters[repr(value)] for value in right),
        "faulty": {
            list(sentences).index(sentence): "".join(letters[text] for text in row)
            for sentence, row in faulty.items()
        },
    }


def _faults(
    mistakes: Mapping[str, Sequence[Callable[..., Any]]], tests: list[Any], right: list[Any]
) -> dict[str, list[str]]:
    """For each mistake, return what its first program that can be caught gives at each test."""
    found: dict[str, list[str]] = {}
    for sentence, programs in mistakes.items():
        for program in programs:
            row = [_wrong_result(program, *each) for each in zip(tests, right, strict=True)]
            if any(row):
                found.setdefault(sentence, row)
    return found


def _wrong_result(program: Callable[..., Any], arguments: tuple[Any, ...], right: Any) -> str:
    try:
        value = plain(program(*plain(arguments)))
    except Exception:
        return _CRASH
    return "" if same(value, right) else repr(value)
