"""The edits within one expression: an operator, a value, a name, brackets or a conversion."""

from __future__ import annotations

import ast
import builtins
import difflib
import math
import random
import re
from collections.abc import Collection, Iterator
from itertools import combinations, pairwise
from typing import Any

from .code import Code, Edit
from .kinds import Kind

# For each comparison: how it is written, the same with the other boundary, and other comparisons.
_COMPARISONS: dict[type, tuple[str, str, tuple[str, ...]]] = {
    ast.Lt: ("<", "<=", (">", ">=", "==", "!=")),
    ast.LtE: ("<=", "<", (">=", ">", "==")),
    ast.Gt: (">", ">=", ("<", "<=", "==", "!=")),
    ast.GtE: (">=", ">", ("<=", "<", "==")),
    ast.Eq: ("==", "", ("!=", "in", "<=", ">=", "<", ">")),
    ast.NotEq: ("!=", "", ("==", "not in", "<", ">")),
    ast.Is: ("is", "", ("==", "is not", "in")),
    ast.IsNot: ("is not", "", ("!=", "is", "not in")),
    ast.In: ("in", "", ("not in", "==")),
    ast.NotIn: ("not in", "", ("in", "!=")),
}
OPERATORS: dict[type, tuple[str, tuple[str, ...]]] = {
    ast.Add: ("+", ("-", "*")),
    ast.Sub: ("-", ("+",)),
    ast.Mult: ("*", ("+", "/", "**")),
    ast.Div: ("/", ("//", "%", "*")),
    ast.FloorDiv: ("//", ("/", "%")),
    ast.Mod: ("%", ("//", "/")),
    ast.Pow: ("**", ("*",)),
    ast.BitXor: ("^", ("**",)),
    ast.BitAnd: ("&", ("and", "|")),
    ast.BitOr: ("|", ("or", "&")),
}
# Functions and methods that are easily taken for one another.
_RELATED = (
    ("lower", "upper", "capitalize", "title"),
    ("append", "extend"),
    ("remove", "pop"),
    ("index", "count", "find"),
    ("min", "max"),
    ("any", "all"),
    ("int", "float", "str"),
    ("list", "tuple", "set"),
    ("randint", "randrange"),
    ("choice", "choices"),
    ("isdigit", "isalpha"),
    ("startswith", "endswith"),
    ("keys", "values", "items"),
    ("read", "readline", "readlines"),
)
_CONVERSIONS = ("int", "str", "float", "list", "tuple", "set", "sorted", "len", "bool", "abs")
_TEXT_METHODS = ("lower", "upper", "strip")


def expression_edits(code: Code, node: ast.expr, known: Collection[str]) -> Iterator[Edit]:
    """Yield the edits of one node. `known` holds the names that are defined outside the cell."""
    if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        if isinstance(node, ast.Name):
            yield from _other_variables(code, node)
        elif isinstance(node, ast.Tuple) and len(node.elts) == 2:
            yield _swapped(code, *node.elts)
        return
    if isinstance(node, ast.Compare):
        yield from _comparison_edits(code, node)
    elif isinstance(node, ast.BoolOp):
        yield from _and_or_edits(code, node)
    elif isinstance(node, ast.BinOp):
        yield from _operator_edits(code, node)
    elif isinstance(node, ast.UnaryOp):
        kind = Kind.NEGATION if isinstance(node.op, ast.Not) else Kind.OPERATOR
        yield code.replace(kind, node, f"({code.text(node.operand)})")
    elif isinstance(node, ast.Constant):
        yield from _constant_edits(code, node, known)
    elif isinstance(node, ast.JoinedStr):
        yield from _f_string_edits(code, node)
    elif isinstance(node, ast.Name):
        yield from _name_edits(code, node, known)
    elif isinstance(node, ast.Call):
        yield from _call_edits(code, node)
    elif isinstance(node, (ast.Tuple, ast.List)):
        yield from _sequence_edits(code, node)
    elif isinstance(node, ast.Attribute) and not _is_called(code, node):
        yield code.replace(Kind.NOT_CALLED, node, f"{code.text(node)}()").as_habit("method")
    elif isinstance(node, ast.Subscript):
        yield code.replace(Kind.CALL, node, f"{code.text(node.value)}({code.text(node.slice)})")
        item = code.replace(Kind.LOOP_ITEMS, node, code.text(node.slice))
        yield item.as_habit("an item as its position")
        yield code.replace(Kind.TYPE, node, code.text(node.value))
    if isinstance(node, (ast.Name, ast.Call, ast.Subscript, ast.BinOp)) and _is_a_value(code, node):
        yield from _value_edits(code, node)


