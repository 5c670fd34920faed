"""Runs a source notebook's cells only to learn which tests they define.

A test cell builds its cases and hands them to `pegboard.check`, `mark` or `level`. Here it gets a
fake `pegboard`, in which those functions write down their arguments and judge nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

import pegboard

from ..course.cells import Cell
from ..syntax.statements import as_python
from .solution import Solution

JUDGES = ("check", "mark", "level")  # the functions that run a cell's cases


class RecordedCall(NamedTuple):
    """One call of `pegboard.FUNCTION(...)` that a cell made."""

    cell: Cell
    function: str
    arguments: tuple[Any, ...]
    options: dict[str, Any]


def kit_with(**replacements: Any) -> ModuleType:
    """Return a fake `pegboard`, in which only these names differ from the real one."""
    fake = ModuleType("pegboard")
    vars(fake).update(replacements, __getattr__=partial(getattr, pegboard))
    return fake


def collect_tests(
    cells: Iterable[Cell],
    solution: Solution,
    functions: Iterable[str] = JUDGES,
    on_error: Callable[[Exception], None] = lambda _error: None,
) -> list[RecordedCall]:
    """Run each cell beside the solution's names, and return its calls of these `functions`.

    If a cell raises, `on_error` gets the exception, and the calls before it still count.
    """
    calls: list[RecordedCall] = []

    def record(cell: Cell, function: str, /, *arguments: Any, **options: Any) -> None:
        calls.append(RecordedCall(cell, function, arguments, options))

    for cell in cells:
        if "pegboard." not in cell["source"]:
            continue
        recorders = {function: partial(record, cell, function) for function in functions}
        namespace = {**solution.names, "pegboard": kit_with(**recorders)}
        try:
            with solution.at_home():
                exec(as_python(cell["source"]), namespace)
        except Exception as error:
            on_error(error)
    return calls
