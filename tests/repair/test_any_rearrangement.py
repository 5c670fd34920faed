"""Whatever happens to the cells of a solved notebook, it gets full marks or a person is told.

PEGBOARD_REARRANGEMENTS=2000 tries that many seeds for each assignment.
"""

import os
import random
from contextlib import closing

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.cells import grade_id, new_notebook
from pegboard.course.notebooks import filled_in, solutions
from pegboard.gradebook.record import scores_in
from pegboard.grading.notebook_grader import NotebookGrader
from pegboard.grading.prepare import todays_template
from pegboard.repair.reading import cells_of
from pegboard.repair.rebuild import repair
from pegboard.repair.template import Template
from tests.helpers import ASSIGNMENTS
from tests.repair.rearranging import (
    rearranged,
    translated,
    untagged,
    with_other_ids,
    without_metadata,
)
from tests.repair.written import ANSWER, STUB, with_a_question

SEEDS = int(os.environ.get("PEGBOARD_REARRANGEMENTS", "0"))
QUICK = {"mastermind": 70, "rock_paper_scissors": 70}


def sometimes(change, cells, chance, history):
    if chance.random() < 0.25:
        history.append(change.__name__)
        return change(cells)
    return cells


def case(today, chance):
    """Return a template, an upload with an experiment in its scratch work, and their history."""
    source, history = today.assignment.cells, ["source:"]
    for change in (with_a_question, translated, untagged, with_other_ids):
        source = sometimes(change, source, chance, history)
    assignment = Assignment(today.assignment.name, new_notebook(source))
    template = Template(assignment, {**today.saved, "why": (STUB, "")})
    upload = filled_in(new_notebook(template.cells), solutions(assignment))["cells"]
    upload = cells_of({"cells": upload})
    upload[-1]["source"] = f"def {chance.choice(list(template.answer_for))}(*anything):\n    pass"
    history.append("upload:")
    upload = sometimes(translated, upload, chance, history)
    upload, accidents = rearranged(upload, chance)
    upload = sometimes(without_metadata, upload, chance, accidents)
    return template, cells_of({"cells": upload}), history + accidents


@pytest.mark.parametrize("name", ASSIGNMENTS if SEEDS else QUICK)
def test_full_marks_or_listed(registered_course, name):
    today = todays_template(registered_course, registered_course.assignment(name))
    seeds = range(SEEDS or QUICK[name])
    wrong, listed = [], 0
    with closing(NotebookGrader(registered_course, today)) as grader:
        full_marks = scores_in(grader.grade(repair(today.assignment.cells, today).notebook))
        assert all(full_marks.values())
        for seed in seeds:
            template, upload, history = case(today, random.Random(f"{name} {seed}"))
            repaired = repair(upload, template)
            if any(note.needs_person for note in repaired.notes):
                listed += 1
                continue
            graded, cells = grader.grade(repaired.notebook), repaired.notebook["cells"]
            scores = scores_in(graded)
            lost = [
                grade_id(c) for c in cells if scores.get(grade_id(c)) != full_marks.get(grade_id(c))
            ]
            written = [c["source"] for c in cells if grade_id(c) == "why"]
            if written and not all(line in written[0] for line in ANSWER.split("\n")):
                lost.append("why")
            if lost and not any(cell.run and cell.run.reviews for cell in graded):
                wrong.append(f"seed {seed} lost {lost}: {history}")
    assert not wrong, "\n".join(wrong)
    assert listed < len(seeds) / 2, "to list everybody is no answer"
