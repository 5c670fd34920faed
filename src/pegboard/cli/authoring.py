"""The commands that make a course or an assignment, and check it: `init`, `new` and `check`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..authoring.adoption import adopt_course, is_someone_elses_course
from ..authoring.new_assignment import new_assignment
from ..authoring.starter import FileChange, create_course, update_course
from ..course.folder import Course
from ..support.errors import PegboardError
from ..support.workers import usable_cores
from .arguments import AssignmentNames, chosen
from .terminal import progress_bar, say, short, warn

_HEADINGS = {
    FileChange.REPLACED: "Replaced, since you never edited them:",
    FileChange.UPGRADED: "Kept with your edits, and with today's names in place of those of 0.1.0:",
    FileChange.EDITED: "Kept with your edits. This release has nothing new for them:",
    FileChange.BOTH_EDITED: "Kept with your edits, but this release changes them too. To compare,"
    " make a fresh course with `pegboard init OTHER_DIR`, and copy over what you want:",
    FileChange.DELETED: "Left out, since you removed them. `pegboard init DIR` brings them back:",
    FileChange.DROPPED: "Kept, but no longer part of Pegboard. Delete those that you do not use:",
}


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", file_okay=False)] = Path(),
    update: Annotated[
        bool, typer.Option("--update", help="Replace the files that you never edited.")
    ] = False,
) -> None:
    """Make a course with the five assignments, or add them to your nbgrader course."""
    if update:
        _print_changes(update_course(folder))
        return
    if is_someone_elses_course(folder):
        _adopt(folder)
        return
    written, kept = create_course(folder)
    for path in kept:
        warn(f"Kept your own {path}")
    say(f"Wrote {len(written)} files in {folder.resolve()}. Try `pegboard demo` there.")


def _adopt(folder: Path) -> None:
    """Add Pegboard to an nbgrader course, and say what was added."""
    sentences = adopt_course(folder)
    own = Course.open(folder).assignment_names()
    written, _ = create_course(folder)
    added = [name for name in Course.open(folder).assignment_names() if name not in own]
    listed = f": {', '.join(own)}" if own else ""
    say(f"Kept this nbgrader course's settings, gradebook and assignments{listed}.")
    for sentence in sentences:
        say(sentence)
    say(f"Added {len(written)} files: games/, and the assignments {', '.join(added)}.")
    say(f"Delete those that you do not want. Next, run `pegboard check` in {folder.resolve()}.")


def _print_changes(changes: dict[str, FileChange]) -> None:
    for kind, heading in _HEADINGS.items():
        if names := [name for name, change in changes.items() if change is kind]:
            say(heading)
            for name in names:
                say(f"  {name}")
    kinds = list(changes.values())
    replaced, added = kinds.count(FileChange.REPLACED), kinds.count(FileChange.ADDED)
    say(f"Replaced {replaced} files, and added {added}.")
    if {FileChange.REPLACED, FileChange.ADDED, FileChange.UPGRADED}.intersection(kinds):
        say(
            "Next, run `pegboard check` and `pegboard release` in the course. Where a test has"
            " changed, the next `grade`, `export` or `report` grades everyone again."
        )


def new(name: Annotated[str, typer.Argument(metavar="NAME", help="A Python name.")]) -> None:
    """Write the least assignment that works: one exercise, with its tests."""
    say(f"Wrote {short(new_assignment(Course.open(Path.cwd()), name))}")
    say(f"Edit the notebook in JupyterLab, then run `pegboard check {name}`.")


def check(
    assignments: AssignmentNames = None,
    with_answers: Annotated[
        bool, typer.Option("--answers", help="Also grade the answers in games/NAME/answers/.")
    ] = False,
) -> None:
    """Test your edits: the marks are right, nothing leaks, and the release runs alone."""
    from ..authoring.answers import read_answers
    from ..authoring.check import against_the_gradebook, check, copy_of
    from ..grading.run import Run

    course, faulty = Course.open(Path.cwd()), []
    names = chosen(course, assignments)
    if not names:
        raise PegboardError(
            "source/ has no assignment to check. Make one with `pegboard new NAME`."
        )
    answers = {name: read_answers(course.root, name) for name in names if with_answers}
    if with_answers and not any(answers.values()):
        raise PegboardError(
            f"games/{names[0]}/answers/ has no answer to grade. Add EXERCISE/right_*.py or"
            " EXERCISE/wrong_*.py there, or leave out --answers."
        )
    with copy_of(course) as aside:
        for name in names:
            run = Run(aside, aside.assignment(name), usable_cores(), warn)
            if answers.get(name):
                run = replace(run, progress=progress_bar)
            elif with_answers:
                warn(f"games/{name}/answers/ has no answer to grade.")
            findings = check(run, answers.get(name, ())) + against_the_gradebook(course, name)
            say(f"{name}, {run.assignment.max_score:g} points")
            for claim, faults, details in findings:
                say(f"  {'FAILED' if faults else 'ok    '} {claim}")
                for line in "\n".join([*details, *faults]).splitlines():
                    say(f"         {line}")
            if any(finding.faults for finding in findings):
                faulty.append(name)
    if faulty:
        raise PegboardError(f"Correct {', '.join(faulty)} in source/ before you release it.")
