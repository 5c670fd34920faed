"""The workspace of a running notebook, which knows what has become of its cells.

When a cell fails, Python keeps the old version of its functions. A check would then judge code that
is no longer on the screen, so this workspace reports the cell's error instead. It also tells a name
whose cell has not run, as after a restart, from one that is misspelled.
"""

from __future__ import annotations

import ast
import builtins
import dis
import inspect
import re
import warnings
from collections.abc import Collection, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any

from .calls import LocalWorkspace
from .workspace import Outcome, Problem, ProblemKind, Request, syntax_problem

RUN_ALL = "Run all cells: Run > Run All Cells, or in Colab Runtime > Run all."
_HAS_NOT_RUN = f"has not run since Python last started. {RUN_ALL}"
_NOT_A_DEFINITION = r"(?!(?:if|elif|while|for|with|return|assert|not|print)\b)"


class NotebookWorkspace(LocalWorkspace):
    def __init__(self, namespace: dict[str, Any], given_names: Collection[str] = ()) -> None:
        """`given_names` are those that the notebook's cells define as it is released."""
        super().__init__(namespace)
        self._given_names = given_names
        self._crashes: dict[str, tuple[int, str]] = {}  # by a cell's text: the line, and the error

    def call(self, request: Request) -> list[Outcome]:
        if problem := self.failed_cell_behind(request.name):
            return [Outcome(problem=problem)] * len(request.arguments)
        return self.call_as_defined(request)

    def call_as_defined(self, request: Request) -> list[Outcome]:
        """Call the function that Python has, whatever its cell says now."""
        return super().call(request)

    def note_ending(self, error: BaseException | None) -> None:
        """Remember whether the cell that has just run was ended by an error, and at which line."""
        if not self.cells_run():
            return
        cell = self.cells_run()[-1]
        self._crashes.pop(cell, None)
        traceback = error.__traceback__ if error else None
        while traceback and traceback.tb_frame.f_globals is not self.namespace:
            traceback = traceback.tb_next
        if traceback:
            self._crashes[cell] = traceback.tb_lineno, type(error).__name__

    def failed_cell_behind(self, name: str) -> Problem | None:
        """Return the error that kept the latest version of `name`, or of a helper, from Python."""
        for needed in self._with_helpers(name):
            if problem := self._failure_to_define(needed):
                old = f"Python still has the old version of {needed}. " * (needed in self.namespace)
                advice = f"{old}Correct that cell, and run it again."
                return problem._replace(defines=needed, advice=advice)
        return None

    def _failure_to_define(self, name: str) -> Problem | None:
        cell = self.last_cell_defining(name)
        if error := _syntax_error(cell):
            return syntax_problem(cell, error)
        if cell not in self._crashes:
            return None
        number, error_name = self._crashes[cell]
        lines = cell.split("\n")
        if not re.search(rf"(?m)^(def|class) +{name}\b", "\n".join(lines[number:])):
            return None  # the error came after the definition
        detail = f"{error_name} in line {number}"
        return Problem(ProblemKind.CRASHED, detail, line=lines[number - 1].strip()[:300])

    def _with_helpers(self, name: str) -> list[str]:
        """Return `name`, and the functions that it uses, directly or not, or that it misses."""
        names = [name]
        for caller in names:  # the list grows as the loop goes on
            code = self.code_of(caller)
            for used in _global_names(code) if code else ():
                is_function = used not in self.namespace or self.code_of(used)
                if is_function and used not in names:
                    names.append(used)
        return names

    def code_of(self, name: str) -> CodeType | None:
        """Return the code of a function that was defined in the notebook."""
        function = self.namespace.get(name)
        if inspect.isfunction(function) and function.__globals__ is self.namespace:
            return function.__code__
        return None

    def cells_run(self) -> list[str]:
        """Return the cells that have been run, in that order. IPython keeps the list."""
        return list(self.namespace.get("_ih", []))

    def last_cell_defining(self, name: str) -> str:
        """Return the text of the cell that was last run to define `name`, or ''."""
        for cell in reversed(self.cells_run()):
            if name in cell and _is_meant_to_define(cell, name):
                return cell
        return ""

    def why_missing(self, name: str) -> str:
        """Explain a name that the notebook defines in a cell that has not run, or return ''."""
        if name not in self._given_names or name in self.namespace:
            return ""
        return f"{name} comes from a cell that {_HAS_NOT_RUN}"

    def _unknown_name(self, name: str, known: Mapping[str, Any]) -> str:
        return self._if_not_run(name) or super()._unknown_name(name, known)

    def _missing(self, name: str) -> Problem:
        if self._if_not_run(name):
            return Problem(ProblemKind.MISSING, f"Its cell {_HAS_NOT_RUN}")
        return super()._missing(name)

    def _if_not_run(self, name: str) -> str:
        """Explain a missing name, unless the student has defined it under another spelling."""
        if self._similar_function(name, besides=self._given_names):
            return ""
        return self.why_missing(name)


@lru_cache(maxsize=512)
def _syntax_error(cell: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # running the cell has shown them
            compile(cell, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error.with_traceback(None)
    return None


def _is_meant_to_define(cell: str, name: str) -> bool:
    """Tell whether a cell defines a name, or would if its first line were written right."""
    if re.search(rf"(?m)^((def|class) +{name}\b|{name} *=(?!=))", cell):
        return True
    misspelled = rf"(?m)^ *(?i:def) *{name}\b|^{_NOT_A_DEFINITION}(\w+ +)?{name} *\(.*\) *:"
    return bool(re.search(misspelled, cell) and _syntax_error(cell))


@lru_cache(maxsize=256)
def _global_names(code: CodeType) -> list[str]:
    """Return the global names that a function reads, also in its comprehensions."""
    names = [op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += _global_names(constant)
    return [name for name in names if not hasattr(builtins, name)]