def _is_called(code: Code, node: ast.expr) -> bool:
    return getattr(code.parent(node), "func", None) is node


def _is_a_value(code: Code, node: ast.expr) -> bool:
    """Tell whether a node's value is used. That of a line such as `print(x)` is not."""
    return not (_is_called(code, node) or isinstance(code.parent(node), ast.Expr))


def _comparison_edits(code: Code, node: ast.Compare) -> Iterator[Edit]:
    operands = pairwise([node.left, *node.comparators])
    for operator, (left, right) in zip(node.ops, operands, strict=True):
        old, boundary, others = _COMPARISONS[type(operator)]
        if boundary:
            yield code.between(Kind.BOUNDARY, left, right, old, boundary).as_habit(old)
        for new in others:
            edit = code.between(Kind.COMPARISON, left, right, old, f" {new} ")
            yield edit.as_habit(f"{old} for {new}") if new == others[0] else edit
        if isinstance(operator, (ast.In, ast.NotIn)):
            yield _swapped(code, left, right)
        elif isinstance(operator, (ast.Lt, ast.Gt, ast.LtE, ast.GtE)):
            yield from _compared_parts(code, left, right, old)
    if len(node.ops) == 1 and old in ("<", "<=", ">", ">="):  # the other end of a range
        whole, value = code.text(node), code.text(node.left)
        other_end = f"and {value} >= 0" if old.startswith("<") else f"or {value} < 0"
        yield code.replace(Kind.BOUND, node, f"({whole} {other_end})")


def _compared_parts(code: Code, left: ast.expr, right: ast.expr, sign: str) -> Iterator[Edit]:
    """Compare one part of each side, such as the second item of two pairs."""
    if isinstance(left, ast.Constant) or isinstance(right, ast.Constant):
        return
    ours, theirs = f"({code.text(left)})", f"({code.text(right)})"
    for new in (
        f"{ours}[1] {sign} {theirs}[1]",
        f"{ours}[1] {sign} {theirs}",
        f"{ours} {sign} {theirs}[1]",
        f"len{ours} {sign} len{theirs}",
    ):
        yield code.splice(Kind.COMPARED, code.start(left), code.end(right), new)


def _and_or_edits(code: Code, node: ast.BoolOp) -> Iterator[Edit]:
    old, new = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
    parts = [f"({code.text(value)})" for value in node.values]
    for left, right in pairwise(node.values):
        yield code.between(Kind.AND_OR, left, right, old, new).as_habit(old)
    yield code.replace(Kind.AND_OR, node, f" {new} ".join(parts))
    yield code.replace(Kind.AND_OR, node, f"({code.text(node)})")
    if isinstance(code.parent(node), (ast.List, ast.Tuple)):  # ["a" or "b"]
        yield code.replace(Kind.WHOLE_COMPARISON, node, ", ".join(parts))

    first = node.values[0]
    if isinstance(first, ast.Compare):  # x == 1 or 2
        comparison = f"{code.text(first.left)} {_COMPARISONS[type(first.ops[0])][0]}"
        for index, value in enumerate(node.values):
            if not isinstance(value, (ast.Compare, ast.BoolOp)):
                parts[index] = f"{comparison} {parts[index]}"
        has_a_bare_value = any(part.startswith(comparison) for part in parts)
        for word in (old, new) if has_a_bare_value else ():
            edit = code.replace(Kind.WHOLE_COMPARISON, node, f" {word} ".join(parts))
            yield edit.as_habit(f"bare value with {word}")
    outer = code.parent(node)
    if isinstance(outer, ast.Compare) and outer.comparators == [node]:  # x == (1 or 2)
        word = "in" if isinstance(outer.ops[0], ast.Eq) else "not in"
        members = f"{code.text(outer.left)} {word} ({', '.join(parts)})"
        yield code.replace(Kind.WHOLE_COMPARISON, outer, members)
    for left_out in node.values:
        rest = [f"({code.text(value)})" for value in node.values if value is not left_out]
        yield code.replace(Kind.CONDITION, node, f" {old} ".join(rest))


