"""Finds a line that cannot do what it was written for, in a function that has failed a test.

`fault_in` reads the code and runs none of it. What it finds is advice, and never decides a mark.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Container, Iterator

from .failures import Mistake

_NOT_CALLED = "A function or a method has no brackets, so it is never called."
_METHODS = "lower|upper|strip|title|copy|sort|isdigit"

# A regular expression for one line, as `ast.unparse` writes it, and what is wrong with that line.
_FAULTY_LINES = {
    rf"(?<!key=)\b(?!str\.)(\w+\.(?:{_METHODS})|(?<=\.)get_\w+)\b(?!\()": Mistake(
        r"\1 has no brackets, so it is never called. Write \1().", "not-called", _NOT_CALLED
    ),
    r"(?:return|\w =) [\w.]+\.(sort|append|remove|shuffle)\(": Mistake(
        r"\1 changes a list where it is, and gives None. Call it on a line of its own, and then"
        " use the list.",
        "result-of-a-change",
    ),
    r"^ *(\w+) = \1\(": Mistake(
        r"The variable \1 hides the function \1. Give it another name.",
        "function-hidden",
        "A variable hides the function of the same name.",
    ),
    r"([\w.()]+) == '(\w+)' and \1 == '(?!\2')": Mistake(
        r"\1 cannot equal two different texts at once. To accept either, write or in place of and.",
        "and-for-or",
    ),
    r"[\w)] \^ [\w(]": Mistake(
        "In Python, ^ does not mean 'to the power of'. That is **.",
        "caret-for-power",
        "^ is used for 'to the power of'.",
    ),
}


def fault_in(function: ast.FunctionDef, exercises: Container[str]) -> str:
    """Return the first mistake that shows in a function's code, or ''."""
    finders = (
        _faults_in_lines(function),
        _faults_in_statements(function, exercises),
        _faults_in_order(function),
    )
    for faults in finders:
        for fault in faults:
            return fault
    return ""


def _faults_in_lines(function: ast.FunctionDef) -> Iterator[Mistake]:
    lines = ast.unparse(function).split("\n")
    code_lines = [line for line in lines if not line.strip().startswith('"')]  # not a docstring
    for pattern, mistake in _FAULTY_LINES.items():
        for line in code_lines:
            if match := re.search(pattern, line):
                yield Mistake(match.expand(mistake), mistake.id, mistake.idea)


def _faults_in_statements(
    function: ast.FunctionDef, exercises: Container[str]
) -> Iterator[Mistake]:
    """Yield the mistakes that one statement shows, at any depth."""
    assigned = _assigned(function)
    never_read = assigned - _read(function)
    for node in ast.walk(function):
        match node:
            case ast.Return(ast.Name(function.name)) if function.name not in assigned:
                yield Mistake(
                    f"return {function.name} hands back the function itself, not your result.",
                    "returns-itself",
                    "A function returns itself, and not its result.",
                )
            case ast.Assign(value=ast.Name(name)) | ast.Return(ast.Name(name)):
                if name in exercises and name not in assigned:
                    sentence = f"{name} has no brackets, so it is never called. Write {name}(...)."
                    yield Mistake(sentence, "not-called", _NOT_CALLED)
            case ast.Return(ast.Constant(str(name))) if name in never_read:
                yield Mistake(
                    f"In quotation marks, {name} is just that word. Without, it is the variable.",
                    "variable-in-quotes",
                    "The name of a variable is in quotation marks.",
                )
            case ast.For(ast.Name(name)) if name in _parameters(function) - _read(node.iter):
                yield Mistake(
                    f"The loop's variable overwrites the parameter {name}. Give it another name.",
                    "loop-overwrites-parameter",
                    "A loop's variable overwrites a parameter.",
                )
            case ast.While(test, body) if not _read(test) & _assigned(*body):
                yield from _faults_of_an_endless_loop(node)


def _faults_of_an_endless_loop(loop: ast.While) -> Iterator[Mistake]:
    """Look into a loop that assigns to none of the variables in its condition."""
    body = "\n".join(ast.unparse(statement) for statement in loop.body)
    only_pauses = re.search("(?i)enter", body)  # as in input("Press Enter")
    if re.search(r"(?m)^input\(", body) and not only_pauses:
        yield Mistake(
            "What is typed inside the loop is thrown away. Store it: variable = input(...).",
            "input-thrown-away",
        )
    elif re.fullmatch(r"(not )?[a-z_]+( \W+ \d+)?", ast.unparse(loop.test)):  # as in `tries < 10`
        [name] = _read(loop.test)
        if not re.search(rf"\b(break|return|exit|{name})\b", body):
            yield Mistake(
                f"Nothing inside the loop changes {name}, so its condition stays as it is.",
                "condition-never-changes",
                "Nothing inside a loop changes its condition.",
            )


def _faults_in_order(function: ast.FunctionDef) -> Iterator[Mistake]:
    """Yield the mistakes that show in what a top-level statement does to the ones before it."""
    for index, statement in enumerate(function.body):
        before = function.body[:index]
        unused_parameters = _parameters(function) - _read(statement, *before)
        for name in sorted(_assigned(statement) & unused_parameters):
            yield Mistake(
                f"The parameter {name} is overwritten before it is used. Use the value given.",
                "parameter-overwritten",
            )
        if isinstance(statement, ast.For):
            yield from _faults_in_collecting(statement, before, function)


def _faults_in_collecting(
    loop: ast.For, before: list[ast.stmt], function: ast.FunctionDef
) -> Iterator[Mistake]:
    """Look for a list or a total that a loop starts anew in each round."""
    lines_before = [ast.unparse(statement) for statement in before]
    for statement in loop.body:
        name, _, value = ast.unparse(statement).partition(" = ")
        if value == "[]" and ast.unparse(function).endswith(f"\n    return {name}"):
            yield Mistake(
                f"{name} is emptied in each round of the loop. Make it once, before the loop.",
                "list-emptied-in-loop",
            )
        elif f"{name} = 0" in lines_before and name not in _read(loop):
            yield Mistake(
                f"{name} is replaced in each round of the loop. Add to it instead.",
                "total-replaced-in-loop",
                "A total is replaced in each round of a loop, and not added to.",
            )


def _parameters(function: ast.FunctionDef) -> set[str]:
    return {parameter.arg for parameter in function.args.args}


def _read(*nodes: ast.AST) -> set[str]:
    return _names(nodes, ast.Load)


def _assigned(*nodes: ast.AST) -> set[str]:
    return _names(nodes, ast.Store)


def _names(nodes: tuple[ast.AST, ...], use: type[ast.expr_context]) -> set[str]:
    names = set()
    for node in nodes:
        for inner in ast.walk(node):
            if isinstance(inner, ast.Name) and isinstance(inner.ctx, use):
                names.add(inner.id)
    return names
