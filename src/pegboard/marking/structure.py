"""Reads how a program is built from its syntax tree, so that comments and strings never count."""

from __future__ import annotations

import ast
import builtins
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

from ..pycode import global_names, names_bound

_Function = ast.FunctionDef | ast.Lambda
_Loop = ast.While | ast.For
_CHANGING_METHODS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}
_CHANGING_METHODS |= {"add", "discard", "update", "setdefault", "popitem"}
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
            loops = [
                loop for loop in _outermost_loops(self.functions[function]) if self._asks(loop)
            ]
            # A loop that only asks again after bad input is not the game's.
            if loops and (function == name or self._scores(loops)):
                return next(filter(None, map(_loop_fault, loops)), "")
        return ""

    def _names_under(self, nodes: Iterable[ast.AST]) -> set[str]:
        names = {name for node in nodes for name in _names(node)}
        return names.union(*(_names(self.functions[each]) for each in self.reached(*names)))

    def _asks(self, loop: _Loop) -> bool:
        return bool(self._names_under([loop]) & _ASKING)

    def _scores(self, loops: Iterable[_Loop]) -> bool:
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
            found = _assigned_globals(node) | (_changed_in_place(node) & shared) | outside & varying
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
        read = set().union(*map(_names, nodes))
        return variables <= read and any(type(n) is ast.Compare for f in nodes for n in ast.walk(f))

    def pasted_scoring(self, *names: str) -> str:
        """Return a function that scores by itself, although `check_guess` does not use it."""
        functions = self.reached(*names, avoiding=self.reached("check_guess"))
        # Two scores may be compared item by item, which looks just like two codes.
        scores = {name: _scores_in(self.functions[name]) for name in functions}
        given_a_score = {
            _root(call.func)
            for name in functions
            for call in ast.walk(self.functions[name])
            if isinstance(call, ast.Call) and any(_names(arg) & scores[name] for arg in call.args)
        }
        for name in functions:
            nodes = () if name in given_a_score else ast.walk(self.functions[name])
            if any(_compares_pegs(node) and not _names(node) & scores[name] for node in nodes):
                return name
        return ""


def _scores_in(function: ast.stmt) -> set[str]:
    """Return `check_guess`, and the variables that are given its result."""
    assignments = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    scored = (node for node in assignments if "check_guess" in _names(node))
    return {"check_guess"}.union(*(_names(target) for node in scored for target in node.targets))


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _varies(node: ast.AST) -> bool:
    """Tell whether this draws or asks for a value. A generator of one's own is only a tool."""
    called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    return any(_names(f) & _VARYING and not ast.unparse(f).endswith("Random") for f in called)


def _is_stub(node: ast.stmt) -> bool:
    """A stub ends, or raises, before it has used any name but `print`."""
    if not isinstance(node, ast.FunctionDef):
        return False
    for statement in node.body:
        if isinstance(statement, ast.Raise):
            break
        if _names(statement) - {"print"}:
            return False
    return True


def _outermost_loops(node: ast.AST) -> Iterator[_Loop]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _Loop):
            yield child
        elif not isinstance(child, _Function):
            yield from _outermost_loops(child)


def _breaks(node: ast.AST) -> bool:
    return isinstance(node, ast.Break) or (
        not isinstance(node, _Loop | _Function) and any(map(_breaks, ast.iter_child_nodes(node)))
    )


def _loop_fault(loop: _Loop) -> str:
    if any(map(_breaks, loop.body)):
        return "Its loop is left by break."
    if isinstance(loop, ast.For):
        counts = isinstance(loop.iter, ast.Call) and ast.unparse(loop.iter.func).endswith(
            ("range", "count")
        )
        return "Its loop only counts, and is left by return." if counts else ""
    changing = names_bound([loop])[1] | _changed_in_place(loop) | _handed_over(loop)
    if _names(loop.test) & changing or any(type(n) is ast.Call for n in ast.walk(loop.test)):
        return ""
    return "The condition of its loop can never become False."


def _handed_over(loop: _Loop) -> set[str]:
    """Return the names whose values a method, or a function of the student's, might change."""
    calls = [node for node in ast.walk(loop) if isinstance(node, ast.Call)]
    own = (call for call in calls if not hasattr(builtins, ast.unparse(call.func)))
    return {_root(part) for call in own for part in (call.func, *call.args)}


def _assigned_globals(function: ast.stmt) -> set[str]:
    nodes = list(ast.walk(function))
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return declared & {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}


def _root(node: ast.AST) -> str:
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _changed_in_place(tree: ast.AST) -> set[str]:
    changed, aliases, assignments = set(), {}, Counter[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(target, method)) if method in _CHANGING_METHODS:
                changed.add(_root(target))
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed.add(_root(node))
            case ast.Assign([ast.Name(name)], value):
                assignments[name] += 1
                if isinstance(value, ast.Name):
                    aliases[name] = value.id
    return changed | {aliases[name] for name in changed & aliases.keys() if assignments[name] == 1}


def _incremented(node: ast.AST) -> str:
    match node:
        case ast.AugAssign(target, ast.Add()):
            return _root(target)
        case ast.Assign([target], ast.BinOp(op=ast.Add()) as value) if _root(target) in _names(
            value
        ):
            return _root(target)
    return ""


def _compares_pegs(node: ast.AST) -> bool:
    """Recognize the heart of a scorer: two codes compared place by place, or color by color."""
    match node:
        case ast.Compare(
            ast.Subscript(left, ast.Name(i)),
            [ast.Eq() | ast.NotEq()],
            [ast.Subscript(right, ast.Name(j))],
        ):
            return i == j and ast.dump(left) != ast.dump(right)
        case ast.Call(
            ast.Name("min"),
            [ast.Call(ast.Attribute(attr="count")), ast.Call(ast.Attribute(attr="count"))],
        ):
            return True
        case ast.For(ast.Tuple([ast.Name(i), ast.Name(peg)]), ast.Call(ast.Name("enumerate"))):
            tests = (ast.unparse(each) for each in ast.walk(node) if type(each) is ast.Compare)
            other = rf"\w+\[{i}\]"
            return any(re.fullmatch(f"{peg} [=!]= {other}|{other} [=!]= {peg}", c) for c in tests)
        case ast.BinOp(ast.Call(ast.Name("Counter")), ast.BitAnd(), ast.Call(ast.Name("Counter"))):
            return True
        case ast.For(ast.Tuple(targets), ast.Call(ast.Name("zip"))) | (
            ast.GeneratorExp(
                generators=[ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip")))]
            )
            | ast.ListComp(
                generators=[ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip")))]
            )
        ):
            pair = {ast.unparse(target) for target in targets}
            compared = (each for each in ast.walk(node) if isinstance(each, ast.Compare))
            return any({*map(ast.unparse, [c.left, *c.comparators])} == pair for c in compared)
    return False
