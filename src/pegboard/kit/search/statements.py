"""The edits of a whole statement: what it does with its value, and where it stands."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Collection, Iterator
from typing import Any

from .code import Code, Edit, is_docstring
from .expressions import OPERATORS
from .kinds import Kind

_LOOPS = (ast.For, ast.While)
_IN_PLACE = ("sort", "reverse", "append", "extend", "remove", "insert", "shuffle")


def statement_edits(code: Code, node: ast.stmt, known: Collection[str]) -> Iterator[Edit]:
    """Yield the edits of one statement. `known` holds the names defined outside the cell."""
    if isinstance(node, ast.FunctionDef):
        yield from _function_edits(code, node, known)
        return
    if isinstance(node, (ast.ClassDef, ast.Import, ast.ImportFrom)):
        return
    if isinstance(node, ast.Expr):
        yield from _bare_expression_edits(code, node)
    elif isinstance(node, ast.Return):
        yield from _return_edits(code, node)
    elif isinstance(node, ast.Assign):
        yield from _assignment_edits(code, node)
    elif isinstance(node, ast.AugAssign):
        yield from _augmented_edits(code, node)
    elif isinstance(node, (ast.If, ast.While)):
        yield from _condition_edits(code, node)
    elif isinstance(node, ast.For):
        yield from _for_edits(code, node)
    elif isinstance(node, (ast.Break, ast.Continue, ast.Pass)):
        for other in ("break", "continue", "return"):
            yield code.replace(Kind.LEAVING, node, other)
    elif isinstance(node, ast.Raise) and "NotImplementedError" not in code.text(node):
        yield code.replace(Kind.EXIT, node, "return")
    if isinstance(node, _LOOPS):
        yield from _renewals(code, node)
    if code.has_its_own_line(node):
        yield from _moves(code, node)
        yield code.replace(Kind.NEEDLESS, node, "pass")


def _function_edits(code: Code, node: ast.FunctionDef, known: Collection[str]) -> Iterator[Edit]:
    body = [statement for statement in node.body if not is_docstring(statement)]
    if not body:
        return
    parameters = [parameter.arg for parameter in node.args.args]
    lengths = [f"len({name})" for name in parameters]
    if len(parameters) == 2:
        first, second = node.args.args
        yield code.splice(
            Kind.ORDER, code.start(first), code.end(second), ", ".join(parameters[::-1])
        )
    if not isinstance(body[-1], ast.Return):
        last_line = body[-1].end_lineno or node.lineno
        for value in (*code.variables(node), "False", "True", "0", *lengths):
            yield code.after(Kind.LAST_RETURN, body[-1], last_line, f"return {value}")
    for name in parameters:
        for value in ("0", name, "None", "False"):
            guard = f"if len({name}) == 0: return {value}"
            yield code.before(Kind.EMPTY, body[0], node.lineno, guard)

    for inner in ast.walk(node):
        if not isinstance(inner, ast.Name):
            continue
        is_unknown = inner.id not in known and inner.id not in code.variables(node)
        if inner.id in sys.stdlib_module_names and is_unknown:
            yield code.before(Kind.IMPORT, body[0], inner.lineno, f"import {inner.id}")
    for outer in code.tree.body:  # a list that is made outside keeps its items between calls
        if isinstance(outer, ast.Assign):
            yield code.before(Kind.SCOPE, body[0], outer.lineno, code.text(outer))


def _bare_expression_edits(code: Code, node: ast.Expr) -> Iterator[Edit]:
    value, text = node.value, code.text(node.value)
    if isinstance(value, ast.Call) and code.text(value.func) == "print":
        arguments = ", ".join(code.text(argument) for argument in value.args)
        yield code.replace(Kind.PRINT_FOR_RETURN, node, f"return {arguments}").as_habit("print")
        yield code.after(Kind.LEAVING, node, node.lineno, "return")
        for word in ("break", "continue"):
            yield code.after(Kind.LEAVING, node, node.lineno, word)
        return
    if text in ("exit()", "quit()", "sys.exit()"):
        yield code.replace(Kind.EXIT, node, "return").as_habit("exit")
    if isinstance(value, ast.Call) and code.text(value.func) == "sorted" and value.args:
        kept = code.replace(Kind.RESULT_DROPPED, node, f"{code.text(value.args[0])} = {text}")
        yield kept.as_habit("sorted")
    if isinstance(value, ast.Compare):
        yield code.between(Kind.EQUALS_SIGN, value.left, value.comparators[0], "==", "=")
    if _list_changed_by(code, value):
        return  # its result is None
    yield code.replace(Kind.RESULT_DROPPED, node, f"return {text}")
    yield code.replace(Kind.RESULT_DROPPED, node, f"print({text})")
    if code.has_its_own_line(node) and isinstance(code.parent(node), _LOOPS):
        yield code.replace(Kind.RESULT_DROPPED, node, f"if {text}: break")
    for name in code.variables(node):
        yield code.replace(Kind.RESULT_DROPPED, node, f"{name} = {text}")


def _return_edits(code: Code, node: ast.Return) -> Iterator[Edit]:
    for other in ("break", "continue"):
        yield code.replace(Kind.LEAVING, node, other)
    if node.value is None:
        for name in code.variables(node):
            yield code.replace(Kind.LAST_RETURN, node, f"return {name}")
        return
    text = code.text(node.value)
    yield code.replace(Kind.RETURN_FOR_PRINT, node, f"print({text})")
    yield code.replace(Kind.RETURN_FOR_PRINT, node, f"print({text}); return")
    yield code.replace(Kind.NEGATION, node.value, f"not ({text})")
    has_fixed_values = any(isinstance(inner, ast.Constant) for inner in ast.walk(node))
    is_fixed = has_fixed_values and not isinstance(node.value, (ast.Subscript, ast.BinOp))
    for name in code.variables(node):
        kind = Kind.FIXED_RESULT if is_fixed else Kind.RESULT
        yield code.replace(kind, node, f"return {name}")
    if changed := _list_changed_by(code, node.value):
        yield code.replace(Kind.NO_RESULT, node, f"{text}; return {changed}")


def _list_changed_by(code: Code, value: ast.expr) -> str:
    """Return the list that a call such as `items.sort()` changes, or '' for any other value."""
    if not (isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute)):
        return ""
    if value.func.attr == "shuffle" and value.args:
        return code.text(value.args[0])
    return code.text(value.func.value) if value.func.attr in _IN_PLACE else ""


def _assignment_edits(code: Code, node: ast.Assign) -> Iterator[Edit]:
    target, value = code.text(node.targets[0]), code.text(node.value)
    if isinstance(node.value, ast.UnaryOp) and value.startswith(("+", "-")):  # count =+ 1
        yield code.replace(Kind.EQUALS_SIGN, node, f"{target} {value[0]}= {value[1:]}")
    if target.isidentifier() and f"{target}(" in value:  # sum = sum(numbers)
        rest = re.sub(rf"\b{target}\b(?!\()", "_renamed", code.source[code.start(node) :])
        yield code.splice(Kind.HIDDEN_NAME, code.start(node), len(code.source), rest)
    if target not in value.split():
        yield code.replace(Kind.ASSIGNMENT, node, f"{target} += {value}")
        yield code.replace(Kind.ASSIGNMENT, node, f"{target}.append({value})")
    if isinstance(node.value, ast.Compare):  # a flag that each round of a loop overwrites
        for word in ("or", "and"):
            yield code.replace(Kind.ASSIGNMENT, node, f"{target} = {target} {word} {value}")
    yield code.replace(Kind.ORDER, node, f"{value} = {target}")
    if isinstance(node.targets[0], ast.Attribute):  # random.seed = 7
        yield code.replace(Kind.CALL, node, f"{target}({value})")
    if changed := _list_changed_by(code, node.value):
        yield code.replace(Kind.NO_RESULT, node, f"{value}; {target} = {changed}")


def _augmented_edits(code: Code, node: ast.AugAssign) -> Iterator[Edit]:
    target, value = code.text(node.target), code.text(node.value)
    yield code.replace(Kind.ASSIGNMENT, node, f"{target} = {value}")
    yield code.replace(Kind.ASSIGNMENT, node, f"{target}.append({value})")
    _, others = OPERATORS.get(type(node.op), ("", ()))
    for sign in others:
        yield code.replace(Kind.ASSIGNMENT, node, f"{target} {sign}= {value}")


def _condition_edits(code: Code, node: ast.If | ast.While) -> Iterator[Edit]:
    yield code.replace(Kind.NEGATION, node.test, f"not ({code.text(node.test)})")
    if isinstance(node.test, (ast.Name, ast.Subscript)):  # 0 counts as false
        yield code.replace(Kind.BOUND, node.test, f"{code.text(node.test)} is not None")
    if isinstance(node, ast.If) and not node.orelse:
        yield code.replace(Kind.CONDITION, node.test, "True")
    start = code.start(node)
    if code.text(node).startswith("while"):
        yield code.splice(Kind.REPETITION, start, start + len("while"), "if")
    elif code.text(node).startswith("elif"):
        yield code.splice(Kind.BRANCH, start, start + len("elif"), "if").as_habit("elif")
        yield code.splice(Kind.BRANCH, start, code.end(node.test), "else")
    else:
        yield code.splice(Kind.REPETITION, start, start + len("if"), "while")
        yield code.splice(Kind.BRANCH, start, start + len("if"), "elif")
    if isinstance(node, ast.If) and not isinstance(node.body[-1], (ast.Return, ast.Break)):
        yield code.after(Kind.LEAVING, node.body[-1], node.body[-1].lineno, "break")


def _for_edits(code: Code, node: ast.For) -> Iterator[Edit]:
    items = code.text(node.iter)
    for other in (
        f"range({items})",
        f"range(len({items}))",
        f"list({items})",
        f"enumerate({items})",
    ):
        yield code.replace(Kind.LOOP_ITEMS, node.iter, other)
    if items.startswith("range(len("):
        yield code.replace(Kind.LOOP_ITEMS, node.iter, items[len("range(len") : -1])
    if items.startswith("("):  # range was forgotten before its brackets
        yield code.replace(Kind.LOOP_ITEMS, node.iter, f"range{items}")
    if count := re.fullmatch(r"range\((\w+)\)", items):  # some rounds may add nothing to a list
        for name in dict.fromkeys(re.findall(r"(\w+)\.append", code.text(node))):
            head = f"while len({name}) < {count[1]}:"
            yield code.replace_line(Kind.ROUNDS, node.lineno, head)
    yield from _renamed_loop_variable(code, node)


def _renamed_loop_variable(code: Code, node: ast.For) -> Iterator[Edit]:
    """Give a loop's variable, and one use of it, a new name if a parameter has the old one."""
    name, function = code.text(node.target), code.scope_of(node)
    if not any(isinstance(inner, ast.arg) and inner.arg == name for inner in ast.walk(function)):
        return
    for use in ast.walk(node.body[0]):
        if isinstance(use, ast.Name) and use.id == name:
            between = code.source[code.end(node.target) : code.start(use)]
            renamed = f"_item{between}_item"
            yield code.splice(Kind.HIDDEN_NAME, code.start(node.target), code.end(use), renamed)


