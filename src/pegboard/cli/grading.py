"""The commands that lead from uploads to marks: `grade`, `marking`, `export` and the like."""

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
from .terminal import say, short, warn

if TYPE_CHECKING:
    from ..gradebook.results import Result

JUPYTER_URL = "http://localhost:8888"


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
        Engine, typer.Option(help="nbgrader goes through `nbgrader autograde`, which is slow.")
    ] = Engine.pegboard,
    student: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The files are this student's, and count from now on."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Grade what is unchanged too.")] = False,
    groups: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="CSV or .xlsx with the columns `group` and `student`."),
    ] = None,
) -> None:
    """Take in uploads, grade them, and write gradebook.db, autograded/ and feedback/."""
    from ..grading.workflow import grade_uploads
    from .running import run_for
    from .summary import print_asides, print_table

    if student is not None and not paths:
        raise typer.BadParameter("name the student's file too.", param_hint="--student")
    course = Course.open(Path.cwd())
    run = run_for(course, assignment, jobs, use_nbgrader=engine is Engine.nbgrader)
    summary = grade_uploads(run, paths or [], student, force, groups)
    if as_json:
        results = summary.results_of(summary.named)
        print(json.dumps([result.as_json() for result in results], indent=1))
        print_asides(course, summary)
    else:
        print_table(course, assignment, summary)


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
    from ..quiz.pages import for_markers
    from ..quiz.whole_class import quizzes_for
    from .running import up_to_date

    if load != bool(files) or (load and (split or folder)):
        raise typer.BadParameter("give it the sheets, and no other option.", param_hint="--load")
    course = Course.open(Path.cwd())
    source = course.assignment(assignment)
    folder = folder or course.root / "reports" / "marking"
    with up_to_date(course, assignment) as term:
        if files:
            _load(course, assignment, term[assignment], files)
            return
        results, jobs = term[assignment], usable_cores()
        quizzes = for_markers(results, quizzes_for(course, source, results, jobs))
        sheets = write_sheets(course, source, results, quizzes, folder, split or 1, jobs)
    for page, count in sheets:
        say(f"Wrote {short(page)} and .csv, with {count} to mark.")
    say(f"When they are filled in: pegboard marking {assignment} --load FILE...")


def _load(course: Course, name: str, results: list[Result], files: list[Path]) -> None:
    """Store filled-in sheets, and say what they have changed."""
    from ..by_hand.loading import FaultySheets, load_sheets
    from ..grading.workflow import refresh
    from .running import run_for
    from .summary import print_asides

    run = run_for(course, name)
    try:
        loaded = load_sheets(course, run.assignment, results, files)
    except FaultySheets as error:
        for fault in error.faults:
            warn(fault)
        raise
    summary = refresh(run)
    summary.touched.update(loaded.students)
    print_asides(course, summary)

    for remark in loaded.remarks:
        say(remark)
    say(f"Loaded. Marks: {loaded.marks}. Comments: {loaded.comments}.")
    if waiting := [result.student for result in summary.results if result.to_mark]:
        say(f"Still to be marked ({len(waiting)}): {', '.join(waiting)}")


def roster(
    file: Annotated[Path, typer.Argument(help="CSV or .xlsx: `id`, `first_name`, `last_name`.")],
) -> None:
    """Enter the students and their names in the gradebook."""
    from ..gradebook.database import opened
    from ..gradebook.lock import exclusive
    from ..gradebook.students import all_students, put_on_roster
    from ..uploads.roster_file import read_roster_file

    course = Course.open(Path.cwd())
    with exclusive(course, warn), opened(course.gradebook) as gradebook:
        if not gradebook.has_table("student"):
            raise PegboardError(
                f"{short(course.gradebook)} has not been made yet. Run `pegboard release` first."
            )
        known = set(all_students(gradebook))
        known.update(folder.name for folder in course.folder("submitted").glob("*/"))
        entries = read_roster_file(file, known)
        put_on_roster(gradebook, entries)
    new = [entry for entry in entries if entry.id not in known]
    say(f"Students in {file}: {len(entries)}. New to the gradebook: {len(new)}.")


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
    from .running import up_to_date

    if (to is Format.csv) != (template is None):
        need = "is only for an LMS" if template else f"is needed for {to}"
        raise typer.BadParameter(f"the LMS's own export {need}.", param_hint="--template")
    course = Course.open(Path.cwd())
    source = course.assignment(assignment)
    output = output or Path(f"{assignment}-{to}.csv")
    sheet = read_template(course, assignment, to, template, column) if template else None
    if template and template.resolve() == output.resolve():
        raise PegboardError(f"{output} is the template. Choose another file with -o.")
    with up_to_date(course, assignment) as term:
        results = term[assignment]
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
    ] = JUPYTER_URL,
) -> None:
    """Write the report on one assignment, or on the term, as one HTML file."""
    from ..reports.class_report import write_report
    from ..reports.term_report import write_term_report
    from .running import up_to_date

    course = Course.open(Path.cwd())
    if assignment:
        source = course.assignment(assignment)
        output = output or report_path(course, assignment)
        with up_to_date(course, assignment) as term:
            write_report(course, source, term[assignment], output, jupyter_url)
    else:
        output = output or report_path(course, "term-report")
        with up_to_date(course, *course.assignment_names()) as term:
            write_term_report(course, term, output)
    say(f"Wrote {short(output)}")


def report_path(course: Course, name: str) -> Path:
    return course.root / "reports" / f"{name}.html"
