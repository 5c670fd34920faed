"""Grades answers with the real engine, from this process, so that each notebook costs little."""

import shutil
import tempfile
from contextlib import closing, contextmanager
from functools import cache
from multiprocessing.util import Finalize
from pathlib import Path
from typing import NamedTuple

from pegboard.course.cells import Role, grade_id, role
from pegboard.course.notebooks import save
from pegboard.demo.sample import fresh_course
from pegboard.gradebook.record import scores_in
from pegboard.grading.notebook_grader import NotebookGrader
from pegboard.grading.prepare import todays_template
from pegboard.kit.failures import Status
from pegboard.repair.rebuild import repair
from tests.helpers import cell, solved


class Marks(NamedTuple):
    losses: dict  # the score of each exercise, or rubric row, that is short of full marks
    text: str  # all that the failed checks say
    mistakes: set  # the known mistakes that the hidden tests name
    lines: list  # the FaultyLines that are pointed at


@cache
def _course():
    """One course for all graders of a process, since it can load only one course's games."""
    folder = tempfile.mkdtemp()
    Finalize(None, shutil.rmtree, [folder], exitpriority=0)  # unlike atexit, also in a worker
    return fresh_course(Path(folder))


@contextmanager
def grader(name):
    """Yield a function from `{exercise: source}` to Marks. Other exercises get the reference."""
    template = todays_template(_course(), _course().assignment(name))
    with closing(NotebookGrader(_course(), template)) as checker:

        def grade(answers, only=None):
            """With `only`, run the test cells of that exercise and no others."""
            cells = repair(solved(name, **answers)["cells"], template).notebook["cells"]
            exercise_of = template.assignment.exercise_of
            if only:
                cells = [c for c in cells if exercise_of.get(grade_id(c), only) == only]
            return _marks(template.assignment, checker.grade({"cells": cells}))

        yield grade


def visible_verdicts(name, answers):
    """Tell for each answer whether its visible check passes at grading, with points or without."""
    with tempfile.TemporaryDirectory() as folder:
        course = fresh_course(Path(folder))
        notebook = course.assignment(name).notebook
        for each in notebook["cells"]:
            if grade_id(each).endswith("_examples"):
                each["metadata"]["nbgrader"].update(grade=True, points=1)
        save(notebook, course.source_path(name))
        template = todays_template(course, course.assignment(name))
        with closing(NotebookGrader(course, template)) as checker:
            for answer in answers:
                upload = solved(name, **{answer.exercise: answer.source})
                cells = repair(upload["cells"], template).notebook["cells"]
                check = f"{answer.exercise}_examples"
                last = [c for c in cells if role(c) is not Role.TEST] + [
                    cell({"cells": cells}, check)
                ]
                graded = checker.grade({"cells": [c for c in last if c["cell_type"] == "code"]})
                yield scores_in(graded)[check] == 1


def _marks(assignment, graded_cells):
    totals = {}
    for name, score in scores_in(graded_cells).items():
        exercise = assignment.exercise_of[name]
        totals[exercise] = round(totals.get(exercise, 0) + score, 2)
    runs = [cell.run for cell in graded_cells if cell.run and cell.run.score is not None]
    failed = [
        message for run in runs for message in run.messages if message.status != Status.PASSED
    ]
    hidden = [message for message in failed if "points" in message.headline]
    return Marks(
        {name: total for name, total in totals.items() if total < assignment.max_scores[name]},
        "\n".join(message.as_card().as_text() for message in failed),
        {mistake.sentence for message in hidden for mistake in message.mistakes},
        list(dict.fromkeys(faulty for run in runs for faulty in run.faulty_lines)),
    )