def _renewals(code: Code, loop: ast.For | ast.While) -> Iterator[Edit]:
    """Count a variable up in each round, or repeat there an assignment from above the loop."""
    first, last = loop.body[0], loop.body[-1]
    for earlier in code.block_of(loop):
        if earlier is loop:
            break
        if not isinstance(earlier, ast.Assign):
            continue
        again = code.text(earlier)
        yield code.before(Kind.UPDATE, first, loop.lineno, again)
        yield code.after(Kind.UPDATE, last, loop.lineno, again)
        if isinstance(earlier.value, ast.Constant):
            for sign in "+-":
                step = f"{code.text(earlier.targets[0])} {sign}= 1"
                yield code.after(Kind.UPDATE, last, loop.lineno, step)


def _moves(code: Code, node: ast.stmt) -> Iterator[Edit]:
    """Move a statement into a block beside it, out of its own, or past its neighbour."""
    block = code.block_of(node)
    position = block.index(node)
    above = block[position - 1] if position else None
    below = block[position + 1] if position + 1 < len(block) else None

    inner: Any = above
    while hasattr(inner, "body") and not isinstance(inner, ast.FunctionDef):
        yield _moved(code, Kind.BLOCK, node, inner.body[-1], is_before=False)
        inner = (getattr(inner, "orelse", None) or inner.body)[-1]
        yield _moved(code, Kind.BLOCK, node, inner, is_before=False)
    if isinstance(below, (*_LOOPS, ast.Try)):
        yield _moved(code, Kind.BLOCK, node, below.body[0], is_before=True)
    if below:
        yield _moved(code, Kind.SEQUENCE, node, below, is_before=False)
    if position + 2 < len(block):
        yield _moved(code, Kind.SEQUENCE, node, block[-1], is_before=False)
    if position > 1:
        yield _moved(code, Kind.SEQUENCE, node, block[0], is_before=True)

    outer = code.parent(node)
    while outer and not isinstance(outer, (ast.FunctionDef, ast.Module, ast.ClassDef)):
        if isinstance(outer, ast.stmt) and code.has_its_own_line(outer):
            yield _moved(code, Kind.BLOCK, node, outer, is_before=False)
            if isinstance(outer, _LOOPS):
                yield _moved(code, Kind.BLOCK, node, outer, is_before=True)
        outer = code.parent(outer)


def _moved(code: Code, kind: Kind, node: ast.stmt, target: ast.stmt, is_before: bool) -> Edit:
    """Return the edit that puts a statement right above or below `target`, in that one's block."""
    lines = [[line] for line in code.lines]
    for number in range(node.lineno, (node.end_lineno or 0) + 1):
        lines[number - 1] = []
    if len(code.block_of(node)) == 1:
        lines[node.lineno - 1] = [code.indentation(node) + "pass"]
    moved = code.lines_of(node, code.indentation(target))
    if is_before:
        lines[target.lineno - 1] = moved + lines[target.lineno - 1]
    else:
        lines[(target.end_lineno or 0) - 1] += moved
    return Edit(kind, node.lineno, "\n".join(line for group in lines for line in group))
