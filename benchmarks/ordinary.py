"""Times an ordinary assignment, with pandas and a plot, against nbgrader with no configuration.

Run `python -m benchmarks.ordinary`.
"""

import random
import shutil
import sys
import tempfile
import time
from contextlib import chdir, redirect_stdout, suppress
from io import BytesIO, StringIO
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import matplotlib.pyplot as plt
import typer

from benchmarks.measure import measured
from pegboard.course.cells import Notebook, Role, role
from pegboard.course.folder import Course
from pegboard.course.notebooks import filled_in, save
from pegboard.demo.sample import fresh_course
from pegboard.support.workers import usable_cores
from pegboard.syntax.statements import as_python
from tests.ordinary.assignments import (
    WRONG_WEATHER,
    add_weather,
    canvas_zip,
    released_notebooks,
    scores_by_cell,
)

Uploads = dict[str, dict[str, Notebook]]  # by student, and then by file name


def make_class(blank: Notebook, solved: Notebook, filename: str, size: int) -> Uploads:
    """Return seeded, model-written uploads: every tenth is blank, and a fifth of answers wrong."""
    chance, uploads = random.Random(0), {}
    for number in range(size):
        wrong = {cell: code for cell, code in WRONG_WEATHER.items() if chance.random() < 0.2}
        notebook = blank if number % 10 == 9 else filled_in(solved, wrong)
        uploads[str(100 + number)] = {filename: notebook}
    return uploads


def time_nbgrader(course: Course, name: str, uploads: Uploads) -> tuple[float, Course]:
    root = course.root.with_name("theirs")
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(course.source_folder(name), root / "source" / name)
    (root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'theirs'")
    theirs = Course.open(root)
    measured(root, "nbgrader", "generate_assignment", name)
    for student, notebooks in uploads.items():
        for filename, notebook in notebooks.items():
            save(notebook, theirs.student_folder("submitted", student, name) / filename)
    steps = ("autograde", "generate_feedback")
    return sum(measured(root, "nbgrader", step, name).seconds for step in steps), theirs


def own_code_seconds(data: Path, uploads: Uploads) -> float:
    """Return the processor time that the uploads' cells take once, with their plots drawn.

    Only for this model-written class: it runs in this process, unconfined.
    """

    def run(notebook: Notebook) -> None:
        names: dict[str, Any] = {"get_ipython": _NoShell}
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code" and role(cell) is not Role.TEST:
                with suppress(Exception):
                    exec(as_python(cell["source"]), names)
                for number in plt.get_fignums():
                    plt.figure(number).savefig(BytesIO(), bbox_inches="tight")
                plt.close("all")

    notebooks = [notebook for files in uploads.values() for notebook in files.values()]
    with chdir(data), redirect_stdout(StringIO()):
        run(notebooks[0])  # the imports
        began = time.process_time()
        for notebook in notebooks:
            run(notebook)
    return time.process_time() - began


class _NoShell:
    def run_line_magic(self, *_arguments: str) -> None:
        pass


def main(
    size: Annotated[int, typer.Option(min=2, help="Submissions in the class.")] = 100,
    sample: Annotated[int, typer.Option(min=2, help="How many nbgrader is timed on.")] = 10,
    runs: Annotated[int, typer.Option(min=1, help="How often the two are compared.")] = 3,
) -> None:
    with tempfile.TemporaryDirectory(prefix="pegboard-benchmark-") as temporary:
        folder = Path(temporary)
        course = fresh_course(folder / "blank")
        name = add_weather(course)
        blank, solved = released_notebooks(course, name)
        (filename,) = solved
        uploads = make_class(blank[filename], solved[filename], filename, size)
        download = canvas_zip(folder / "submissions.zip", uploads)
        students = list(uploads)

        print(f"{size} submissions on {usable_cores()} cores", flush=True)
        ratios, our_times = [], []
        for number in range(runs):
            first, _ = time_nbgrader(course, name, {students[0]: uploads[students[0]]})
            some = {student: uploads[student] for student in students[:sample]}
            sampled, their_course = time_nbgrader(course, name, some)
            theirs = first + (sampled - first) / (len(some) - 1) * (size - 1)  # one start-up
            root = Path(shutil.copytree(course.root, folder / f"ours-{number}"))
            ours = measured(root, "pegboard", "grade", name, str(download)).seconds
            if (
                not scores_by_cell(their_course).items()
                <= scores_by_cell(Course.open(root)).items()
            ):
                sys.exit("The two gave different scores.")
            ratios.append(theirs / ours)
            our_times.append(ours)
            print(
                f"  nbgrader {theirs:.0f} s, pegboard {ours:.1f} s: {ratios[-1]:.1f} times faster"
            )
        print(f"  median: {median(ratios):.1f} times faster")
        own = own_code_seconds(course.source_folder(name), uploads)
        share = own / (median(our_times) * usable_cores())
        print(f"  students' own code, run once: {own:.1f} s, {share:.0%} of our time on all cores")


if __name__ == "__main__":
    typer.run(main)
