"""Finds the example calls of a function in the source notebook, so that an author need add none."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from ..course.assignment import Assignment
from ..course.cells import Role
from ..syntax.names import names_in
from ..syntax.statements import parse
from .listings import solution_program, sources_with_role

_TYPED = re.compile("«(.*?)»")  # in a transcript
# For a function that no cell calls with plain values. The solution crashes on those that are wrong.
_GUESSES = ("7", "[3, 8, 2, 5, 1]", "'banana'")
_MOST_GUESSED_ARGUMENTS = 3


@dataclass(frozen=True)
class Example:
    call: ast.Call
    typed: tuple[str, ...] = ()  # the answers to `input()`

    @property
    def text(self) -> str:
        return ast.unparse(self.call)


def functions_in(notebook: Assignment) -> dict[str, int]:
    """Map each function that the answer cells define to its number of parameters."""
    functions = {}
    for tree in _trees(sources_with_role(notebook, Role.ANSWER)):
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                functions[node.name] = len(node.args.args) - len(node.args.defaults)
    return functions


def examples_of(notebook: Assignment, function: str, with_hidden: bool) -> list[Example]:
    """Return the calls that the tests and the worked examples make with values of their own."""
    sources = sources_with_role(notebook, Role.TEST, Role.FREE, Role.GIVEN)
    if not with_hidden:
        sources = [notebook.markers.without_hidden_tests(source) for source in sources]
    known_names = {"range", "list", "tuple", "set", "dict"}
    for statement in solution_program(notebook).given:
        known_names |= statement.binds

    examples = []
    takes_arguments = functions_in(notebook)[function] > 0
    for tree in _trees(sources):
        values = _plain_variables(tree)
        for call, typed in [*_calls_in(tree, function), *_marked_calls(tree, function, values)]:
            call = _Substituted(values).visit(copy.deepcopy(call))
            has_its_arguments = bool(call.args or call.keywords) or not takes_arguments
            is_unpacked = any(isinstance(argument, ast.Starred) for argument in call.args)
            is_known = set(names_in(call)) - {function} <= known_names
            if has_its_arguments and is_known and not is_unpacked:
                examples.append(Example(call, typed))
    return examples


def guessed_examples(function: str, parameters: int) -> list[Example]:
    """Return calls with every mix of a number, a list and a word."""
    if parameters > _MOST_GUESSED_ARGUMENTS:
        return []
    examples = []
    for arguments in product(_GUESSES, repeat=parameters):
        values = [ast.parse(argument, mode="eval").body for argument in arguments]
        examples.append(Example(ast.Call(ast.Name(function), values, [])))
    return examples


def _trees(sources: Iterable[str]) -> list[ast.Module]:
    trees = []
    for source in sources:
        with suppress(SyntaxError):
            trees.append(parse(source)[0])
    return trees


def _calls_in(tree: ast.Module, function: str) -> Iterator[tuple[ast.Call, tuple[str, ...]]]:
    """Yield each direct call, and each that a check of the kit describes, with what is typed."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name)) if name == function:
                yield node, ()
            case ast.Call(ast.Attribute(ast.Name("pegboard")), [ast.Constant(name), *cases]):
                for case in cases if name == function else ():
                    is_example = isinstance(case, ast.Call) and _name_of(case) == "example"
                    arguments = case.args if isinstance(case, ast.Call) and is_example else []
                    yield ast.Call(ast.Name(function), arguments, []), _typed_in(case)


def _marked_calls(
    tree: ast.Module, function: str, values: dict[str, ast.expr]
) -> Iterator[tuple[ast.Call, tuple[str, ...]]]:
    """Yield the calls that a cell's cases spell out, if the cell ends by marking this function."""
    match tree.body:
        case [*_, ast.Expr(ast.Call(ast.Attribute(attr="mark"), [ast.Constant(name), *_]))]:
            if name != function:
                return
        case _:
            return
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="example"), arguments):
                yield ast.Call(ast.Name(function), arguments, []), _typed_in(node)
            case ast.Call(ast.Attribute(attr="like_solution"), [inputs, *_]):
                inputs = values.get(inputs.id, inputs) if isinstance(inputs, ast.Name) else inputs
                for item in inputs.elts if isinstance(inputs, (ast.List, ast.Tuple)) else ():
                    if isinstance(item, ast.Tuple):
                        yield ast.Call(ast.Name(function), item.elts, []), ()


def _name_of(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _typed_in(case: ast.expr) -> tuple[str, ...]:
    typed = []
    for node in ast.walk(case):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            typed += _TYPED.findall(node.value)
    return tuple(typed)


def _plain_variables(tree: ast.Module) -> dict[str, ast.expr]:
    """Return the value of each variable that a cell sets to plain data, as in `prices = [3, 4]`."""
    values = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) if not names_in(value):
                values[name] = value
    return values


class _Substituted(ast.NodeTransformer):
    """Puts values in place of their variables."""

    def __init__(self, values: dict[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._values.get(node.id, node)
