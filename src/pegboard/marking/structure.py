"""Reads how a program is built from its syntax tree, so that comments and strings never count."""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Iterable

from ..pycode import global_names, names_bound
from .loops import Loop, fault_of, outermost_loops
from .pasting import compares_pegs, scores_in
from .syntax import changed_in_place, names_in, root_of

_ASKING = {"input", "input_combination"}
_VARYING = _ASKING | {"random_combination", "random", "choice", "randint"}
_PART_OF_A_NOTEBOOK = {"pegboard", "IPython", "ipywidgets", "google"}


class Program:
    def __init__(self, source: str) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                self._tree = ast.parse(source)
        except SyntaxError:
            self._tree = ast.Module([], [])
        self.functions: dict[str, ast.stmt] = {
            name: node for node in self._tree.body for name in names_bound([node])[0]
        }

    def attempted(self) -> set[str]:
        """Return the functions that are more than a stub."""
        return {name for name, node in self.functions.items() if not _is_stub(node)}

    def reached(self, *names: str, avoiding: Iterable[str] = ()) -> list[str]:
        """Return these functions, and those of the student's that they use."""
        found = [name for name in names if name in self.functions]
        for name in found:
            used = global_names(self.functions[name]) & self.functions.keys()
            found += sorted(used - {*found, *avoiding})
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

    def loop_fault(self, name: str) -> str:
        """Say why the loop that plays the rounds has no real condition, or return ''."""
        for function in self.reached(name):
            loops = [loop for loop in outermost_loops(self.functions[function]) if self._asks(loop)]
            # A loop that only asks again after bad input is not the game's.
            if loops and (function == name or self._scores(loops)):
                return next(filter(None, map(fault_of, loops)), "")
        return ""

    def _names_under(self, nodes: Iterable[ast.AST]) -> set[str]:
        names = {name for node in nodes for name in names_in(node)}
        return names.union(*(names_in(self.functions[each]) for each in self.reached(*names)))

    def _asks(self, loop: Loop) -> bool:
        return bool(self._names_under([loop]) & _ASKING)

    def _scores(self, loops: Iterable[Loop]) -> bool:
        return "check_guess" in self._names_under(loops)

    def global_state(self, *names: str) -> dict[str, str]:
        """Map each global variable that these functions change or depend on to one of them."""
        assigned = [
            node for node in self._tree.body if isinstance(node, (ast.Assign, ast.AnnAssign))
        ]
        constants = {name for node in assigned for name in names_bound([node])[1]}
        varying = {
            name for node in assigned if _varies(node) for name in names_bound([node])[1]
        } - self.functions.keys()
        state = {}
        for function in self.reached(*names):
            node = self.functions[function]
            outside = global_names(node)
            shared = outside & (constants | self.functions.keys())
            found = _assigned_globals(node) | (changed_in_place(node) & shared) | outside & varying
            state.update(dict.fromkeys(sorted(found), function))
        return state

    def counters(self, name: str) -> set[str]:
        """Return the global variables in which a function counts."""
        return {
            root
            for function in self.reached(name)
            for node in ast.walk(self.functions[function])
            if (root := _incremented(node)) in self.global_state(function)
        }

    def compares(self, name: str, variables: set[str]) -> bool:
        """Tell whether a function reads all these variables, and compares something."""
        nodes = [
            self.functions[each]
            for each in self.reached(name, avoiding=("user_guesses", "computer_guesses"))
        ]
        read = set().union(*map(names_in, nodes))
        return variables <= read and any(type(n) is ast.Compare for f in nodes for n in ast.walk(f))

    def pasted_scoring(self, *names: str) -> str:
        """Return a function that scores by itself, although `check_guess` does not use it."""
        functions = self.reached(*names, avoiding=self.reached("check_guess"))
        # Two scores may be compared item by item, which looks just like two codes.
        scores = {name: scores_in(self.functions[name]) for name in functions}
        given_a_score = {
            root_of(call.func)
            for name in functions
            for call in ast.walk(self.functions[name])
            if isinstance(call, ast.Call) and any(names_in(arg) & scores[name] for arg in call.args)
        }
        for name in functions:
            nodes = () if name in given_a_score else ast.walk(self.functions[name])
            if any(compares_pegs(node) and not names_in(node) & scores[name] for node in nodes):
                return name
        return ""


def _varies(node: ast.AST) -> bool:
    """Tell whether this draws or asks for a value. A generator of one's own is only a tool."""
    called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    return any(names_in(f) & _VARYING and not ast.unparse(f).endswith("Random") for f in called)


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
