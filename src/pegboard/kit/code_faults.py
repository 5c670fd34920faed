"""Finds a line that cannot do what it was written for, in a function that has failed a test."""

from __future__ import annotations

import ast
import re
from collections.abc import Container, Iterator

# A pattern of one line, as `ast.unparse` writes it; and what is wrong with that line.
_LINES = {
    r"(?<!key=)\b(?!str\.)(\w+\.(lower|upper|strip|title|copy|sort|isdigit)|get_size_code"
    r"|get_number_colors|get_rules)\b(?!\()": r"\1 has no brackets, so it is never called."
    r" Write \1().",
    r"(?:return|\w =) [\w.]+\.(sort|append|remove|shuffle)\(": r"\1 changes a list where it is, and"
    " gives None. Call it on a line of its own, and then use the list.",
    r"^ *(\w+) = \1\(": r"The variable \1 hides the function \1. Give it another name.",
    r"([\w.()]+) == '(\w+)' and \1 == '(?!\2')": r"\1 cannot equal two different texts at once."
    " To accept either, write or in place of and.",
    r"[\w)] \^ [\w(]": "In Python, ^ does not mean 'to the power of'. That is **.",
}


def fault_in(function: ast.FunctionDef, exercises: Container[str]) -> str:
    lines = ast.unparse(function).split("\n")
    found = (
        match.expand(sentence)
        for pattern, sentence in _LINES.items()
        for line in lines
        if not line.strip().startswith('"') and (match := re.search(pattern, line))
    )
    return next(found, "") or next(_faults(function, exercises), "")


def _names(*nodes: ast.AST, use: type[ast.expr_context] = ast.Load) -> set[str]:
    inside = (each for node in nodes for each in ast.walk(node))
    return {each.id for each in inside if isinstance(each, ast.Name) and type(each.ctx) is use}


def _faults(function: ast.FunctionDef, exercises: Container[str]) -> Iterator[str]:
    parameters = {each.arg for each in function.args.args}
    stored, code = _names(function, use=ast.Store), ast.unparse(function)
    for node in ast.walk(function):
        match node:
            case ast.Return(ast.Name(function.name)) if function.name not in stored:
                yield f"return {function.name} hands back the function itself, not your result."
            case ast.Assign(value=ast.Name(name)) | ast.Return(ast.Name(name)):
                if name in exercises and name not in stored:
                    yield f"{name} has no brackets, so it is never called. Write {name}(...)."
            case ast.Return(ast.Constant(str(name))) if name in stored - _names(function):
                yield f"In quotation marks, {name} is just that word. Without, it is the variable."
            case ast.For(ast.Name(name)) if name in parameters - _names(node.iter):
                yield f"The loop's variable overwrites the parameter {name}. Give it another name."
            case ast.While(test, body) if not _names(test) & _names(*body, use=ast.Store):
                yield from _endless(test, "\n".join(map(ast.unparse, body)))
    for index, node in enumerate(function.body):
        before = function.body[:index]
        for name in _names(node, use=ast.Store) & parameters - _names(node, *before):
            yield f"The parameter {name} is overwritten before it is used. Use the value given."
        for line in map(ast.unparse, node.body if isinstance(node, ast.For) else ()):
            name, _, value = line.partition(" = ")
            if value == "[]" and code.endswith(f"\n    return {name}"):
                yield f"{name} is emptied in each round of the loop. Make it once, before the loop."
            elif f"{name} = 0" in map(ast.unparse, before) and name not in _names(node):
                yield f"{name} is replaced in each round of the loop. Add to it instead."


def _endless(test: ast.expr, body: str) -> Iterator[str]:
    if re.search(r"(?m)^input\(", body) and not re.search("(?i)enter", body):
        yield "What is typed inside the loop is thrown away. Store it: variable = input(...)."
    elif re.fullmatch(r"(not )?[a-z_]+( \W+ \d+)?", ast.unparse(test)):
        [name] = _names(test)
        if not re.search(rf"\b(break|return|exit|{name})\b", body):
            yield f"Nothing inside the loop changes {name}, so its condition stays as it is."
