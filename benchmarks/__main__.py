"""Grades one seeded class with both engines, and prints the ratio. Run `python -m benchmarks`."""

import shutil
import sys
import tempfile
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.floor import floor_seconds
from benchmarks.measure import Measured, measured
from benchmarks.sample_class import make_class
from pegboard.course.folder import Course
from pegboard.course.notebooks import save, solutions
from pegboard.demo.sample import fresh_course
from pegboard.grading.prepare import todays_template
from pegboard.workers import usable_cores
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

    def pegboard(self, size: int, *flags: str) -> Measured:
        uploads = self.folder / f"uploads_{size}"
        for student, notebook in () if uploads.exists() else make_class(self.name, size):
            save(notebook, uploads / f"{student}.ipynb")
        command = "pegboard", "grade", self.name, str(uploads), *flags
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
        upload = save(solved(self.name, **answers), self.folder / "endless_loop.ipynb")
        command = "pegboard", "grade", self.name, str(upload)
        return measured(self.new_course("ours").root, *command).seconds


def compare(bench: Bench, size: int, sample: int, scale: bool) -> None:
    first, sampled = bench.nbgrader(1), bench.nbgrader(sample)
    each = (sampled - first) / (sample - 1)
    theirs = first + each * (size - 1)  # its start-up counts once
    print(f"{bench.name}: {size} submissions on {usable_cores()} cores")
    print(f"  nbgrader     {theirs:7.1f} s   {each:.2f} s each, from a sample of {sample}")
    ours = bench.pegboard(size)
    ratio = f"{theirs / ours.seconds:.1f} times faster"
    print(f"  pegboard     {ours.seconds:7.1f} s   {ratio}, {ours.megabytes:.0f} MB")
    if not bench.same_grades():
        sys.exit("The two engines gave different scores.")
    alone = bench.pegboard(size, "--jobs", "1").seconds
    print(f"  --jobs 1     {alone:7.1f} s   {theirs / alone:.1f} times faster")
    notebooks = (notebook for _, notebook in islice(make_class(bench.name, size), 100))
    floor = floor_seconds(bench.template, notebooks) * size / min(size, 100)
    print(f"  floor        {floor:7.1f} s   the checks alone, in one process")
    print(f"  one, cold    {bench.pegboard(1).seconds:7.1f} s   nbgrader: {first:.1f} s")
    print(f"  all endless  {bench.endless():7.1f} s   one submission")
    if scale:
        large = bench.pegboard(10 * size)
        ratio = f"{large.seconds / ours.seconds:.1f} times as long"
        print(f"  {10 * size:<12} {large.seconds:7.1f} s   {ratio}, {large.megabytes:.0f} MB")
        report = measured(bench.folder / "ours", "pegboard", "report", bench.name)
        print(f"  its report   {report.seconds:7.1f} s")


def main(
    assignments: Annotated[list[str] | None, typer.Argument(help="Default: mastermind.")] = None,
    size: Annotated[int, typer.Option(min=2, help="Submissions in the class.")] = 300,
    sample: Annotated[int, typer.Option(min=2, help="How many nbgrader is timed on.")] = 15,
    scale: Annotated[bool, typer.Option(help="Also grade a class ten times the size.")] = False,
) -> None:
    for name in assignments or ["mastermind"]:
        with tempfile.TemporaryDirectory(prefix="pegboard-benchmark-") as folder:
            compare(Bench(Path(folder), name), size, min(sample, size), scale)


if __name__ == "__main__":
    typer.run(main)