def _operator_edits(code: Code, node: ast.BinOp) -> Iterator[Edit]:
    old, others = OPERATORS.get(type(node.op), ("", ()))
    for new in others:
        yield code.between(Kind.OPERATOR, node.left, node.right, old, f" {new} ")
    yield _swapped(code, node.left, node.right)
    kind = Kind.OFF_BY_ONE if code.text(node.right) == "1" else Kind.PART
    yield code.replace(kind, node, f"({code.text(node.left)})")
    if isinstance(node.left, ast.BinOp) and type(node.left.op) in OPERATORS:  # a * b + c
        inner, sign = node.left, OPERATORS[type(node.left.op)][0]
        rest = f"({code.text(inner.right)}) {old} ({code.text(node.right)})"
        yield code.replace(Kind.OPERATOR, node, f"({code.text(inner.left)}) {sign} ({rest})")
    if isinstance(node.right, ast.BinOp) and type(node.right.op) in OPERATORS:  # a + b / c
        inner, sign = node.right, OPERATORS[type(node.right.op)][0]
        first = f"({code.text(node.left)}) {old} ({code.text(inner.left)})"
        yield code.replace(Kind.OPERATOR, node, f"({first}) {sign} ({code.text(inner.right)})")


def _swapped(code: Code, left: ast.expr, right: ast.expr) -> Edit:
    middle = code.source[code.end(left) : code.start(right)]
    new = code.text(right) + middle + code.text(left)
    return code.splice(Kind.ORDER, code.start(left), code.end(right), new)


def _constant_edits(code: Code, node: ast.Constant, known: Collection[str]) -> Iterator[Edit]:
    value, outer = node.value, code.parent(node)
    if isinstance(outer, ast.Call) and outer.args == [node] and " " not in str(value):
        for name in code.variables(node)[:3]:  # open("scores.csv"), or random.seed(42)
            yield code.replace(Kind.WRITTEN_OUT, node, name)
    if isinstance(value, bool):
        yield code.replace(Kind.CONSTANT, node, str(not value)).as_habit("True and False")
        yield code.replace(Kind.CONSTANT, node, "None")
    elif isinstance(value, int):
        yield code.replace(Kind.OFF_BY_ONE, node, f"({value - 1})")
        yield code.replace(Kind.OFF_BY_ONE, node, f"({value + 1})")
        yield code.replace(Kind.QUOTES, node, repr(str(value))).as_habit("unquoted number")
        for other in ("0", "1", "(-1)"):
            yield code.replace(Kind.CONSTANT, node, other)
    elif value is None:
        for other in ("False", "0", "[]"):
            yield code.replace(Kind.CONSTANT, node, other)
    elif isinstance(value, str):
        if value in known:
            yield code.replace(Kind.QUOTES, node, value).as_habit("quoted name")
        yield from _string_edits(code, node, value)


def _string_edits(code: Code, node: ast.Constant, text: str) -> Iterator[Edit]:
    if "{" in text:
        yield code.replace(Kind.FORMAT, node, f"f{code.text(node)}").as_habit("f-string")
    if text in ("True", "False", "None", *code.variables(node)) or text.isdecimal():
        habit = "quoted variable" if text in code.variables(node) else "quoted value"
        yield code.replace(Kind.QUOTES, node, text).as_habit(habit)
    if glued := re.search(r"""['"] +['"]""", code.text(node)[1:-1]):  # ["a" "b"]
        place = code.start(node) + glued.start() + 2
        yield code.splice(Kind.SYNTAX, place, place, ",")
    if " " in text.strip():
        return
    for change in (str.lower, str.upper, str.capitalize):
        if change(text) != text:
            yield code.replace(Kind.CAPITALS, node, repr(change(text))).as_habit(change.__name__)
    for other in code.nodes:  # another word of the same cell, such as 'user' for 'computer'
        is_a_word = isinstance(other, ast.Constant) and str(other.value).isalpha()
        if is_a_word and isinstance(other.value, str) and text.isalpha():
            pair = " and ".join(sorted([text, other.value]))  # together, these edits swap the two
            yield code.replace(Kind.CONSTANT, node, repr(other.value)).as_habit(pair)
    if not text:
        yield code.replace(Kind.TYPE, node, "[]")


