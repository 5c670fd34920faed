"""Reads how a program is built from its syntax tree, so that comments and strings never count.

`has_loop_condition` and `has_no_global_state` are cases. A rubric asks a `Program` itself.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable
from functools import lru_cache

from ..kit.explanations import stopped
from ..kit.failures import Failure, Mistake
from ..kit.trials import Trial
from ..kit.workspace import Outcome, Problem, ProblemKind
from ..syntax.names import changed_in_place, global_names, names_bound, names_in, root_of
from ..syntax.statements import tree_of
from ..syntax.stubs import does_no_work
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
        self.functions: dict[str, ast.stmt] = {}
        for node in self._tree.body:
            for name in names_bound([node])[0]:
                self.functions[name] = node
        self._uses = {name: global_names(node) for name, node in self.functions.items()}
        self._attempted = {name for name, node in self.functions.items() if not does_no_work(node)}

    def attempted(self) -> set[str]:
        """Return the functions that are more than a stub."""
        return self._attempted

    def reached(self, *names: str, avoiding: Iterable[str] = ()) -> list[str]:
        """Return these functions, and those of the student's that they use, the nearest first."""
        reached = [name for name in names if name in self.functions]
        seen = {*reached, *avoiding}
        for name in reached:  # the list grows as the loop goes on
            new = sorted(used for used in self._uses[name] - seen if used in self.functions)
            reached += new
            seen.update(new)
        return reached

    def foreign_imports(self) -> list[str]:
        """Return the imported modules that are part of neither Python nor a notebook."""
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
        ways_to_ask = {*_ASKING, *asking}
        for function in self.reached(name):
            loops = outermost_loops(self.functions[function])
            asking_loops = [loop for loop in loops if self._names_under([loop]) & ways_to_ask]
            if asking_loops and (function == name or playing in self._names_under(asking_loops)):
                faults = [fault_of(loop) for loop in asking_loops if fault_of(loop)]
                return faults[0] if faults else ""
        return ""

    def _names_under(self, nodes: Iterable[ast.AST]) -> set[str]:
        """Return the names in these nodes, and in the student's functions that they use."""
        names: set[str] = set()
        for node in nodes:
            names |= names_in(node)
        for function in self.reached(*names):
            names |= names_in(self.functions[function])
        return names

    def global_state(self, *names: str, varying: Iterable[str] = ()) -> dict[str, str]:
        """Map each global variable that these functions change to one of them.

        With `varying`, names of functions that ask for a value or draw one, add the variables that
        are only read but were set by such a call. That suggests state, and does not prove it.
        """
        varying = set(varying)
        top_level_names = set(self.functions)
        set_by_a_call: set[str] = set()
        for node in self._tree.body:
            if isinstance(node, ast.ClassDef):
                top_level_names.add(node.name)
            elif isinstance(node, (ast.Assign, ast.AnnAssign)):
                _, assigned = names_bound([node])
                top_level_names |= assigned
                if _varies(node, varying):
                    set_by_a_call |= assigned - self.functions.keys()

        state = {}
        for function in self.reached(*names):
            node, used = self.functions[function], self._uses[function]
            changed = changed_in_place(node) & used & top_level_names
            for variable in sorted(_assigned_globals(node) | changed | (used & set_by_a_call)):
                state[variable] = function
        return state

    def counters(self, name: str) -> set[str]:
        """Return the global variables in which a function counts."""
        incremented = set()
        for function in self.reached(name):
            for node in ast.walk(self.functions[function]):
                incremented.add(_incremented(node))
        return incremented & self.global_state(name).keys()


program_of = lru_cache(maxsize=1)(Program)


def has_loop_condition(trial: Trial) -> Failure | None:
    """A case: the loop that asks the questions ends by its own condition, not by `break`."""
    program = program_of(trial.workspace.source())
    if fault := program.loop_fault(trial.name):
        return Failure(
            fault, Mistake("Let the loop's own condition say when it is over.", "no-condition")
        )
    return _unwritten(trial, program)


def has_no_global_state(trial: Trial) -> Failure | None:
    """A case: the function and its helpers change no global variable."""
    program = program_of(trial.workspace.source())
    for variable, function in program.global_state(trial.name).items():
        advice = "Hand values to a function as parameters, and back with return."
        text = f"{function} depends on the global variable {variable}."
        return Failure(text, Mistake(advice, "global-state"))
    return _unwritten(trial, program)


def _unwritten(trial: Trial, program: Program) -> Failure | None:
    """Fail a function that is only a stub, which would pass any test of its structure."""
    if trial.name in program.attempted():
        return None
    return stopped(trial.name, (), Outcome(problem=Problem(ProblemKind.UNFINISHED)))


def _varies(node: ast.AST, varying: set[str]) -> bool:
    """Tell whether a statement calls one of `varying`. Making a `random.Random` does not count."""
    for call in ast.walk(node):
        if not isinstance(call, ast.Call):
            continue
        makes_a_generator = ast.unparse(call.func).endswith("Random")
        if names_in(call.func) & varying and not makes_a_generator:
            return True
    return False


def _assigned_globals(function: ast.stmt) -> set[str]:
    """Return the names that a function declares `global`, and assigns to."""
    declared = set()
    assigned = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Global):
            declared.update(node.names)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            assigned.add(node.id)
    return declared & assigned


def _incremented(node: ast.AST) -> str:
    """Return `x` if this is `x += ...` or `x = x + ...`, and otherwise ''."""
    match node:
        case ast.AugAssign(target, ast.Add()):
            return root_of(target)
        case ast.Assign([target], ast.BinOp(op=ast.Add()) as value):
            if root_of(target) in names_in(value):
                return root_of(target)
    return ""
