"""The functions of a running notebook, where a cell that Python cannot read leaves the old ones."""

from __future__ import annotations

import ast
import re

from .calls import LocalWorkspace
from .workspace import Outcome, Problem, Request, syntax_problem


class NotebookWorkspace(LocalWorkspace):
    def call(self, request: Request) -> list[Outcome]:
        if problem := self.unread(request.name):
            return [Outcome(problem=problem)] * len(request.arguments)
        return super().call(request)

    def unread(self, name: str) -> Problem | None:
        """Return the error of the cell that was last run to define `name`, if it has one."""
        history = reversed(self.namespace.get("_ih", ()))  # IPython's list of the cells run
        cell = next((c for c in history if re.search(rf"(?m)^(def|class) +{name}\b", c)), "")
        try:
            compile(cell, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except SyntaxError as error:
            old = f"Python still has the old version of {name}." if name in self.namespace else ""
            return syntax_problem(cell, error)._replace(advice=old)
        return None
