"""The names by which Pegboard knows a file or a cell. Each is spelt out here and nowhere else."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

PRIVATE_FOLDER = ".pegboard"  # in a course or a submission: Pegboard's own files

# The id of a test cell is the name of its exercise, and one of these.
VISIBLE_SUFFIX = "_examples"
HIDDEN_SUFFIX = "_hidden"

# In a repaired notebook, the id of each cell that the student added begins with this.
STUDENT_CELL_PREFIX = "student-"


# In an assignment with several graded notebooks, a cell is called NOTEBOOK/ID.
NOTEBOOK_SEPARATOR = "/"

_CHECK = re.compile(r"""^pegboard\.check\(\s*["'](\w+)""", re.MULTILINE)


def checked_in(code: str) -> list[str]:
    """Return the name that each visible check in this code is about."""
    return _CHECK.findall(code)


def notebook_filename(notebook: str) -> str:
    """Return the file name of a notebook. A Pegboard assignment's has the assignment's name."""
    return f"{notebook}.ipynb"


def graded_notebooks(assignment: str, has_points: Mapping[str, bool]) -> list[str]:
    """Pick, among an assignment's notebooks, those that students hand in: the ones with points."""
    with_points = sorted(notebook for notebook in has_points if has_points[notebook])
    if with_points:
        return with_points
    return [assignment] if assignment in has_points else sorted(has_points)


def cell_prefix(notebook: str, graded: Collection[str]) -> str:
    """Return what stands before a notebook's cell ids, since two notebooks may share an id."""
    return notebook + NOTEBOOK_SEPARATOR if len(graded) > 1 else ""
