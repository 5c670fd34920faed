"""Runs a test cell of the source notebook, out of the student's reach where it can."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import pegboard

from ..errors import PegboardError
from ..exports import kit_with
from ..kit.calls import seeded
from ..kit.display import Card
from ..kit.failures import Status
from ..kit.session import use
from ..marking.stand_ins import StandIns
from ..sandbox.student.plain_tests import TestRun, execute
from ..syntax.names import global_names, names_bound, names_in
from ..syntax.statements import as_python, tree_of
from .graded_workspace import seed
from .outputs import Output, card_output, error_output, stream_output


class _TrustedCode:
    """Code that reaches the student's work through the kit alone, so it runs out of their reach."""

    def __init__(self, nodes: list[ast.stmt], stand_ins: StandIns) -> None:
        self._nodes, self._stand_ins = nodes, stand_ins
        self._python = ast.unparse(ast.Module(nodes, []))

    def run(self) -> TestRun:
        failures: list[Exception] = []

        def watched(judge: Any, *arguments: Any, **options: Any) -> Any:
            try:
                return judge(*arguments, **options)
            except (OSError, PegboardError) as error:
                failures.append(error)
                raise

        if self.prepared:
            run = execute("judge()", {"judge": partial(watched, self.prepared)})
        else:
            run = self._execute(watched)
        if failures:
            raise failures[0]  # the machine's fault, which must not become a mark
        return run

    @cached_property
    def prepared(self) -> Callable[[], Any] | None:
        """The cell's one call of `check`, `mark` or `level`, if its cases can serve everyone."""
        calls: list[Any] = []

        def record(judge: Any, *arguments: Any, **options: Any) -> str:
            calls.append(partial(judge, *arguments, **options))
            return "recorded"

        # An author's own function, or a generator, might remember one student for the next.
        keeps_state = (ast.FunctionDef, ast.ClassDef, ast.GeneratorExp, ast.NamedExpr)
        if any(isinstance(each, keeps_state) for node in self._nodes for each in ast.walk(node)):
            return None
        use(None)
        is_plain = self._execute(record) == TestRun(result="'recorded'") and len(calls) == 1
        behaviors = [
            each
            for call in calls
            for part in call.args
            if type(part) is dict
            for each in part.values()
        ]
        return (
            calls[0]
            if is_plain and not any(hasattr(each, "__next__") for each in behaviors)
            else None
        )

    def _execute(self, around: Callable[..., Any]) -> TestRun:
        judges = ("check", "mark", "level")
        kit = kit_with(**{name: partial(around, getattr(pegboard, name)) for name in judges})
        wanted = _read(self._nodes) & self._stand_ins.given_names - {"pegboard"}
        given = {name: self._stand_ins.solution.names[name] for name in wanted}
        with seeded(seed()):
            return execute(self._python, {**given, "pegboard": kit})


class TestCell:
    def __init__(self, source: str, stand_ins: StandIns) -> None:
        self._parts: list[_TrustedCode | str] = [as_python(source)]
        try:
            nodes = tree_of(as_python(source)).body
        except SyntaxError:
            return
        known = {"pegboard", *stand_ins.given_names, *vars(builtins)}
        with_kit = _with_kit(nodes)
        groups = [(ours, [*group]) for ours, group in groupby(nodes, with_kit.__contains__)]
        kept_apart = names_bound(with_kit)[1] - known
        can_part = all(
            _read(group) <= known if ours else not _read(group) & kept_apart
            for ours, group in groups
        )
        if with_kit and _read(nodes) <= known:
            self._parts = [_TrustedCode(nodes, stand_ins)]
        elif with_kit and can_part:  # beside plain tests
            self._parts = [
                _TrustedCode(group, stand_ins) if ours else ast.unparse(ast.Module(group, []))
                for ours, group in groups
            ]

    @property
    def forgeable(self) -> bool:
        return any(isinstance(part, str) for part in self._parts)

    def run(
        self, begin: Callable[[Callable[[Card], None]], None], remote: Callable[[str], TestRun]
    ) -> list[Output]:
        """Return the cell's outputs. `begin` points the kit at the student's work."""
        outputs: list[Output] = []
        run = TestRun()

        def show(card: Card) -> None:
            outputs.append(card_output(card))

        for part in self._parts:
            if isinstance(part, str):
                run = remote(part)
            else:
                _ = part.prepared  # before any student is in sight
                begin(show)
                run = part.run()
                if run.error_name not in ("", "CheckFailed", "AssertionError"):
                    show(_broken_test(run))
            streams = {"stdout": run.stdout, "stderr": run.stderr}
            outputs += [stream_output(text, name) for name, text in streams.items() if text]
            if run.error_name:
                return [*outputs, error_output(run.error_name, run.error_text)]
        if run.result is not None:
            result = {"data": {"text/plain": run.result}, "metadata": {}, "execution_count": None}
            outputs.append({"output_type": "execute_result", **result})
        return outputs


def _broken_test(run: TestRun) -> Card:
    review = (
        f"A test itself failed with {run.error_name}, so the mark may be too low."
        " Grade it again once `pegboard check` passes, or else by hand."
    )
    return Card(Status.CRASHED, "This test could not be run.", kept={"review": [review]})


def _read(nodes: list[ast.stmt]) -> set[str]:
    """Return the names that this code reads without setting them."""
    return set().union(*map(global_names, nodes)) - names_bound(nodes)[1]


def _with_kit(nodes: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements that use the kit, and those that set a name for them."""
    found, wanted = [], set[str]()
    for node in reversed(nodes):
        if "pegboard" in names_in(node) or names_bound([node])[1] & wanted:
            found.append(node)
            wanted |= _read([node])
    return found
