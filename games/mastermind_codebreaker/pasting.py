"""Recognizes a second copy of the scoring code."""

from __future__ import annotations

import ast
import re

from pegboard import Work


def pasted_scoring(work: Work, *names: str) -> tuple[str, bool]:
    """Return a function that may score by itself beside `check_guess`, and whether that is plain.

    It is plain if it looks at colors as well as at places. To count places only suggests it, and
    to compare places without counting is a test for equality.
    """
    program = work.program
    used = program.reached(*names, avoiding=program.reached("check_guess"))
    functions = {name: program.functions[name] for name in used}
    # Two scores may be compared item by item, which looks just like two codes.
    scores = {name: scores_in(function) for name, function in functions.items()}
    given_a_score = {
        ast.unparse(call.func)
        for name, function in functions.items()
        for call in ast.walk(function)
        if isinstance(call, ast.Call) and any(names_in(arg) & scores[name] for arg in call.args)
    }
    suspect = ""
    for name, function in functions.items():
        nodes = () if name in given_a_score else ast.walk(function)
        found = [
            node for node in nodes if compares_pegs(node) and not names_in(node) & scores[name]
        ]
        if found and re.search(
            r"\.count\(|\.remove\(\w+(\[\w+\])?\)|Counter\(| in (secret|code)\b",
            ast.unparse(function),
        ):
            return name, True
        if found and not _only_tests_equality(function):
            suspect = name
    return suspect, False


def _only_tests_equality(function: ast.stmt) -> bool:
    return not re.search(r"\+=? 1\b|\b(sum|len)\([(\[]", ast.unparse(function))


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def scores_in(function: ast.stmt) -> set[str]:
    """Return `check_guess`, and the variables that are given its result."""
    assignments = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    scored = (node for node in assignments if "check_guess" in names_in(node))
    return {"check_guess"}.union(*(names_in(target) for node in scored for target in node.targets))


def compares_pegs(node: ast.AST) -> bool:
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
