"""Reads which variables a notebook's tests are about, and which statements work one out."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Sequence

from .names import changed_in_place
from .statements import Statement, parse

_TESTED = re.compile(r"""\bpegboard\.(?:check|mark)\(\s*["'](\w+)["']""")


def names_tested(source: str) -> list[str]:
    """Return the names that a test cell hands to `pegboard.check` or `pegboard.mark`."""
    return _TESTED.findall(source)


def names_written(statement: Statement) -> set[str]:
    """Return the names that a statement sets, or may change in place.

    `total = prices.count(3)` only reads `prices`, but `prices.anything()` alone may change it.
    """
    if statement.changes:
        tree, _ = parse(statement.text)
        if all(isinstance(node, ast.Assign) for node in tree.body):
            return set(statement.binds) | changed_in_place(tree)
    return set(statement.binds | statement.changes)


def needed_for(
    names: Iterable[str], code: Sequence[Statement], known: Collection[str] = ()
) -> list[Statement]:
    """Return the statements that work `names` out, in order. The `known` names need none."""
    needed = set(names)
    written = [names_written(statement).difference(known) for statement in code]
    chosen: set[int] = set()
    while new := {index for index in range(len(code)) if written[index] & needed} - chosen:
        chosen |= new
        for index in new:
            needed |= code[index].uses
    return [code[index] for index in sorted(chosen)]