def _f_string_edits(code: Code, node: ast.JoinedStr) -> Iterator[Edit]:
    """Change what stands in each pair of braces."""
    for field in re.finditer(r"\{([^{}:!]+)", code.text(node)):
        start, end = (code.start(node) + offset for offset in field.span(1))
        for sign in "+-":
            yield code.splice(Kind.OFF_BY_ONE, start, end, f"{field[1]} {sign} 1")
        yield code.splice(Kind.CALL, start, end, f"{field[1]}()")
        for word in re.finditer(r"\b[A-Za-z_]\w*\b(?!\()", field[1]):
            for name in code.variables(node):
                yield code.splice(Kind.NAME, start + word.start(), start + word.end(), name)
        for number in re.finditer(r"\b\d+\b", field[1]):
            for value in (int(number[0]) - 1, int(number[0]) + 1):
                first, last = start + number.start(), start + number.end()
                yield code.splice(Kind.OFF_BY_ONE, first, last, str(value))


def _name_edits(code: Code, node: ast.Name, known: Collection[str]) -> Iterator[Edit]:
    name, variables = node.id, code.variables(node)
    defined = sorted({*variables, *code.variables(code.tree), *known, *vars(builtins)})
    if name not in defined:
        yield code.replace(Kind.QUOTES, node, repr(name)).as_habit("unquoted")
        spellings = {other.lower(): other for other in defined}
        for close in difflib.get_close_matches(name.lower(), spellings, n=2):
            yield code.replace(Kind.NAME, node, spellings[close]).as_habit(f"{name} as {close}")
        for other in variables:
            yield code.replace(Kind.NAME, node, other).as_habit(f"{name} for {other}")
        for module in (math, random):
            if hasattr(module, name):
                whole_name = f"__import__({module.__name__!r}).{name}"
                yield code.replace(Kind.IMPORT, node, whole_name).as_habit(module.__name__)
    if _is_called(code, node):
        return
    is_a_module = isinstance(code.parent(node), ast.Attribute)
    if name not in variables and not (name.isupper() or is_a_module):
        for arguments in ("", *variables[:4]):
            yield code.replace(Kind.NOT_CALLED, node, f"{name}({arguments})")
    yield from _other_variables(code, node)
    if name in variables:
        for constant in code.outer_names(node):
            if constant.isupper():
                yield code.replace(Kind.NAME, node, constant)
        match code.parent(node):
            case ast.Return():
                yield code.replace(Kind.QUOTES, node, repr(name)).as_habit("returned name")
            case ast.Compare(ops=[ast.Eq() | ast.NotEq()]):
                yield code.replace(Kind.QUOTES, node, repr(name))
                yield code.replace(Kind.COMPARED, node, f"{name}[0]")


def _other_variables(code: Code, node: ast.Name) -> Iterator[Edit]:
    statement: Any = node
    while not isinstance(statement, ast.stmt):
        statement = code.parent(statement)
    for name in code.variables(node):
        # `a += a` in a loop would fill the memory within moments.
        doubles = isinstance(statement, ast.AugAssign) and code.text(statement.target) == name
        if name != node.id and not doubles:
            yield code.replace(Kind.NAME, node, name)


def _call_edits(code: Code, node: ast.Call) -> Iterator[Edit]:
    function = node.func
    name = getattr(function, "attr", None) or getattr(function, "id", "")
    end = code.end(function)
    for related in _RELATED:
        for other in related if name in related else ():
            yield code.splice(Kind.FUNCTION, end - len(name), end, other)
    for left, right in combinations(node.args[:4], 2):
        yield _swapped(code, left, right)

    arguments = [code.text(argument) for argument in node.args]
    if name in _TEXT_METHODS and isinstance(function, ast.Attribute):
        yield code.replace(Kind.CAPITALS, node, code.text(function.value))
    if len(arguments) == 1:
        yield code.replace(Kind.CALL, node, f"{code.text(function)}[{arguments[0]}]")
        if name in (*_CONVERSIONS, "print", "range"):
            yield code.replace(Kind.NEEDLESS_CALL, node, f"({arguments[0]})").as_habit(f"no {name}")
    if len(arguments) > 1 and name != "print":  # they may be meant as one list
        yield code.replace(Kind.CALL, node, f"{code.text(function)}([{', '.join(arguments)}])")
        yield code.replace(Kind.CALL, node, f"{code.text(function)}(({', '.join(arguments)}))")
    if name == "sample" and len(arguments) == 2:
        with_repeats = f"choices({arguments[0]}, k={arguments[1]})"
        yield code.splice(Kind.FUNCTION, end - len(name), code.end(node), with_repeats)
    if name == "range" and len(arguments) == 1:
        for bounds in (f"1, {arguments[0]}", f"1, {arguments[0]} + 1"):
            yield code.replace(Kind.OFF_BY_ONE, node, f"range({bounds})")
    if isinstance(function, ast.Name) and not hasattr(builtins, name):
        yield code.replace(Kind.CALL, node, f"{name}({', '.join(arguments[:-1])})")
        for variable in code.variables(node):
            yield code.replace(Kind.CALL, node, f"{name}({', '.join([*arguments, variable])})")
            if not arguments:  # its result from an earlier call may be what is meant
                yield code.replace(Kind.CALLED_AGAIN, node, variable)
    for keyword in node.keywords:
        yield code.replace(Kind.PART, keyword, "")


