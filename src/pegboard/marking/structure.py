"""Reads how a program is built from its syntax tree, so that comments and strings never count."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable
from functools import cache, lru_cache

from ..kit.explanations import stopped
from ..kit.failures import Failure
from ..kit.trials import Trial
from ..kit.workspace import Outcome, Problem, ProblemKind
from ..syntax.names import changed_in_place, global_names, names_bound, names_in, root_of
from ..syntax.statements import tree_of
from .loops import fault_of, outermost_loops

_ASKING = {"input"}
_PART_OF_A_NOTEBOOK = {"pegboard", "IPython", "ipywidgets", "google"}


class Program:
    """The functions of a student's own code."""

    def __init__(self, source: str) -> None:
        try:
            self._tree = tree_of(source)
        except SyntaxError:
            self._tree = ast.Module([], [])
        self.functions: dict[str, ast.stmt] = {
            name: node for node in self._tree.body for name in names_bound([node])[0]
        }
        self._uses = cache(lambda name: global_names(self.functions[name]))
        self._changes = cache(lambda name: changed_in_place(self.functions[name]))
        self._assigns = cache(lambda name: _assigned_globals(self.functions[name]))
        self.attempted = cache(self._attempted)

    def _attempted(self) -> set[str]:
        """Return the functions that are more than a stub."""
        return {name for name, node in self.functions.items() if not _is_stub(node)}

    def reached(self, *names: str, avoiding: Iterable[str] = ()) -> list[str]:
        """Return these functions, and those of the student's that they use."""
        found = [name for name in names if name in self.functions]
        seen = {*found, *avoiding}
        for name in found:
            new = sorted(each for each in self._uses(name) - seen if each in self.functions)
            found += new
            seen.update(new)
        return found

    def foreign_imports(self) -> list[str]:
        modules = []
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                modules.append("." * node.level + (node.module or ""))
        allowed = sys.stdlib_module_names | _PART_OF_A_NOTEBOOK
        return [name for name in modules if name.partition(".")[0] not in allowed]

    def loop_fault(self, name: str, asking: Iterable[str] = (), playing: str = "") -> str:
        """Say why the loop that asks the questions has no real condition, or return ''.

        `asking` names given functions that ask. A helper's loop counts only if it uses `playing`.
        """
        for function in self.reached(name):
            loops = outermost_loops(self.functions[function])
            asks = [loop for loop in loops if self._names_under([loop]) & {*_ASKING, *asking}]
            if asks and (function == name or playing in self._names_under(asks)):
                return next(filter(None, map(fault_of, asks)), "")
        return ""

    def _names_under(self, nodes: Iterable[ast.AST]) -> set[str]:
        names = {name for node in nodes for name in names_in(node)}
        return names.union(*(names_in(self.functions[each]) for each in self.reached(*names)))

    def global_state(self, *names: str, varying: Iterable[str] = ()) -> dict[str, str]:
        """Map each global variable that these functions change to one of them.

        With `varying`, names of functions that ask for a value or draw one, add the variables that
        are only read but were set by such a call. That suggests state, and does not prove it.
        """
        assigned = [
            node for node in self._tree.body if isinstance(node, (ast.Assign, ast.AnnAssign))
        ]
        constants = {name for node in assigned for name in names_bound([node])[1]}
        constants |= {node.name for node in self._tree.body if isinstance(node, ast.ClassDef)}
        drawn = (node for node in assigned if _varies(node, {*varying}))
        variables = names_bound(drawn)[1] - self.functions.keys()
        state = {}
        for function in self.reached(*names):
            outside = self._uses(function)
            shared = {name for name in outside if name in constants or name in self.functions}
            found = self._assigns(function) | self._changes(function) & shared | outside & variables
            state.update(dict.fromkeys(sorted(found), function))
        return state

    def counters(self, name: str) -> set[str]:
        """Return the global variables in which a function counts."""
        state = self.global_state(name)
        nodes = (node for each in self.reached(name) for node in ast.walk(self.functions[each]))
        return set(map(_incremented, nodes)) & state.keys()


program_of = lru_cache(maxsize=1)(Program)


def has_loop_condition(trial: Trial) -> Failure | None:
    """A case: the loop that asks the questions ends by its own condition, not by `break`."""
    program = program_of(trial.workspace.source())
    if fault := program.loop_fault(trial.name):
        return Failure(fault, "Let the loop's own condition say when it is over.")
    return _unwritten(trial, program)


def has_no_global_state(trial: Trial) -> Failure | None:
    """A case: the function and its helpers change no global variable."""
    program = program_of(trial.workspace.source())
    for variable, function in program.global_state(trial.name).items():
        advice = "Hand values to a function as parameters, and back with return."
        return Failure(f"{function} depends on the global variable {variable}.", advice)
    return _unwritten(trial, program)


def _unwritten(trial: Trial, program: Program) -> Failure | None:
    if trial.name in program.attempted():
        return None
    return stopped(trial.name, (), Outcome(problem=Problem(ProblemKind.UNFINISHED)))


def _varies(node: ast.AST, varying: set[str]) -> bool:
    """Tell whether this draws or asks for a value. A generator of one's own is only a tool."""
    called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    return any(names_in(f) & varying and not ast.unparse(f).endswith("Random") for f in called)


def _is_stub(node: ast.stmt) -> bool:
    """A stub ends, or raises, before it has used any name but `print`."""
    if not isinstance(node, ast.FunctionDef):
        return False
    for statement in node.body:
        if isinstance(statement, ast.Raise):
            break
        if names_in(statement) - {"print"}:
            return False
    return True


def _assigned_globals(function: ast.stmt) -> set[str]:
    nodes = list(ast.walk(function))
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return declared & {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}


def _incremented(node: ast.AST) -> str:
    match node:
        case ast.AugAssign(target, ast.Add()):
            return root_of(target)
        case ast.Assign([target], ast.BinOp(op=ast.Add()) as value) if root_of(target) in names_in(
            value
        ):
            return root_of(target)
    return ""
