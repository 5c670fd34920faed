"""Works out the tables from which a released notebook names known mistakes.

The wrong programs stay in `marking`. A notebook gets only how they fail its visible examples.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from ..cells import Cell
from ..kit.arena import position_after
from ..kit.examples import Example, example
from ..kit.workspace import Outcome
from ..kit.slips import signature
from ..marking.known import SYMPTOMS, TABLES
from ..marking.tables import Table

_KIT = SimpleNamespace(example=example, position_after=position_after)


def slips_in(cells: list[Cell]) -> dict[str, dict[str, dict[str, str]]]:
    """Return the arguments `symptoms` and `wrong_results` of `pegboard.start`."""
    checks = dict(_checks(cells))
    return {
        "symptoms": {name: SYMPTOMS[name] for name in checks if name in SYMPTOMS},
        "wrong_results": {
            name: _wrong_results(name, TABLES[name], cases)
            for name, cases in checks.items()
            if name in TABLES
        },
    }


def _checks(cells: list[Cell]) -> Iterator[tuple[str, list[ast.expr]]]:
    for cell in cells:
        if cell["cell_type"] != "code" or "pegboard.check(" not in cell["source"]:
            continue
        try:
            tree = ast.parse(cell["source"])
        except SyntaxError:  # IPython's own syntax
            continue
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(attr="check"), [ast.Constant(str(name)), *cases]):
                    yield name, cases


def _wrong_results(name: str, table: Table, cases: list[ast.expr]) -> dict[str, str]:
    sentences: dict[str, list[str]] = {}
    try:
        examples: list[Example] = [eval(ast.unparse(case), {"pegboard": _KIT}) for case in cases]
        for program, sentence in table.mistakes.items():
            failures = [each.judge(name, _outcome(program, each)) for each in examples]
            if any(failures):
                sentences.setdefault(signature(failures), []).append(sentence)
    except (NameError, AttributeError, TypeError, ValueError, IndexError):
        return {}  # an author has rewritten the exercise, and the known mistakes no longer fit
    # The few visible examples cannot tell every two mistakes apart.
    return {key: "\nOr: ".join(dict.fromkeys(found)) for key, found in sentences.items()}


def _outcome(program: Any, case: Example) -> Outcome:
    return Outcome(program(*case.arguments))
