"""What `pegboard check` learns by trying the solution in its own process, with no grading."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..course.assignment import Assignment
from ..kit.session import use
from ..marking.shared import SharedState
from ..marking.stand_ins import StandIns
from .hidden_demands import demand_lines, demanded_accidents
from .text import faults_in_text


class Reading(NamedTuple):
    demands: list[str]  # a line for each hidden test
    accidents: list[str]  # that a hidden test demands
    in_text: list[str]  # where the text and the solution differ


def read_assignment(assignment: Assignment, folder: Path) -> Reading:
    """Try the solution on the hidden tests' inputs, and on the text's calls and transcripts."""
    with closing(StandIns(assignment.cells, folder)) as stand_ins:
        use(stand_ins.solution.session(SharedState(stand_ins)))
        try:
            in_text = faults_in_text(stand_ins, assignment.cells)
            try:
                demands = demand_lines(assignment, stand_ins)
                return Reading(demands, demanded_accidents(stand_ins), in_text)
            except Exception:  # a test that cannot be built costs the solution its marks
                return Reading([], [], in_text)
        finally:
            use(None)
