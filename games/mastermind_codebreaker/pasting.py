"""Recognizes a second copy of the scoring code, for the rubric's row on function independence."""

from __future__ import annotations

import ast
import re

from pegboard import Work

# Code that looks for a color anywhere in a code, as scoring the white pegs needs.
_LOOKS_AT_COLORS = re.compile(r"\.count\(|\.remove\(\w+(\[\w+\])?\)|Counter\(| in (secret|code)\b")


def pasted_scoring(work: Work, *names: str) -> tuple[str, bool]:
    """Find a function that scores guesses by itself, instead of calling `check_guess`.

    Only the functions that `names` reach are searched. Return its name, or "", and whether the case
    is certain. It is certain if the function compares places and looks at colors too. Counting
    equal places only suggests a scorer. Comparing places without counting is a test for equality.
    """
    program = work.program
    used = program.reached(*names, avoiding=program.reached("check_guess"))
    functions = {name: program.functions[name] for name in used}
    # Two scores may be compared item by item, which looks just like two codes.
    scores = {name: scores_in(function) for name, function in functions.items()}
    given_a_score = set()
    for name, function in functions.items():
        for node in ast.walk(function):
            if isinstance(node, ast.Call) and any(
                names_in(arg) & scores[name] for arg in node.args
            ):
                given_a_score.add(ast.unparse(node.func))
    suspect = ""
    for name, function in functions.items():
        if name in given_a_score:
            continue
        comparisons = [node for node in ast.walk(function) if compares_pegs(node)]
        if all(names_in(comparison) & scores[name] for comparison in comparisons):
            continue  # it compares nothing, or only scores
        if _LOOKS_AT_COLORS.search(ast.unparse(function)):
            return name, True
        if not _only_tests_equality(function):
            suspect = name
    return suspect, False


def _only_tests_equality(function: ast.stmt) -> bool:
    """Tell whether a function counts nothing."""
    return not re.search(r"\+=? 1\b|\b(sum|len)\([(\[]", ast.unparse(function))


def names_in(tree: ast.AST) -> set[str]:
    """Return every variable name that occurs in a tree."""
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def scores_in(function: ast.stmt) -> set[str]:
    """Return `check_guess`, and the variables that are given its result."""
    names = {"check_guess"}
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and "check_guess" in names_in(node):
            for target in node.targets:
                names |= names_in(target)
    return names


def _comparisons_in(tree: ast.AST) -> list[ast.Compare]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Compare)]


def compares_pegs(node: ast.AST) -> bool:
    """Recognize the heart of a scorer: two codes compared place by place, or color by color."""
    match node:
        # guess[i] == code[i]
        case ast.Compare(
            ast.Subscript(left, ast.Name(i)),
            [ast.Eq() | ast.NotEq()],
            [ast.Subscript(right, ast.Name(j))],
        ):
            return i == j and ast.dump(left) != ast.dump(right)
        # min(guess.count(color), code.count(color))
        case ast.Call(
            ast.Name("min"),
            [ast.Call(ast.Attribute(attr="count")), ast.Call(ast.Attribute(attr="count"))],
        ):
            return True
        # for i, peg in enumerate(guess): ... peg == code[i]
        case ast.For(ast.Tuple([ast.Name(i), ast.Name(peg)]), ast.Call(ast.Name("enumerate"))):
            other = rf"\w+\[{i}\]"
            pattern = f"{peg} [=!]= {other}|{other} [=!]= {peg}"
            return any(re.fullmatch(pattern, ast.unparse(test)) for test in _comparisons_in(node))
        # Counter(guess) & Counter(code)
        case ast.BinOp(ast.Call(ast.Name("Counter")), ast.BitAnd(), ast.Call(ast.Name("Counter"))):
            return True
        # for a, b in zip(guess, code): ... a == b, as a loop or a comprehension
        case ast.For(ast.Tuple(targets), ast.Call(ast.Name("zip"))) | (
            ast.GeneratorExp(
                generators=[ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip")))]
            )
            | ast.ListComp(
                generators=[ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip")))]
            )
        ):
            pair = {ast.unparse(target) for target in targets}
            for test in _comparisons_in(node):
                if {ast.unparse(side) for side in (test.left, *test.comparators)} == pair:
                    return True
    return False
