"""Runs a test cell of the source notebook, out of the student's reach where it can."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable
from functools import cached_property, partial
from itertools import groupby
from typing import Any, NamedTuple

import pegboard

from ..course.cells import without_hidden_tests
from ..kit.calls import seeded
from ..kit.display import Card
from ..kit.failures import Status
from ..kit.session import use
from ..kit.workspace import ProblemKind
from ..marking.collecting import kit_with
from ..marking.stand_ins import StandIns
from ..sandbox.student.plain_tests import STOPPED, TestRun, execute
from ..sandbox.student.scratch import Side
from ..support.errors import PegboardError
from ..syntax.names import global_names, names_bound, names_in
from ..syntax.statements import as_python, tree_of
from .graded_workspace import GradedWorkspace, seed
from .outputs import Output, card_output, error_output, stream_output

RunTest = Callable[[Side, str], TestRun]  # runs a test in one of the student's processes


class _PlainCode(NamedTuple):
    """Code that calls the student's work itself, and so has to run in their process."""

    python: str
    visible: str  # the same, without its hidden tests


class _TrustedCode:
    """Code that reaches the student's work through the kit alone, so it runs out of their reach."""

    def __init__(self, nodes: list[ast.stmt], stand_ins: StandIns, is_hidden: bool) -> None:
        self._nodes, self._stand_ins, self.is_hidden = nodes, stand_ins, is_hidden
        self.python = _unparsed(nodes)

    def run(self) -> TestRun:
        failures: list[Exception] = []

        def watched(judge: Any, *arguments: Any, **options: Any) -> Any:
            try:
                return judge(*arguments, **options)
            except (OSError, PegboardError) as error:
                failures.append(error)
                raise

        if self.prepared:
            with self._stand_ins.solution.at_home():
                run = execute("judge()", {"judge": partial(watched, self.prepared)})
            run = run._replace(line=0)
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
        with seeded(seed()), self._stand_ins.solution.at_home():
            return execute(self.python, {**given, "pegboard": kit})


class TestCell:
    """A test cell, split into the parts that run in the grader and those that cannot."""

    def __init__(self, source: str, stand_ins: StandIns) -> None:
        python = as_python(source)
        visible = as_python(without_hidden_tests(source))
        self._parts: list[_TrustedCode | _PlainCode] = [_PlainCode(python, visible)]
        try:
            nodes = tree_of(python).body
        except SyntaxError:
            return
        visible_statements = _statements_in(visible)

        def part(group: list[ast.stmt], is_trusted: bool) -> _TrustedCode | _PlainCode:
            seen = [node for node in group if ast.unparse(node) in visible_statements]
            if is_trusted:
                return _TrustedCode(group, stand_ins, is_hidden=seen != group)
            return _PlainCode(_unparsed(group), _unparsed(seen))

        known = {"pegboard", *stand_ins.given_names, *vars(builtins)}
        with_kit = _with_kit(nodes)
        groups = [(ours, [*group]) for ours, group in groupby(nodes, with_kit.__contains__)]
        kept_apart = names_bound(with_kit)[1] - known
        can_part = all(
            _read(group) <= known if ours else not _read(group) & kept_apart
            for ours, group in groups
        )
        if with_kit and _read(nodes) <= known:
            self._parts = [part(nodes, is_trusted=True)]
        elif with_kit and can_part:  # beside plain tests
            self._parts = [part(group, ours) for ours, group in groups]

    @property
    def forgeable(self) -> bool:
        return any(isinstance(part, _PlainCode) for part in self._parts)

    def run(
        self, work: GradedWorkspace, run_test: RunTest, is_solution: bool = False
    ) -> list[Output]:
        """Return the cell's outputs. Of a hidden test, a student's has only the verdict."""
        outputs: list[Output] = []
        run = TestRun()

        def show(card: Card) -> None:
            outputs.append(card_output(card))

        for part in self._parts:
            if isinstance(part, _PlainCode):
                run = _run_plain(part, run_test, is_solution)
            else:
                _ = part.prepared  # before any student is in sight
                work.begin(show, part.is_hidden)
                run = part.run()
                if run.error_name not in ("", "CheckFailed", "AssertionError"):
                    show(_broken_test(run))
                if part.is_hidden and not is_solution and run.error_name != "CheckFailed":
                    run = _verdict(run, part.python)
            streams = {"stdout": run.stdout, "stderr": run.stderr}
            outputs += [stream_output(text, name) for name, text in streams.items() if text]
            if run.error_name:
                return [*outputs, error_output(run.error_name, run.error_text)]
        if run.result is not None:
            result = {"data": {"text/plain": run.result}, "metadata": {}, "execution_count": None}
            outputs.append({"output_type": "execute_result", **result})
        return outputs


def _run_plain(part: _PlainCode, run_test: RunTest, is_solution: bool) -> TestRun:
    """Let the hidden process decide, and quote only the public one, which runs the visible lines.

    A later test may use a name that this one sets, so the hidden process runs every plain test.
    """
    public = run_test(Side.PUBLIC, part.visible) if _statements_in(part.visible) else TestRun()
    if public.error_name == STOPPED:
        return public  # not worth waiting for twice
    hidden = run_test(Side.HIDDEN, part.python)
    verdict = _verdict(hidden, part.python)._replace(stdout=public.stdout)
    if hidden.error_name and public.error_name:
        said, line = public.error_text, _failed_line(public, part.visible)
        return public._replace(error_text="\n".join(filter(None, [said, line])))
    if is_solution and hidden.error_name:
        return verdict._replace(error_text=f"{hidden.error_text}\n{verdict.error_text}")
    return verdict


def _verdict(run: TestRun, python: str) -> TestRun:
    """Keep of a run what decides its score, in words that student code cannot choose."""
    stderr = "(a message on standard error)\n" if run.stderr else ""
    if run.error_name == STOPPED and run.error_text in {kind.value for kind in ProblemKind}:
        return TestRun(error_name=STOPPED, error_text=run.error_text)
    if run.error_name:
        error_class = run.built_in_error if run.built_in_error in vars(builtins) else "Exception"
        return TestRun(stderr=stderr, error_name=error_class, error_text=_failed_line(run, python))
    try:
        return TestRun(stderr=stderr, result=repr(round(float(run.result or ""), 6)))
    except ValueError:
        return TestRun(stderr=stderr)  # nbgrader gives full marks for anything but a number


def _failed_line(run: TestRun, python: str) -> str:
    """Name the statement at which a test failed, from our own copy of the test."""
    try:
        nodes = list(ast.walk(tree_of(python)))
    except SyntaxError:
        return ""
    for node in nodes:
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if is_simple and node.lineno <= run.line <= (node.end_lineno or 0):  # type: ignore[attr-defined]
            # The student's process names the line, and must not get a table of cases that way.
            is_test = any(isinstance(each, ast.Assert | ast.Call) for each in ast.walk(node))
            if is_test and "pegboard" not in names_in(node):
                return f"At: {ast.unparse(node)}"
    return ""


def _unparsed(nodes: list[ast.stmt]) -> str:
    return ast.unparse(ast.Module(nodes, []))


def _statements_in(python: str) -> set[str]:
    try:
        return {ast.unparse(node) for node in tree_of(python).body}
    except SyntaxError:  # the hidden lines were all of a block
        return set()


def _broken_test(run: TestRun) -> Card:
    review = (
        f"A test itself failed with {run.built_in_error}, so the mark may be too low."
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
