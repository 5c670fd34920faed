"""Builds a small assignment of an instructor's own, and uploads for it."""

from pegboard.course.assignment import Assignment
from pegboard.course.cells import new_cell, new_notebook
from pegboard.course.notebooks import filled_in, save, solutions
from pegboard.release.build import release
from tests.authors_page import marks

SET_UP = new_cell(
    "code", "import pegboard\n\npegboard.start(globals())", "set_up", marks("Read-only", "set_up")
)


def answer(name, code):
    """An answer cell. All below the first line of `code` is the solution."""
    first, _, body = code.strip().partition("\n")
    source = f"{first}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
    return new_cell("code", source, name, marks("Autograded answer", name))


def graded(name, points, visible="", hidden=""):
    """A test cell."""
    hidden = hidden and f"### BEGIN HIDDEN TESTS\n{hidden.strip()}\n### END HIDDEN TESTS"
    source = f"{visible}\n{hidden}".strip()
    return new_cell("code", source, name, marks("Autograded tests", name, points))


def add_assignment(course, name, cells):
    """Write and release it. Return a function from answers to a notebook, solved but for those."""
    save(new_notebook(cells), course.source_path(name))
    blank = Assignment.read(release(course, name)).notebook
    right = solutions(course.assignment(name))
    return lambda **answers: filled_in(blank, right | answers)
