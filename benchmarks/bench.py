"""Times each engine on a class, in a course of its own."""

import shutil
from pathlib import Path

from benchmarks.measure import Measured, measured
from benchmarks.sample_class import make_class
from pegboard.course.folder import Course
from pegboard.course.notebooks import save, solutions
from pegboard.demo.sample import fresh_course
from pegboard.grading.prepare import todays_template
from tests.helpers import cell_scores, solved, submit


class Bench:
    """Every timing gets a new copy of a course that is released, and has graded nothing."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.blank = fresh_course(folder / "blank")
        self.template = todays_template(self.blank, self.blank.assignment(name))

    def new_course(self, label: str) -> Course:
        shutil.rmtree(self.folder / label, ignore_errors=True)
        return Course.open(Path(shutil.copytree(self.blank.root, self.folder / label)))

    def pegboard(self, size: int) -> Measured:
        uploads = self.folder / f"uploads_{size}"
        for student, notebook in () if uploads.exists() else make_class(self.name, size):
            save(notebook, uploads / f"{student}.ipynb")
        command = "pegboard", "grade", self.name, str(uploads)
        return measured(self.new_course("ours").root, *command)

    def nbgrader(self, size: int) -> float:
        course = self.new_course("theirs")
        submit(course, self.name, dict(make_class(self.name, size)))
        steps = ("autograde", "generate_feedback")
        return sum(measured(course.root, "nbgrader", step, self.name).seconds for step in steps)

    def same_grades(self) -> bool:
        ours, theirs = (cell_scores(Course.open(self.folder / each)) for each in ("ours", "theirs"))
        return bool(theirs.items() <= ours.items())

    def endless(self) -> float:
        """Time a submission in which every function loops forever, after using its helpers."""
        names = list(solutions(self.template.assignment))
        answers = {
            name: f"def {name}(*arguments):\n    helpers = [{', '.join(names[:index][-1:])}]\n"
            "    while True: pass"
            for index, name in enumerate(names)
        }
        return self._one(answers)

    def with_helpers(self, count: int) -> float:
        """Time a right submission whose last answer reaches this many small helpers."""
        name, code = solutions(self.template.assignment).popitem()
        helpers = (
            f"def help_{n}(total):\n    return help_{n + 1}(total + 1)" for n in range(count)
        )
        reaching = code.replace('"""\n', '"""\n    spare = help_0\n', 1)
        return self._one({name: "\n".join([*helpers, reaching])})

    def after_grading(self, *command: str) -> Measured:
        return measured(self.folder / "ours", "pegboard", *command)

    def _one(self, answers: dict[str, str]) -> float:
        upload = save(solved(self.name, **answers), self.folder / "one.ipynb")
        command = "pegboard", "grade", self.name, str(upload)
        return measured(self.new_course("ours").root, *command).seconds
