"""The names by which Pegboard knows a file or a cell. Each is spelt out here and nowhere else."""

from __future__ import annotations

PRIVATE_FOLDER = ".pegboard"  # in a course or a submission: Pegboard's own files

# The id of a test cell is the name of its exercise, and one of these.
VISIBLE_SUFFIX = "_examples"
HIDDEN_SUFFIX = "_hidden"

# In a repaired notebook, the id of each cell that the student added begins with this.
STUDENT_CELL_PREFIX = "student-"


def notebook_filename(assignment: str) -> str:
    """Return the name of an assignment's notebook, in `source/` and in every later step."""
    return f"{assignment}.ipynb"
