"""The `pegboard` command. Each command imports what it needs, so that `--help` is quick."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..course.folder import Course
from ..support.errors import PegboardError
from . import authoring, grading
from .arguments import AssignmentName, AssignmentNames, Folder, Output, chosen
from .quiz import quiz
from .terminal import printable, say, short, warn

app = typer.Typer(
    help="Release, grade and report on a Pegboard course. Run it in the course's folder.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    """Run the command, and turn an error that the user can put right into one line."""
    # jsonschema does without this checker of web addresses, which takes seconds to import.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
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
        from importlib import metadata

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
    from ..gradebook.lock import exclusive
    from ..release.build import release

    course = Course.open(Path.cwd())
    with exclusive(course, warn):
        for name in chosen(course, assignments):
            say(f"Wrote {short(release(course, name))}")


for _grading in (
    grading.grade,
    grading.marking,
    quiz,
    grading.roster,
    grading.export,
    grading.report,
):
    app.command()(_grading)


@app.command()
def gradescope(assignment: AssignmentName, output: Output = None) -> None:
    """Write an autograder zip for Gradescope. It holds the solutions: keep it private."""
    from ..gradescope.archive import autograder_zip
    from ..support.files import write_whole

    course = Course.open(Path.cwd())
    name = course.assignment(assignment).name
    output = output or Path(f"{assignment}-gradescope.zip")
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
    from ..site.build import build_site

    build_site(Course.open(Path.cwd()), folder.resolve(), warn)
    say(f"Wrote {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


@app.command()
def demo() -> None:
    """Grade a model-written sample class, in a course of its own under demo/."""
    from ..demo.sample import ASSIGNMENT, fresh_course, hand_in
    from ..grading.workflow import grade_uploads
    from ..reports.class_report import write_report
    from .running import run_for
    from .summary import print_table

    course = fresh_course(Path.cwd() / "demo")
    warn(f"Releasing {ASSIGNMENT}, and handing in the sample class's notebooks.")
    run = run_for(course, ASSIGNMENT)
    summary = grade_uploads(run, [hand_in(course)])
    report = grading.report_path(course, ASSIGNMENT)
    write_report(course, run.assignment, summary.results, report, grading.JUPYTER_URL)
    print_table(course, ASSIGNMENT, summary, f"Class report: {short(report)}")
