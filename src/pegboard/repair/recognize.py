"""Tells which notebook an upload is a copy of, so that a wrong file is reported and not given 0."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, grade_id, role
from ..course.folder import Course
from ..syntax.statements import squeezed, statements
from .doubts import IN_FUNCTIONS
from .reading import Unreadable
from .template import Template

FEEDBACK = "feedback"  # how the cell ids of a feedback notebook begin
_SHORTEST_TEXT = 20  # characters. Shorter cells, such as "## Part 1", are in many notebooks


class _Traits(NamedTuple):
    """What a notebook is recognized by."""

    names: frozenset[str]  # the ids of answer cells, and the functions or variables in them
    texts: frozenset[str]  # the text cells, without white space

    def likeness(self, upload: _Traits) -> float:
        """Return how much of this source an upload has, from 0 to 2. Too little counts as 0."""
        names = len(self.names & upload.names) / (len(self.names) or 1)
        texts = len(self.texts & upload.texts) / (len(self.texts) or 1)
        return names + texts if names or texts >= 0.5 else 0


def _texts(cells: Sequence[Cell]) -> frozenset[str]:
    texts = (squeezed(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return frozenset(text for text in texts if len(text) >= _SHORTEST_TEXT)


def _traits_of_upload(cells: list[Cell]) -> _Traits:
    names = {grade_id(cell) for cell in cells}
    for cell in cells:
        if cell["cell_type"] == "code" or "def " in cell["source"]:
            for statement in statements(cell["source"]):
                names |= statement.functions | statement.binds
    return _Traits(frozenset(names), _texts(cells))


@cache
def _traits_of_source(path: Path) -> _Traits:
    """Return the traits of a source notebook. The course's header is no part of them."""
    cells = Assignment.read(path).cells
    ids, functions, variables = set(), set[str](), set[str]()
    for cell in cells:
        if role(cell) is Role.ANSWER:
            ids.add(grade_id(cell))
        if role(cell) is Role.ANSWER and cell["cell_type"] == "code":
            for statement in statements(cell["source"]):
                functions |= statement.functions
                if not statement.is_import:
                    variables |= statement.binds
    given_texts = _texts([cell for cell in cells if role(cell) is not Role.ANSWER])
    return _Traits(frozenset(ids | (functions or variables)), given_texts)


def _likeness(upload: _Traits, course: Course, assignment: str) -> float:
    """Return an upload's likeness to the notebook of an assignment that it is most like."""
    paths = course.source_paths(assignment)
    sources = [_traits_of_source(path) for path in paths]
    graded = [source for source in sources if source.names] or sources
    return max(source.likeness(upload) for source in graded)


def assignment_of(cells: list[Cell], name: str, course: Course) -> str | None:
    """Return the assignment that the cells fit best, if they fit any. A tie goes to `name`."""
    upload = _traits_of_upload(cells)
    likeness = {other: _likeness(upload, course, other) for other in course.assignment_names()}
    best = max(likeness, key=lambda other: (likeness[other], other == name))
    return best if likeness[best] else None


def notebook_of(cells: list[Cell], assignment: Assignment, course: Course) -> str | None:
    """Return the file name of the assignment's notebook that the cells fit best, if one does."""
    upload, likeness = _traits_of_upload(cells), {}
    for path in course.source_paths(assignment.name):
        likeness[path.name] = _traits_of_source(path).likeness(upload)
    most = max(likeness.values())
    best = [filename for filename in likeness if likeness[filename] == most]
    return best[0] if most and len(best) == 1 else None


def check_assignment(cells: list[Cell], template: Template, course: Course) -> None:
    """Raise `Unreadable` unless the cells are work for the template's assignment."""
    name = template.assignment.name
    best = assignment_of(cells, name, course)
    if best is None:
        cause = f"has none of the cells of {name}."
        if example := next(iter(template.answer_for), ""):
            cause = f"has none of the functions of {name}, such as {example}. {IN_FUNCTIONS}"
        raise Unreadable(cause, "Ask if it is the right file.")
    if best != name:
        raise Unreadable(f"is work for another assignment, {best}.", f"Ask for the one of {name}.")
