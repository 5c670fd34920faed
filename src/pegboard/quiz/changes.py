"""Makes small changes to a listing, of the kind that a person makes by mistake."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from typing import NamedTuple

_OTHER_OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_OTHER_FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Change(NamedTuple):
    line: int
    source: str  # the whole listing, with that one line changed


def changes_of(source: str) -> list[Change]:
    """Return each small change to one line inside a function."""
    lines, changes = source.split("\n"), []
    for function in ast.parse(source).body:
        if not isinstance(function, ast.FunctionDef):
            continue
        parameters = [argument.arg for argument in function.args.args]
        for node in _changeable(function):
            line = lines[node.lineno - 1].encode()  # the tree counts its columns in bytes
            for replacement in _replacements(node, parameters):
                text = ast.unparse(replacement).encode()
                new_line = line[: node.col_offset] + text + line[node.end_col_offset :]
                new_lines = [*lines[: node.lineno - 1], new_line.decode(), *lines[node.lineno :]]
                changes.append(Change(node.lineno, "\n".join(new_lines)))
    return [change for change in dict.fromkeys(changes) if not _stands_out(change)]


def _stands_out(change: Change) -> bool:
    """Tell whether a changed line is plainly absurd, as `a == a` and `a + 0` are."""
    for node in ast.walk(ast.parse(change.source)):
        if getattr(node, "lineno", None) != change.line:
            continue
        match node:
            case ast.Compare(left, _, [right]) | ast.Call(args=[left, right]):
                if ast.dump(left) == ast.dump(right):
                    return True
            case ast.BinOp(right=ast.Constant(0)) | ast.AugAssign(value=ast.Constant(0)):
                return True
    return False


def _changeable(node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    """Yield the parts of the code that stand on one line, but for what is inside an f-string."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.JoinedStr, ast.pattern)):
            continue
        if isinstance(child, (ast.expr, ast.stmt)) and child.lineno == child.end_lineno:
            yield child
        yield from _changeable(child)


def _replacements(node: ast.expr | ast.stmt, parameters: list[str]) -> Iterator[ast.AST]:
    """Yield what could stand in a node's place."""
    match node:
        case ast.Compare(left, [operator, *others], comparators):
            for other in _OTHER_OPERATORS.get(type(operator), ()):
                yield ast.Compare(left, [other(), *others], comparators)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            for other in _OTHER_OPERATORS.get(type(node.op), ()):
                changed = copy.copy(node)
                changed.op = other()
                yield changed
            if isinstance(node, ast.AugAssign):
                yield ast.Assign([node.target], node.value, lineno=node.lineno)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
            if value > 0:
                yield ast.Constant(value - 1)
        case ast.UnaryOp(ast.Not(), ast.Name() | ast.Call() as operand):
            yield operand
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
        case ast.Call(ast.Name("range") as function, [stop]):
            yield ast.Call(function, [ast.Constant(1), stop], [])
            if not isinstance(stop, ast.Constant):
                yield ast.Call(function, [ast.BinOp(stop, ast.Sub(), ast.Constant(1))], [])
        case ast.Return(ast.Call(ast.Name("len")) as length):
            yield ast.Return(ast.BinOp(length, ast.Sub(), ast.Constant(1)))
        case ast.Name(name, ast.Load()) if name in _OTHER_FUNCTIONS:
            yield ast.Name(_OTHER_FUNCTIONS[name])
        case ast.Name(name, ast.Load()) if name in parameters:
            yield from (ast.Name(other) for other in parameters if other != name)
