"""Runs one test cell of the source notebook against a student's work.

A cell is split into parts. Those that use the kit run in the grader (trusted_code.py). Plain tests,
such as `assert double(2) == 4`, call the student's code directly, and so run in the sandbox.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ..course.markers import Markers
from ..gradebook.record import FAILED_CHECK, CellRun
from ..kit.display import Card
from ..kit.failures import Status
from ..marking.stand_ins import StandIns
from ..sandbox.student.plain_tests import STOPPED, TestRun
from ..sandbox.student.scratch import Side
from ..syntax.names import names_in
from ..syntax.statements import as_python, tree_of
from .graded_workspace import GradedWorkspace
from .trusted_code import TrustedCode, names_read, names_set, unparsed
from .verdicts import give_score, in_full, verdict_only

RunTest = Callable[[Side, str], TestRun]  # runs code in one of the student's processes


class _PlainCode(NamedTuple):
    """Statements that call the student's work directly."""

    python: str
    visible: str  # the same, without its hidden tests


class TestCell:
    """One test cell, which is parsed once and then run for each student."""

    def __init__(
        self, source: str, worth: float, markers: Markers, stand_ins: StandIns, has_secrets: bool
    ) -> None:
        """`has_secrets` tells whether any cell of the notebook has hidden tests."""
        self._has_secrets = has_secrets
        self._worth = worth
        self._parts = _split(source, markers, stand_ins)

    @property
    def forgeable(self) -> bool:
        """Tell whether any of it runs in the student's process, where it can be tampered with."""
        return any(isinstance(part, _PlainCode) for part in self._parts)

    def run(self, work: GradedWorkspace, run_test: RunTest, is_solution: bool = False) -> CellRun:
        """Run the parts until one fails. Only for the solution is a hidden part told in full."""
        run = CellRun()
        for part in self._parts:
            if isinstance(part, TrustedCode):
                ending = _run_trusted(part, work, run, is_solution)
            else:
                work.begin_plain_test()
                if self._has_secrets:
                    ending = _run_plain(part, run_test, is_solution)
                else:
                    ending = in_full(run_test(Side.PUBLIC, part.python), part.python)
                if ending.error or ending.has_stderr:
                    run.doubts += work.doubts
            run.printed += ending.printed
            run.has_stderr = run.has_stderr or ending.has_stderr
            run.error, run.value = ending.error, ending.value
            if run.error:
                break
        give_score(run, self._worth)
        return run


def _split(source: str, markers: Markers, stand_ins: StandIns) -> list[TrustedCode | _PlainCode]:
    """Split a cell into trusted and plain parts. One that cannot be split is plain as a whole."""
    whole = _PlainCode(as_python(source), as_python(markers.without_hidden_tests(source)))
    try:
        nodes = tree_of(whole.python).body
    except SyntaxError:
        return [whole]
    with_kit = _statements_for_the_kit(nodes)
    if not with_kit:
        return [whole]

    known_to_the_grader = {"pegboard", *stand_ins.given_names, *vars(builtins)}
    if names_read(nodes) <= known_to_the_grader:
        groups = [(True, nodes)]
    else:
        groups = [
            (trusted, list(group)) for trusted, group in groupby(nodes, with_kit.__contains__)
        ]

    # The parts run in different processes, so none may need a name that another sets.
    only_in_the_grader = names_set(with_kit) - known_to_the_grader
    visible_statements = _statements_in(whole.visible)
    parts: list[TrustedCode | _PlainCode] = []
    for is_trusted, group in groups:
        visible = [node for node in group if ast.unparse(node) in visible_statements]
        if is_trusted and names_read(group) <= known_to_the_grader:
            parts.append(TrustedCode(group, stand_ins, is_hidden=visible != group))
        elif not is_trusted and not names_read(group) & only_in_the_grader:
            parts.append(_PlainCode(unparsed(group), unparsed(visible)))
        else:
            return [whole]
    return parts


def _statements_for_the_kit(nodes: list[ast.stmt]) -> list[ast.stmt]:
    """Return the statements that use the kit, and those that set a name for them."""
    with_kit = []
    needed: set[str] = set()
    for node in reversed(nodes):
        if "pegboard" in names_in(node) or names_set([node]) & needed:
            with_kit.append(node)
            needed |= names_read([node])
    return with_kit


def _statements_in(python: str) -> set[str]:
    try:
        return {ast.unparse(node) for node in tree_of(python).body}
    except SyntaxError:  # the hidden lines were all of a block
        return set()


def _run_trusted(
    part: TrustedCode, work: GradedWorkspace, run: CellRun, is_solution: bool
) -> CellRun:
    """Run a part in the grader, and return how it ended. The cards that it shows go to `run`."""
    _ = part.cached_call  # built now, before this student's work is within its reach
    work.begin_test(run, part.is_hidden)
    test = part.run()
    if test.error_name not in ("", FAILED_CHECK, "AssertionError"):
        review = (
            f"A test itself failed with {test.built_in_error}, so the mark may be too low."
            " Grade it again once `pegboard check` passes, or else by hand."
        )
        run.add(Card(Status.CRASHED, "This test could not be run.", review=review))
    if part.is_hidden and not is_solution and test.error_name != FAILED_CHECK:
        return verdict_only(test, part.python)
    return in_full(test)


def _run_plain(part: _PlainCode, run_test: RunTest, is_solution: bool) -> CellRun:
    """Run a part twice in the sandbox: its visible lines to be quoted, and all of it to be scored.

    A later test may use a name that this one sets, so the hidden process runs every plain test.
    """
    public = run_test(Side.PUBLIC, part.visible) if _statements_in(part.visible) else TestRun()
    if public.error_name == STOPPED:
        return in_full(public)  # not worth waiting for twice
    hidden = run_test(Side.HIDDEN, part.python)
    if hidden.error_name and public.error_name:
        return in_full(public, part.visible)

    verdict = verdict_only(hidden, part.python)
    verdict.printed = public.stdout
    if is_solution and verdict.error:
        verdict.error = replace(verdict.error, text=hidden.error_text)
    return verdict
