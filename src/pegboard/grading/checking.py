"""Runs a test cell of the source notebook, and reads its score as nbgrader would."""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Callable
from itertools import groupby
from types import CodeType
from typing import Any, NamedTuple

from ..cells import Cell, Role, role
from ..errors import PegboardError
from ..kit.display import Card
from ..pycode import as_python, names_bound, parse, statements
from .stand_ins import StandIns
from .student.plain_tests import TestRun
from .work import fresh_kit

Output = dict[str, Any]


class _Trusted(NamedTuple):
    """Code that reaches the student's work through the kit alone, so it runs out of their reach."""

    code: CodeType
    last_expression: CodeType | None


class TestCell:
    def __init__(self, source: str, cells: list[Cell]) -> None:
        given = [cell for cell in cells if role(cell) is Role.GIVEN]
        known = {
            name for cell in given for each in statements(cell["source"]) for name in each.binds
        }
        self._parts: list[_Trusted | str] = [as_python(source)]
        self._given: dict[str, Any] = {}
        try:
            tree, _ = parse(source)
        except SyntaxError:
            return
        if _is_trusted(tree.body, known):
            self._parts = [_compile(tree.body)]
        elif all(_is_trusted([node], known) for node in tree.body if _uses_kit([node])):
            self._parts = _split(tree.body) or self._parts
        exec(StandIns(given).source(tuple(_read(tree.body) & known)), self._given)

    @property
    def forgeable(self) -> bool:
        return any(isinstance(part, str) for part in self._parts)

    def run(
        self, begin: Callable[[Callable[[Card], None]], None], remote: Callable[[str], TestRun]
    ) -> list[Output]:
        """Return the cell's outputs. `begin` points the kit at the student's work."""
        outputs: list[Output] = []
        begin(lambda card: outputs.append(card_output(card)))
        run = TestRun()
        for part in self._parts:
            run = remote(part) if isinstance(part, str) else self._run_here(part)
            streams = {"stdout": run.stdout, "stderr": run.stderr}
            outputs += [stream_output(text, name) for name, text in streams.items() if text]
            if run.error_name:
                return [*outputs, _error_output(run.error_name, run.error_text)]
        if run.result is not None:
            result = {"data": {"text/plain": run.result}, "metadata": {}, "execution_count": None}
            outputs.append({"output_type": "execute_result", **result})
        return outputs

    def _run_here(self, part: _Trusted) -> TestRun:
        names = {**self._given, "pegboard": fresh_kit()}
        try:
            exec(part.code, names)
            value = eval(part.last_expression, names) if part.last_expression else None
        except (OSError, PegboardError):
            raise  # the machine's fault, which must not become a mark
        except Exception as error:
            return TestRun(error_name=type(error).__name__, error_text=str(error))
        return TestRun(result=None if value is None else repr(value))


def _names(nodes: list[ast.stmt]) -> list[ast.Name]:
    return [each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)]


def _read(nodes: list[ast.stmt]) -> set[str]:
    """Return the names that this code reads without setting them."""
    inside = [each for node in nodes for each in ast.walk(node)]
    own = {each.id for each in _names(nodes) if not isinstance(each.ctx, ast.Load)}
    own |= {each.arg for each in inside if isinstance(each, ast.arg)}
    own |= names_bound(nodes)[1]
    return {each.id for each in _names(nodes)} - own


def _uses_kit(nodes: list[ast.stmt]) -> bool:
    return any(each.id == "pegboard" for each in _names(nodes))


def _is_trusted(nodes: list[ast.stmt], given: set[str]) -> bool:
    return _uses_kit(nodes) and _read(nodes) <= {"pegboard", *given, *vars(builtins)}


def _compile(nodes: list[ast.stmt]) -> _Trusted:
    *body, last = nodes
    if not isinstance(last, ast.Expr):
        return _Trusted(compile(ast.Module(nodes, []), "<test>", "exec"), None)
    expression = compile(ast.Expression(last.value), "<test>", "eval")
    return _Trusted(compile(ast.Module(body, []), "<test>", "exec"), expression)


def _split(nodes: list[ast.stmt]) -> list[_Trusted | str]:
    """Split a cell that has both kit checks and plain tests."""
    if not _uses_kit(nodes):
        return []
    groups = ((ours, list(group)) for ours, group in groupby(nodes, lambda n: _uses_kit([n])))
    return [
        _compile(group) if ours else ast.unparse(ast.Module(group, [])) for ours, group in groups
    ]


def card_output(card: Card) -> Output:
    return {"output_type": "display_data", **card.as_output()}


def stream_output(text: str, name: str = "stdout") -> Output:
    return {"output_type": "stream", "name": name, "text": text}


def _error_output(name: str, text: str) -> Output:
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": [f"{name}: {text}"]}


def score_of(outputs: list[Output], worth: float) -> float:
    """Apply nbgrader's rule. Where nbgrader would drop the submission, add an error and give 0."""
    for output in outputs:
        if output["output_type"] == "error" or output.get("name") == "stderr":
            return 0.0
        if output["output_type"] == "execute_result":
            try:
                partial = float(output["data"]["text/plain"])
            except ValueError:
                return worth
            if partial > worth or math.isnan(partial):
                text = f"The test cell ends in {partial:g}, but is worth only {worth:g} points."
                outputs.append(_error_output("ValueError", text))
                return 0.0
            return worth if partial < 0 else partial
    return worth