def _sequence_edits(code: Code, node: ast.Tuple | ast.List) -> Iterator[Edit]:
    items = ", ".join(code.text(item) for item in node.elts)
    other_type = f"[{items}]" if isinstance(node, ast.Tuple) else f"({items},)"
    if items:
        yield code.replace(Kind.LIST_OR_TUPLE, node, other_type).as_habit(type(node).__name__)
    else:
        yield code.replace(Kind.TYPE, node, "''")
    if len(node.elts) == 1:
        yield code.replace(Kind.TYPE, node, f"({items})")
    if len(node.elts) == 2:
        yield _swapped(code, *node.elts)


def _conversions(outer: ast.AST) -> tuple[str, ...]:
    """Return the conversions that could help a value, by what it is a part of."""
    match outer:
        case ast.Subscript() | ast.Call(ast.Name("range")) | ast.BinOp(op=ast.Sub() | ast.Mod()):
            return "int", "len"
        case ast.Call(ast.Name("len" | "input")) | ast.For():
            return ("str",)
        case ast.Call():
            return "int", "str"
        case ast.Tuple() | ast.List() | ast.If() | ast.While() | ast.BoolOp() | ast.UnaryOp():
            return ()
    return "int", "str", "len"


def _value_edits(code: Code, node: ast.expr) -> Iterator[Edit]:
    """Add or take away one, convert the value, or change its capitals."""
    text, outer = f"({code.text(node)})", code.parent(node)
    is_container = isinstance(outer, (ast.Attribute, ast.Subscript)) and outer.value is node
    if is_container and isinstance(outer, ast.Attribute):
        return
    if is_container:
        yield code.replace(Kind.TYPE, node, f"str{text}")
        return
    for sign in "+-":
        yield code.replace(Kind.OFF_BY_ONE, node, f"({text} {sign} 1)")
    for conversion in _conversions(outer):
        edit = code.replace(Kind.TYPE, node, conversion + text)
        is_in_a_sum = isinstance(outer, ast.BinOp) and isinstance(outer.op, ast.Add)
        if conversion == "int" and text.startswith("(input("):
            yield edit._replace(kind=Kind.TYPED_TEXT).as_habit("int of input")
        elif conversion == "str" and is_in_a_sum and re.search("['\"]", code.text(outer)):
            yield edit.as_habit("a number joined to text")
        else:
            yield edit.as_habit(conversion + text) if is_in_a_sum else edit
    if isinstance(node, ast.Call) and isinstance(outer, ast.Call):
        yield code.replace(Kind.TYPE, node, f"list{text}")
    if isinstance(outer, (ast.Return, ast.Assign)):
        for conversion in ("list", "tuple", "float"):
            yield code.replace(Kind.TYPE, node, conversion + text)
    if isinstance(outer, (ast.AugAssign, ast.BinOp)):
        yield code.replace(Kind.TYPE, node, f"[{text}]")
    if isinstance(outer, (ast.Return, ast.Assign, ast.Compare)):
        for method in ("lower", "upper"):
            yield code.replace(Kind.CAPITALS, node, f"{text}.{method}()")
    if isinstance(outer, ast.Compare) and isinstance(node, ast.Name):  # a position for its item
        for variable in code.variables(node)[:3]:
            yield code.replace(Kind.LOOP_ITEMS, node, f"{variable}[{node.id}]")
