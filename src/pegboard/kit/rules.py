"""`is_recursive` and `avoids`: cases about how a function is written, and not what it gives.

They read the student's code (`call_graph.py`), and run none of it.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, replace

from .call_graph import CallGraph, Use
from .call_log import CallLog
from .explanations import stopped
from .failures import Failure, Mistake, Status
from .notebook import NotebookWorkspace
from .session import current, lenience
from .trials import Trial
from .workspace import Outcome, Problem, ProblemKind

Uses = dict[ast.AST, list[Use]]  # of a function, and of each of its helpers

_NOT_RECURSIVE = Mistake(
    "This task asks for recursion. Answer the smallest case directly. For any other, call the"
    " function on a smaller case, and build on its result.",
    "not-recursive",
    "A function that should be recursive is not.",
)


def is_recursive(trial: Trial) -> Failure | None:
    """A case: the function, or a helper that it uses, calls itself."""
    uses = _read(trial)
    if isinstance(uses, Failure):
        return uses
    if any(_leads_back_to(function, uses) for function in uses):
        return None
    text = f"{trial.name} never calls itself, and uses no helper that calls itself."
    return Failure(text, _NOT_RECURSIVE, has_a_call=False)


def _leads_back_to(function: ast.AST, uses: Uses) -> bool:
    """Tell whether a function calls itself, directly or through others."""
    reached = [function]
    for caller in reached:  # the list grows as the loop goes on
        for use in uses[caller]:
            if use.target is function:
                return True
            if use.target and use.target not in reached:
                reached.append(use.target)
    return False


@dataclass(frozen=True)
class Avoids:
    """A case: the function and its helpers call none of these functions or methods."""

    names: tuple[str, ...]

    def __call__(self, trial: Trial) -> Failure | None:
        uses = _read(trial)
        if isinstance(uses, Failure):
            return uses
        for uses_of_one in uses.values():
            for use in uses_of_one:
                # A helper of the student's own may have any name. An exercise may be banned.
                is_own = use.target is not None and use.name not in current().def_lines
                if use.name in self.names and not is_own:
                    return self._failure(trial.name, use)
        return None

    def _failure(self, name: str, use: Use) -> Failure:
        who = name if use.user == name else f"its helper {use.user}"
        what = f".{use.name}()" if use.is_method else f"{use.name}()"
        rule = f"{name} should do without {' and '.join(self.names)},"
        text = f"{rule}\nbut {who} uses {what} at this line:\n    {use.line}"
        advice = Mistake(
            "The point of this task is to write those steps yourself.",
            "banned-function",
            "A function is used that the task rules out.",
        )
        return Failure(text, advice, has_a_call=False, banned_line=use.line)


def avoids(*names: str) -> Avoids:
    """Make a case: the function and its helpers call none of these functions or methods."""
    if not names or not all(isinstance(name, str) for name in names):
        raise ValueError('avoids needs names in quotation marks, as in avoids("sort", "sorted").')
    last_parts = tuple(name.removesuffix("()").rpartition(".")[2] for name in names)
    if not all(name.isidentifier() for name in last_parts):
        raise ValueError('avoids needs one name in each string, as in avoids("sort", "sorted").')
    return Avoids(last_parts)


def _read(trial: Trial) -> Uses | Failure:
    """Return what the function uses, or the failure of one that is not written."""
    workspace = trial.workspace
    if isinstance(workspace, CallLog):
        workspace = workspace.workspace
    cells = [workspace.source()]
    if isinstance(workspace, NotebookWorkspace):
        if problem := workspace.failed_cell_behind(trial.name):
            return stopped(trial.name, (), Outcome(problem=problem))
        cells = workspace.cells_run() or cells
    graph = CallGraph(cells, current().given_code)
    name = _name_as_written(trial.name, graph)
    definition = graph.definition(name)
    if definition is None:
        return replace(_not_a_function(trial), has_a_call=False)
    if _is_unwritten(definition):
        return stopped(name, (), Outcome(problem=Problem(ProblemKind.UNFINISHED)))
    return graph.uses_from(name)


def _name_as_written(name: str, graph: CallGraph) -> str:
    """Return the function to read. Hidden tests accept `sortAge` for an unwritten `sort_age`."""
    written = []
    for other in graph.names:
        definition = graph.definition(other)
        is_similar = other.lower().replace("_", "") == name.lower().replace("_", "")
        if is_similar and definition and not _is_unwritten(definition):
            written.append(other)
    return written[0] if lenience() and len(written) == 1 else name


def _not_a_function(trial: Trial) -> Failure:
    """Explain a name for which the code has no `def`."""
    problem = trial.read().problem
    if problem and problem.is_a(SyntaxError):
        return stopped(trial.name, (), Outcome(problem=problem))
    if problem:
        return stopped(trial.name, (), Outcome(problem=Problem(ProblemKind.MISSING)))
    text = f"{trial.name} is not a function that is written in this notebook, with def."
    return Failure(text, status=Status.WRONG)


def _is_unwritten(definition: ast.AST) -> bool:
    """Tell whether a function has only a docstring, `pass` or a `raise`, and so breaks no rule."""
    if not isinstance(definition, ast.FunctionDef):
        return False
    for statement in definition.body:
        match statement:
            case ast.Raise():
                return True
            case ast.Pass() | ast.Expr(ast.Constant()):
                continue
        return False
    return True
