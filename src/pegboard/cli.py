"""The `pegboard` command. Each command imports what it needs, so that `--help` is quick."""

from __future__ import annotations

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from .course import Course
from .errors import PegboardError

if TYPE_CHECKING:
    from .grading.results import Result

app = typer.Typer(
    help="Release, grade and report on a Pegboard course. Run it in the course's folder.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

AssignmentName = Annotated[str, typer.Argument(metavar="ASSIGNMENT", help="A name in source/.")]


class Engine(StrEnum):
    nbgrader = "nbgrader"


class Format(StrEnum):
    csv = "csv"


def main() -> None:
    try:
        app()
    except PegboardError as error:
        sys.exit(f"pegboard: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(
            f"pegboard: {where}{error.strerror or error}. Put that right, then run this again."
        )


def _say(text: str, console: Console = out) -> None:
    console.print(text, soft_wrap=True)


def _short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@app.command()
def release(
    assignments: Annotated[list[str] | None, typer.Argument(help="Default: all.")] = None,
) -> None:
    """Write the students' notebooks to release/."""
    from .release.build import release

    course = Course.open(Path.cwd())
    names = [course.assignment(name).name for name in assignments or course.assignment_names()]
    for name in names:
        _say(f"Wrote {_short(release(course, name))}")


@app.command()
def grade(
    assignment: AssignmentName,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Notebooks, .py files, folders or LMS zips. Default: submitted/."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    engine: Annotated[Engine, typer.Option(help="What runs the notebooks.")] = Engine.nbgrader,
) -> None:
    """Take in uploads, grade them, and write gradebook.db, autograded/ and feedback/."""
    course = Course.open(Path.cwd())
    results = _grade(course, assignment, paths or [])
    if as_json:
        print(json.dumps([result.as_json() for result in results], indent=1))
    else:
        _summarize(course, assignment, results)


def _grade(course: Course, name: str, paths: list[Path]) -> list[Result]:
    from .grading.nbgrader_engine import grade_with_nbgrader
    from .grading.prepare import todays_template
    from .grading.results import load_results
    from .intake.submissions import submitted_students, take_in

    assignment = course.assignment(name)
    for path in paths:
        if not path.exists():
            raise PegboardError(
                f"{path} does not exist. Check its name, and the folder you are in."
            )
    template = todays_template(course, assignment)
    students = take_in(course, template, paths) if paths else submitted_students(course, name)
    grade_with_nbgrader(course, template, students, lambda: None)
    return [result for result, _ in load_results(course, assignment, students)]


def _summarize(course: Course, name: str, results: list[Result]) -> None:
    from .reports.table import print_attention, print_results

    print_results(out, name, results)
    _say(f"Feedback: {_short(course.student_folder('feedback', 'STUDENT', name))}/{name}.html")
    print_attention(out, results)


@app.command()
def export(
    assignment: AssignmentName,
    to: Annotated[Format, typer.Option(help="The kind of file to write.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file to write.")
    ] = None,
) -> None:
    """Write the marks for a spreadsheet."""
    from .grading.gradebook import opened
    from .grading.results import load_results
    from .reports.spreadsheet import marks_csv

    course = Course.open(Path.cwd())
    source = course.assignment(assignment)
    results = [result for result, _ in load_results(course, source)]
    with opened(course.gradebook, assignment) as gradebook:
        roster = gradebook.students()
    output = output or Path(f"{assignment}-{to}.csv")
    output.write_bytes(marks_csv(source, results, roster))
    _say(f"Wrote {output}")


@app.command()
def demo() -> None:
    """Grade a model-written sample class, in a course of its own under demo/."""
    from .demo.sample import ASSIGNMENT, fresh_course, hand_in

    course = fresh_course(Path.cwd() / "demo")
    _say(f"Releasing {ASSIGNMENT}, and handing in the sample class's notebooks.", err)
    _summarize(course, ASSIGNMENT, _grade(course, ASSIGNMENT, [hand_in(course)]))
