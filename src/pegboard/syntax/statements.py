"""Splits a cell's code into top-level statements, and tells which names each sets and uses.

`statements(source)` is the entry point. It never raises: a cell that does not parse comes back as
one statement with `broken` set.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from .names import at_top_level, global_names, names_bound, root_of

# A magic, a shell command, a request for help, a pasted prompt or an indented first line.
_MAY_BE_IPYTHON = re.compile(
    r"(?m)(^|=)\s*[%!?/,;]|\?\s*$|^\s*(>>>|In \[|(pip|conda|ls|cd) )|\A\s*^[ \t]| %time"
)


@dataclass(frozen=True)
class Statement:
    """A top-level statement with the comments above it, or code that does not parse."""

    text: str  # as it was written
    functions: frozenset[str] = frozenset()  # those it defines, and its classes
    binds: frozenset[str] = frozenset()  # the global names that it sets
    changes: frozenset[str] = frozenset()  # those it may change in place, as in `a.append(1)`
    uses: frozenset[str] = frozenset()  # the global names that it reads
    calls_kit: bool = False
    broken: bool = False  # it has a syntax error

    @property
    def is_import(self) -> bool:
        return bool(re.match(r"(\s*#.*\n)*\s*(import|from)\s", self.text))


@lru_cache(maxsize=32)
def parse(source: str) -> tuple[ast.Module, str]:
    """Parse a cell, which may use IPython's syntax. Return the tree and the plain Python.

    The result is cached, so the caller must not change the tree.
    """
    try:
        return tree_of(source), source
    except SyntaxError:
        *preferred, last = _readings(source)
    for python in preferred:
        with suppress(SyntaxError):
            return tree_of(python), python
    return tree_of(last), last


def _readings(source: str) -> list[str]:
    """Return the ways in which a cell can be translated into plain Python."""
    if not _MAY_BE_IPYTHON.search(source):
        return [source]
    from .ipython import readings  # takes half a second, and most cells need none

    return readings(source)


def tree_of(python: str) -> ast.Module:
    """Parse plain Python without warnings. Any failure is raised as a SyntaxError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(python)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(f"Python cannot read this cell ({error})") from None


@lru_cache(maxsize=512)
def as_python(source: str) -> str:
    """Return a cell without IPython's own syntax. A syntax error stays in its line."""
    try:
        return parse(source)[1]
    except SyntaxError:
        return _readings(source)[-1]


def calls_kit(node: ast.stmt) -> bool:
    """Tell whether this is `pegboard.something(...)`, or a part of the set-up cell."""
    match node:
        case ast.Expr(value):
            return root_of(value) == "pegboard"
        case ast.Assign([ast.Name(name)]) | ast.FunctionDef(name) | ast.Import([ast.alias(name)]):
            return name in ("pegboard", "_load_pegboard")
    return False


@lru_cache(maxsize=512)
def statements(source: str) -> tuple[Statement, ...]:
    """Split a cell into statements. Their texts, joined by line breaks, are the cell again."""
    try:
        tree, _ = parse(source)
    except SyntaxError:
        functions = frozenset(re.findall(r"^ ?(?:def|class) +(\w+)", source, re.MULTILINE))
        return (Statement(source, functions, broken=True),)
    groups: list[list[ast.stmt]] = []
    for node in tree.body:
        if groups and groups[-1][-1].end_lineno == node.lineno:  # `a = 1; b = 2`
            groups[-1].append(node)
        else:
            groups.append([node])
    lines = source.split("\n")
    described = []
    start = 0
    for group in groups:
        end = len(lines) if group is groups[-1] else group[-1].end_lineno or start
        while end < len(lines) and lines[end].startswith((" ", "\t")) and "#" in lines[end]:
            end += 1  # an indented comment belongs to the function above it
        described.append(_describe("\n".join(lines[start:end]), group))
        start = end
    return tuple(described) or (Statement(source),)


def _describe(text: str, nodes: list[ast.stmt]) -> Statement:
    """Make the `Statement` for a piece of text and the nodes that it parses to."""
    if all(map(calls_kit, nodes)):
        return Statement(text, calls_kit=True)
    functions, binds = names_bound(nodes)
    functions |= {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    uses = {name for node in nodes for name in global_names(node)}
    changes = set()
    for node in at_top_level(nodes):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Call(ast.Attribute(ast.Name())):
                changes.add(root_of(node))
    return Statement(
        text, frozenset(functions), frozenset(binds), frozenset(changes), frozenset(uses)
    )


def reached_from(names: Iterable[str], code: Iterable[Statement]) -> set[str]:
    """Return `names` and every global name that they use, directly or through others."""
    uses: dict[str, set[str]] = defaultdict(set)
    for statement in code:
        for name in statement.binds:
            uses[name] |= statement.uses
    reached = set(names)
    waiting = list(reached)
    while waiting:
        new_names = uses[waiting.pop()] - reached
        reached |= new_names
        waiting.extend(new_names)
    return reached


def squeezed(text: str) -> str:
    """Remove all white space, to compare texts whose spacing an editor may have changed."""
    return "".join(text.split())


def bare(statement: Statement) -> str:
    """Return a statement's code without comment lines and white space, for comparing."""
    lines = statement.text.split("\n")
    return squeezed("".join(line for line in lines if not line.lstrip().startswith("#")))


def folded(name: str) -> str:
    """Lowercase a name and drop its underscores, so that `getGuess` matches `get_guess`."""
    return name.lower().replace("_", "")
