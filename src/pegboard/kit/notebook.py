"""The workspace of a running notebook.

When a cell has a syntax error, Python keeps the function's old version. A check would then judge
code that is no longer on the screen, so this workspace reports the syntax error instead.
"""

from __future__ import annotations

import ast
import re

from .calls import LocalWorkspace
from .workspace import Outcome, Problem, Request, syntax_problem


class NotebookWorkspace(LocalWorkspace):
    def call(self, request: Request) -> list[Outcome]:
        if problem := self.syntax_error_in(request.name):
            return [Outcome(problem=problem)] * len(request.arguments)
        return self.call_as_defined(request)

    def call_as_defined(self, request: Request) -> list[Outcome]:
        """Call the function that Python has, whatever its cell says now."""
        return super().call(request)

    def syntax_error_in(self, name: str) -> Problem | None:
        """Return the syntax error of the cell that was last run to define `name`, if it has one."""
        cell = self.last_cell_defining(name)
        try:
            compile(cell, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except SyntaxError as error:
            problem = syntax_problem(cell, error)
            if name in self.namespace:
                return problem._replace(advice=f"Python still has the old version of {name}.")
            return problem
        return None

    def cells_run(self) -> list[str]:
        """Return the cells that have been run, in that order. IPython keeps the list."""
        return list(self.namespace.get("_ih", []))

    def last_cell_defining(self, name: str) -> str:
        """Return the text of the cell that was last run to define `name`, or ''."""
        for cell in reversed(self.cells_run()):
            if re.search(rf"(?m)^((def|class) +{name}\b|{name} *=)", cell):
                return cell
        return ""
