"""An assignment with a written answer, which none of the five has."""

from pegboard.course.cells import new_cell

STUB = "YOUR ANSWER HERE"
ANSWER = "Each peg earns one pin at most.\nSo a black peg is never white."


def by_hand(kind, name, source, **flags):
    fields = {"grade_id": name, "points": 3, "schema_version": 3}
    fields |= {"grade": False, "solution": False, "locked": False, "task": False} | flags
    return new_cell(kind, source, name, {"nbgrader": fields})


def with_a_question(cells, answer=ANSWER):
    """Return the cells with a question and its answer cell, above the progress table."""
    question = new_cell("markdown", "Why is no peg counted twice?", "why_text")
    written = by_hand("markdown", "why", answer, grade=True, solution=True)
    index = [cell["id"] for cell in cells].index("progress_text")
    return [*cells[:index], question, written, *cells[index:]]
