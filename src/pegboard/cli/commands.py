"""The `pegboard` command. Each command imports what it needs, so that `--help` is quick."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..course.folder import Course
from ..errors import PegboardError
from ..workers import usable_cores
from . import authoring
from .arguments import AssignmentName, AssignmentNames, Folder, Output, chosen
from .terminal import err, out, printable, progress_bar, say, short, warn

if TYPE_CHECKING:
    from ..course.assignment import Assignment
    from ..grading.results import Result
    from ..grading.run import Run

app = typer.Typer(
    help="Release, grade and report on a Pegboard course. Run it in the course's folder.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_JUPYTER_URL = "http://localhost:8888"


class Engine(StrEnum):
    pegboard = "pegboard"
    nbgrader = "nbgrader"


class Format(StrEnum):
    csv = "csv"
    canvas = "canvas"
    moodle = "moodle"
    blackboard = "blackboard"


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # a Windows pipe cannot hold every student's name
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="pegboard")
    except PegboardError as error:
        sys.exit(printable(f"pegboard: {error}"))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        cause = f"{where}{error.strerror or error}"
        sys.exit(printable(f"pegboard: {cause}. Put that right, and run the same command again."))


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"pegboard {metadata.version('pegboard')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


for _command in (authoring.init, authoring.new, authoring.check):
    app.command()(_command)


@app.command()
def release(assignments: AssignmentNames = None) -> None:
    """Write the students' notebooks to release/."""
    from ..grading.lock import exclusive
    from ..release.build import release

    course = Course.open(Path.cwd())
    with exclusive(course, warn):
        for name in chosen(course, assignments):
            say(f"Wrote {short(release(course, name))}")


@app.command()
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
) -> None:
    """Take in uploads, grade them, and write gradebook.db, autograded/ and feedback/."""
    if student is not None and not paths:
        raise typer.BadParameter("name the student's file too.", param_hint="--student")
    course = Course.open(Path.cwd())
    results = _grade(course, assignment, paths or [], jobs, engine, student, force)
    if as_json:
        print(json.dumps([result.as_json() for result in results], indent=1))
    else:
        _summarize(course, assignment, results)


def _grade(
    course: Course,
    name: str,
    paths: list[Path],
    jobs: int | None = None,
    engine: Engine = Engine.pegboard,
    student: str | None = None,
    force: bool = False,
) -> list[Result]:
    from ..grading.lock import exclusive
    from ..grading.results import load_results
    from ..grading.run import Run
    from ..reports.feedback import write_feedback

    assignment, use_nbgrader = course.assignment(name), engine is Engine.nbgrader
    run = Run(course, assignment, jobs or usable_cores(), warn, progress_bar, use_nbgrader)
    with exclusive(course, warn):
        try:
            students = run.take_in(paths, student)
            _pass_on(run, set(run.grade(students, paths, force)) - set(students))
            if use_nbgrader:
                return [result for result, _ in load_results(course, assignment, students)]
            return write_feedback(course, assignment, students, run.jobs)
        except KeyboardInterrupt:
            raise PegboardError(
                "Interrupted. What was graded is kept: run the same command to finish."
            ) from None


def _pass_on(run: Run, students: Iterable[str]) -> None:
    """Renew the feedback of students whose marks were out of date, and list who needs a person."""
    from ..reports.feedback import write_feedback
    from .table import print_attention

    print_attention(err, write_feedback(run.course, run.assignment, sorted(students), run.jobs))


@contextmanager
def _up_to_date(course: Course, name: str) -> Iterator[Assignment]:
    """Hold the course's lock, with every mark computed from today's files, tests and dates."""
    from ..grading.lock import exclusive
    from ..grading.run import Run

    run = Run(course, course.assignment(name), usable_cores(), warn, progress_bar)
    with exclusive(course, warn):
        _pass_on(run, run.grade())
        yield run.assignment


def _summarize(course: Course, name: str, results: list[Result], *more: str) -> None:
    from .table import print_attention, print_results

    print_results(out, name, results)
    say(f"Feedback: {short(course.student_folder('feedback', 'STUDENT', name)) / name}.html")
    for line in more:
        say(line)
    print_attention(out, results)


@app.command()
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
    from ..reports.export import export_csv, export_to_lms, final_results, read_template

    if (to is Format.csv) != (template is None):
        need = "is only for an LMS" if template else f"is needed for {to}"
        raise typer.BadParameter(f"the LMS's own export {need}.", param_hint="--template")
    course = Course.open(Path.cwd())
    source, output = course.assignment(assignment), output or Path(f"{assignment}-{to}.csv")
    sheet = read_template(course, assignment, to, template, column) if template else None
    if template and template.resolve() == output.resolve():
        raise PegboardError(f"{output} is the template. Choose another file with -o.")
    with _up_to_date(course, assignment):
        results = final_results(course, source, usable_cores(), allow_unmarked)
        if sheet:
            lines = export_to_lms(course, assignment, results, sheet, output)
        else:
            lines = export_csv(course, source, results, output)
    for line in lines:
        say(line)


@app.command()
def report(
    assignment: AssignmentName,
    output: Output = None,
    jupyter_url: Annotated[
        str, typer.Option(help="Where JupyterLab runs, for the links into the formgrader.")
    ] = _JUPYTER_URL,
) -> None:
    """Write the class report, as one HTML file."""
    say(f"Wrote {short(_report(Course.open(Path.cwd()), assignment, output, jupyter_url))}")


def _report(course: Course, name: str, output: Path | None = None, url: str = _JUPYTER_URL) -> Path:
    from ..reports.class_report import write_report

    output = output or course.root / "reports" / f"{name}.html"
    with _up_to_date(course, name) as assignment:
        write_report(course, assignment, output, url)
    return output


@app.command()
def gradescope(assignment: AssignmentName, output: Output = None) -> None:
    """Write an autograder zip for Gradescope. It holds the solutions: keep it private."""
    from ..files import write_whole
    from ..reports.autograder_zip import autograder_zip

    course = Course.open(Path.cwd())
    name, output = (
        course.assignment(assignment).name,
        output or Path(f"{assignment}-gradescope.zip"),
    )
    write_whole(output, autograder_zip(course, name))
    say(f"Wrote {output}")


@app.command()
def publish(folder: Folder) -> None:
    """Write what may be public: the students' notebooks and an index."""
    from ..release.publish import publish

    publish(Course.open(Path.cwd()), folder, warn)
    say(f"Wrote {folder}, with README.md as its index.")


@app.command()
def site(folder: Folder) -> None:
    """Build a JupyterLite site, in which students need only a browser."""
    from ..release.site import build_site

    build_site(Course.open(Path.cwd()), folder.resolve(), warn)
    say(f"Wrote {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


@app.command()
def demo() -> None:
    """Grade a model-written sample class, in a course of its own under demo/."""
    from ..demo.sample import ASSIGNMENT, fresh_course, hand_in

    course = fresh_course(Path.cwd() / "demo")
    warn(f"Releasing {ASSIGNMENT}, and handing in the sample class's notebooks.")
    results = _grade(course, ASSIGNMENT, [hand_in(course)])
    _summarize(course, ASSIGNMENT, results, f"Class report: {short(_report(course, ASSIGNMENT))}")
