"""Gathers, once for the whole class, the calls that each function may be asked about."""

from __future__ import annotations

import ast
import random
from dataclasses import dataclass

from ..course.assignment import Assignment
from ..syntax.names import names_in
from ..syntax.statements import as_python
from .examples import examples_of, functions_in, guessed_examples
from .listings import Listing, solution_program
from .paper import Call
from .sandboxed import TraceCalls
from .variations import strings_in, varied_calls

_CALLS = 600  # for each function


@dataclass(frozen=True)
class CallPool:
    """The calls of one function. None is an example or a test that the source spells out."""

    notebook: int  # the index in `Assignment.notebooks`
    function: str
    calls: list[Call]
    names: frozenset[str]  # those that the calls use
    expected: dict[Call, str]  # the solution's results. No page may show one

    @property
    def needs_typing(self) -> bool:
        return any(call.typed for call in self.calls)


def call_pools(assignment: Assignment, trace_calls: TraceCalls) -> list[CallPool]:
    """Return a pool for each function. A call on which the solution crashes is left out."""
    pools = []
    for index, notebook in enumerate(assignment.notebooks):
        solution, words = solution_program(notebook), _words(notebook)
        for function, parameters in functions_in(notebook).items():
            all_examples = examples_of(notebook, function, with_hidden=True)
            examples = examples_of(notebook, function, with_hidden=False) or all_examples
            examples = examples or guessed_examples(function, parameters)
            chance = random.Random(f"{assignment.name} {function}")
            spelt_out = {Call(example.text) for example in all_examples}
            calls = varied_calls(examples, words, _CALLS, chance)
            calls = [call for call in calls if call not in spelt_out]

            names: set[str] = set()
            for example in examples:
                names.update(names_in(example.call))
            listing = Listing(function, off_the_page=solution.needed_for(names))
            traces = trace_calls(listing, calls)  # empty if the source has no solution
            expected = {call: trace.result for call, trace in traces.items()}
            pools.append(
                CallPool(index, function, list(traces) or calls, frozenset(names), expected)
            )
    return pools


def _words(notebook: Assignment) -> set[str]:
    """Return the strings of the visible examples that the solution knows, such as its colors."""
    program = solution_program(notebook)
    known = set()
    for statement in (*program.given, *program.own):
        known.update(strings_in(ast.parse(as_python(statement.text))))
    used: set[str] = set()
    for function in functions_in(notebook):
        for example in examples_of(notebook, function, with_hidden=False):
            used.update(strings_in(example.call), example.typed)
    return {word for word in known & used if len(word) > 1 and word[0].isalpha()}
