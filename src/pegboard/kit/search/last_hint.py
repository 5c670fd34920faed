"""Searches for a faulty line in the student's own notebook, for the last hint of a failed check.

A check has only two or three examples, which a wrong edit may pass by luck. So an edit must also
pass the further examples that release has worked out, and hold on enough calls in all.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from time import perf_counter

from .. import markup
from ..display import Panel
from ..listings import Listing
from ..more_examples import more_examples
from ..notebook import NotebookWorkspace
from ..session import current
from ..trials import Case
from ..workspace import Outcome, Request
from .judging import CaseJudge, Test
from .patching import Patcher
from .searching import BudgetSpent, Fault, search

_SECONDS = 1.2  # one call may take half a second more, and a check should answer within two
_ENOUGH_EXAMPLES = 8
_ENOUGH_CALLS = 100  # for a check that makes many by itself, such as one of random draws
# Nothing confines an edit here, so code that could touch the student's files is left alone.
_MAY_TOUCH_FILES = re.compile(r"\b(open|os|shutil|pathlib|Path|subprocess|get_ipython)\b")


def last_hint(name: str, cases: Sequence[Case]) -> Panel | None:
    """Return a hint that points at the faulty lines of a function, if one can be trusted."""
    workspace = current().workspace
    if not isinstance(workspace, NotebookWorkspace):
        return None
    cell, examples = workspace.last_cell_defining(name), more_examples(name)
    if not cell or _MAY_TOUCH_FILES.search(workspace.source() + cell):
        return None

    patcher, deadline = Patcher(workspace), perf_counter() + _SECONDS

    def call(request: Request, edited: str, steps: int) -> tuple[list[Outcome], int]:
        if perf_counter() > deadline:
            raise BudgetSpent
        patcher.apply(edited, steps)
        return workspace.call_as_defined(request), patcher.steps_left

    all_cases: list[Case] = [*cases, *examples]
    tests = [Test(name, case) for case in all_cases]
    program = workspace.source()
    judge = CaseJudge(tests, call, lambda edited: f"{program}\n{edited}")
    try:
        repair = search(cell, judge, list(workspace.namespace))
    finally:
        patcher.remove()
    is_trusted = len(examples) >= _ENOUGH_EXAMPLES or judge.calls_made >= _ENOUGH_CALLS
    if repair is None or not is_trusted:
        return None
    return _pointing_at(cell, repair.faults)


def _pointing_at(cell: str, faults: Sequence[Fault]) -> Panel:
    """Ask one question about each faulty line, and show the student's cell with those marked."""
    lines = cell.split("\n")
    kinds = dict(reversed(faults))  # the first for each line
    text, html = [], ""
    for number in sorted(kinds):
        question = f"Line {number}: {kinds[number].question}"
        text.append(f"{question}\n       {lines[number - 1].strip()}")
        html += markup.prose(question)
    listing = Listing(lines, range(1, len(lines) + 1), dict.fromkeys(kinds, ""))
    return Panel("\n   ".join(text), html + listing.as_html())
