"""One student's whole program, for a rubric whose rows look at several functions."""

from __future__ import annotations

from dataclasses import replace

from ..kit.failures import Failure, explain
from ..kit.mistakes import named, pictured
from ..kit.session import current, trial
from ..kit.trials import Case, Trial
from ..kit.workspace import ProblemKind
from .structure import Program, program_of


class Work:
    def __init__(self, source: str) -> None:
        self.source = source
        self._trials: dict[str, Trial] = {}

    @property
    def program(self) -> Program:
        return program_of(self.source)

    def trial(self, name: str) -> Trial:
        """Return one of its functions. All rows share the calls that are kept in its memo."""
        return self._trials.setdefault(name, trial(name))

    def fails(self, name: str, case: Case) -> Failure | None:
        return diagnosed(self.trial(name), case)

    def failed_cell(self) -> tuple[Failure | None, bool]:
        """Return the first error of a cell, and whether it is certain to be the student's.

        The grader has no keyboard and little time. What follows from that is in doubt.
        """
        cut_short, doubtful = False, None
        for error in current().workspace.cell_errors():
            cut_short |= error.kind in (ProblemKind.WAITING, ProblemKind.TOO_LONG)
            if error.kind is ProblemKind.WAITING:
                continue
            failure = replace(explain("A cell", error, ["A cell"]), error="")
            if not cut_short or error.is_a(SyntaxError):
                return failure, True
            doubtful = doubtful or failure
        return doubtful, False


def diagnosed(trial: Trial, case: Case) -> Failure | None:
    """Return a case's failure as the student is shown it: smallest, named and pictured."""
    failure, advice = trial.judge(case), current().advice
    if failure is None:
        return None
    smallest = failure.shrunk() if failure.shrunk else failure
    return pictured(named(smallest, trial.name, advice), advice)


def work() -> Work:
    """Return the program of the student who is being graded."""
    session = current()
    found: Work | None = session.shared.get("work")
    if found is None or found.source != session.workspace.source():
        found = session.shared["work"] = Work(session.workspace.source())
    return found
