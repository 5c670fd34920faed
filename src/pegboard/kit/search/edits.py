"""Lists the small edits of a cell, the likeliest first."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import chain

from .code import Code, Edit, parsed
from .expressions import expression_edits
from .kinds import Kind
from .statements import statement_edits
from .syntax import syntax_edits

MoreEdits = Callable[[Code], Iterable[Edit]]

_RANKS = {kind: rank for rank, kind in enumerate(Kind)}
_AT_A_TIME = 36  # edits of one kind
_MOST_NODES = 2500  # about 200 lines. In a longer cell the edits alone would take seconds


def edits_of(source: str, known: Collection[str], more: MoreEdits | None = None) -> list[Edit]:
    """Return each edit once. `known` holds the names that are defined outside the cell."""
    tree = parsed(source)
    edits: list[Edit] = []
    if isinstance(tree, SyntaxError):
        for edit in syntax_edits(source, tree):
            if _gets_further(parsed(edit.source), tree):
                edits.append(edit)
    elif sum(1 for _ in ast.walk(tree)) <= _MOST_NODES:
        code = Code(source, tree)
        known = {*known, *_defined_in(tree)}
        for node in code.nodes:
            if isinstance(node, ast.expr):
                edits += expression_edits(code, node, known)
            elif isinstance(node, ast.stmt):
                edits += statement_edits(code, node, known)
        edits += more(code) if more else ()
        edits += _everywhere(source, edits)

    distinct: dict[str, Edit] = {}
    for edit in sorted(edits, key=lambda edit: _RANKS[edit.kind]):
        first = distinct.setdefault(edit.source, edit)
        if edit.is_likely:
            distinct[edit.source] = first._replace(is_likely=True)
    distinct.pop(source, None)
    return _with_the_bulk_last(distinct.values())


def _with_the_bulk_last(edits: Iterable[Edit]) -> list[Edit]:
    """Put off the edits of a kind that has very many, so that they cannot crowd the rest out."""
    seen = Counter[Kind]()
    rounds = defaultdict(list)
    for edit in edits:
        rounds[seen[edit.kind] // _AT_A_TIME].append(edit)
        seen[edit.kind] += 1
    return list(chain.from_iterable(rounds.values()))


def _everywhere(source: str, edits: list[Edit]) -> list[Edit]:
    """Return, for each habit that shows in several places, one edit that changes them all."""
    by_habit = defaultdict(list)
    for edit in edits:
        if edit.habit and edit.span:
            by_habit[edit.habit].append((edit.span, edit))

    joined = []
    for places in by_habit.values():
        text, lines, untouched = source, [], len(source)
        for (start, end, new), edit in sorted(places, key=lambda place: place[0], reverse=True):
            if end <= untouched:  # or it lies around one that has been made
                text, untouched = text[:start] + new + text[end:], start
                lines.append(edit.line)
        if len(lines) > 1:
            joined.append(Edit(edit.kind, lines[-1], text, more_lines=tuple(lines[:-1])))
    return joined


def _gets_further(result: ast.Module | SyntaxError, earlier: SyntaxError) -> bool:
    """Tell whether Python can now read the cell, or at least stumbles at a later line."""
    return not isinstance(result, SyntaxError) or (result.lineno or 0) > (earlier.lineno or 0) + 1


def _defined_in(tree: ast.Module) -> set[str]:
    """Return the names of a cell's functions, classes and imports."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
    return names
