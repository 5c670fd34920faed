"""The commands that lead from uploads to marks: `grade`, `marking`, `export` and `report`."""

from __future__ import annotations

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..course.folder import Course
from ..support.errors import PegboardError
from ..support.workers import usable_cores
from .arguments import AssignmentName, Output
from .terminal import err, out, say, short, warn

if TYPE_CHECKING:
    from ..gradebook.results import Result
    from .runs import Changes

_JUPYTER_URL = "http://localhost:8888"


class Engine(StrEnum):
    pegboard = "pegboard"
    nbgrader = "nbgrader"


class Format(StrEnum):
    csv = "csv"
    canvas = "canvas"
    moodle = "moodle"
    blackboard = "blackboard"


def grade(
    assignment: AssignmentName,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Notebooks, .py files, folders or LMS zips. Default: submitted/.",
            readable=False,  # one file that cannot be read must not stop the others
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Submissions at a time. Default: one for each core.")
    ] = None,
    engine: Annotated[
        Engine, typer.Option(help="nbgrader is the slow, unconfined reference.")
    ] = Engine.pegboard,
    student: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The files are this student's, and count from now on."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Grade what is unchanged too.")] = False,
    groups: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV of `group` and `student`: who worked together."),
    ] = None,
) -> None:
    """Take in uploads, grade them, and write gradebook.db, autograded/ and feedback/."""
    from .runs import grade_uploads
    from .table import print_changes

    if student is not None and not paths:
        raise typer.BadParameter("name the student's file too.", param_hint="--student")
    course = Course.open(Path.cwd())
    results, changes = grade_uploads(
        course,
        assignment,
        paths or [],
        jobs=jobs,
        use_nbgrader=engine is Engine.nbgrader,
        student=student,
        force=force,
        groups=groups,
    )
    if as_json:
        print(json.dumps([result.as_json() for result in results], indent=1))
        print_changes(err, changes)
    else:
        summarize(course, assignment, results, changes)


def summarize(
    course: Course, name: str, results: list[Result], changes: Changes, *more: str
) -> None:
    from ..reports.feedback import feedback_page
    from .table import print_attention, print_changes, print_results

    print_results(out, name, results)
    for line in (f"Feedback: {short(feedback_page(course, 'STUDENT', name))}", *more):
        say(line)
    print_changes(out, changes)
    print_attention(out, results)


def marking(
    assignment: AssignmentName,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE...]", help="The sheets, for --load.")
    ] = None,
    load: Annotated[bool, typer.Option("--load", help="Store filled-in sheets.")] = False,
    split: Annotated[int | None, typer.Option(min=1, help="How many markers. Default: 1.")] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--output", "-o", file_okay=False, help="Default: reports/marking/."),
    ] = None,
) -> None:
    """Write a page and a CSV file for each marker, or load the files that they filled in."""
    from ..by_hand.sheets import write_sheets
    from .runs import up_to_date

    if load != bool(files) or (load and (split or folder)):
        raise typer.BadParameter("give it the CSV files, and no other option.", param_hint="--load")
    course = Course.open(Path.cwd())
    source, folder = course.assignment(assignment), folder or course.root / "reports" / "marking"
    with up_to_date(course, assignment):
        if files:
            _load(course, assignment, files)
            return
        sheets = write_sheets(course, source, folder, split or 1, usable_cores())
    for page, count in sheets:
        say(f"Wrote {short(page)} and .csv, with {count} to mark.")
    say(f"When they are filled in: pegboard marking {assignment} --load FILE...")


def _load(course: Course, name: str, files: list[Path]) -> None:
    from ..by_hand.loading import FaultySheets, load_sheets
    from ..gradebook.results import result_of
    from ..grading.stored import stored_results
    from .runs import refresh

    assignment = course.assignment(name)
    try:
        entered = load_sheets(course, assignment, files)
    except FaultySheets as error:
        for fault in error.faults:
            warn(fault)
        raise
    refresh(course, name, entered)
    for student, each in entered.items():
        for row, text in each.replaced.items():
            say(f"Replaced the comment on {row} for {student}, which was: {text}")
    marks = sum(len(each.points) for each in entered.values())
    comments = sum(len(each.comments) for each in entered.values())
    say(f"Loaded. Marks: {marks}. Comments: {comments}.")
    results = (result_of(assignment, each, []) for each in stored_results(course, name))
    if waiting := [result.student for result in results if result.to_mark]:
        say(f"Still to be marked ({len(waiting)}): {', '.join(waiting)}")


def export(
    assignment: AssignmentName,
    to: Annotated[Format, typer.Option(help="The kind of file to write.")],
    template: Annotated[
        Path | None, typer.Option(help="Your LMS's gradebook export, or grading worksheet.")
    ] = None,
    output: Output = None,
    column: Annotated[str | None, typer.Option(help="The template's column, if in doubt.")] = None,
    allow_unmarked: Annotated[
        bool, typer.Option("--allow-unmarked", help="Count what is still to be marked as 0.")
    ] = False,
) -> None:
    """Write the marks for a spreadsheet, or the marks and the feedback for an LMS."""
    from ..export.marks import export_csv, export_to_lms, read_template, refuse_if_unsettled
    from .runs import up_to_date

    if (to is Format.csv) != (template is None):
        need = "is only for an LMS" if template else f"is needed for {to}"
        raise typer.BadParameter(f"the LMS's own export {need}.", param_hint="--template")
    course = Course.open(Path.cwd())
    source, output = course.assignment(assignment), output or Path(f"{assignment}-{to}.csv")
    sheet = read_template(course, assignment, to, template, column) if template else None
    if template and template.resolve() == output.resolve():
        raise PegboardError(f"{output} is the template. Choose another file with -o.")
    with up_to_date(course, assignment) as everyone:
        results = everyone[assignment]
        refuse_if_unsettled(assignment, results, allow_unmarked)
        if sheet:
            lines = export_to_lms(course, assignment, results, sheet, output)
        else:
            lines = export_csv(course, source, results, output)
    for line in lines:
        say(line)


def report(
    assignment: Annotated[
        str | None, typer.Argument(metavar="[ASSIGNMENT]", help="Default: the whole term.")
    ] = None,
    output: Output = None,
    jupyter_url: Annotated[
        str, typer.Option(help="Where JupyterLab runs, for the links into the formgrader.")
    ] = _JUPYTER_URL,
) -> None:
    """Write the report on one assignment, or on the term, as one HTML file."""
    from ..reports.term_report import write_term_report
    from .runs import up_to_date

    course = Course.open(Path.cwd())
    if assignment:
        output = class_report(course, assignment, output, jupyter_url)
    else:
        names, output = (
            course.assignment_names(),
            output or course.root / "reports/term-report.html",
        )
        with up_to_date(course, *names):
            write_term_report(course, [*map(course.assignment, names)], output)
    say(f"Wrote {short(output)}")


def class_report(
    course: Course, name: str, output: Path | None = None, url: str = _JUPYTER_URL
) -> Path:
    from ..reports.class_report import write_report
    from .runs import up_to_date

    assignment, output = course.assignment(name), output or course.root / "reports" / f"{name}.html"
    with up_to_date(course, name):
        write_report(course, assignment, output, url)
    return output
