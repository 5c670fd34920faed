"""Exports the marks as a file, and for an LMS the feedback as a zip."""

from __future__ import annotations

from pathlib import Path

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.groups import name_partners
from ..gradebook.results import Result
from ..gradebook.students import all_students, left_out_students
from ..support.errors import PegboardError, nothing_graded
from ..support.files import write_whole, zipped
from ..uploads.lms_names import BLACKBOARD, CANVAS, MOODLE
from . import blackboard, canvas, moodle
from .fill import Filled, Gradesheet, fill
from .returned_files import feedback_files
from .spreadsheet import marks_csv

_NEXT_STEP = {
    CANVAS: "In Canvas, give the marks to Grades > Import, and the zip to Re-Upload Submissions.",
    MOODLE: (
        'In Moodle, upload the worksheet first, and tick "Allow updating records that have been'
        ' modified more recently in Moodle than in the spreadsheet". Upload the feedback zip after'
        " it: the other way round, Moodle skips the marks."
    ),
    BLACKBOARD: (
        "In Blackboard, give the marks to Work Offline > Upload. It takes no feedback in bulk:"
        " the pages are in feedback/."
    ),
}


def refuse_if_unsettled(name: str, results: list[Result], allow_unmarked: bool) -> None:
    """Raise PegboardError while a mark waits for a person."""
    if not results:
        raise nothing_graded(name)
    if held := [result for result in results if result.holds]:
        first, *others = held
        more = f" (and {len(others)} more: `pegboard report` lists them)" if others else ""
        raise PegboardError(f"Nothing was exported. {first.student}{more}: {first.holds[0]}")
    waiting = [result for result in results if result.to_mark]
    if waiting and not allow_unmarked:
        raise PegboardError(
            f"{', '.join(waiting[0].to_mark)} is still to be marked for {len(waiting)} of"
            f" {len(results)} students. Mark it with `pegboard marking {name}` or in the"
            " formgrader, or give --allow-unmarked to count it as 0."
        )


def export_csv(
    course: Course, assignment: Assignment, results: list[Result], output: Path
) -> list[str]:
    """Write the marks for a spreadsheet, and return the lines to print."""
    with opened(course.gradebook, assignment.name) as gradebook:
        roster = all_students(gradebook)
    for student in left_out_students(course):
        roster.pop(student, None)
    write_whole(output, marks_csv(assignment, results, roster))
    return [f"Wrote {output}"]


def read_template(
    course: Course, name: str, lms: str, path: Path, column: str | None
) -> Gradesheet:
    """Read the LMS's own export, and find this assignment's column in it."""
    if lms == MOODLE:
        return moodle.read_template(path, column)
    titles = {other: course.assignment(other).title for other in course.assignment_names()}
    layout = canvas if lms == CANVAS else blackboard
    template: Gradesheet = layout.read_template(path, name, titles, column)
    return template


def export_to_lms(
    course: Course, name: str, results: list[Result], template: Gradesheet, output: Path
) -> list[str]:
    """Write the filled-in template and the feedback zip, and return the lines to print."""
    filled = fill(template, results)
    if not filled.has_a_match:
        raise template.sheet.fault(
            f"lists none of the students graded for {name}, such as {results[0].student}."
            " Is it this class's file? Uploads must come from the LMS, or be named by login."
        )
    write_whole(output, filled.content)
    if template.lms == MOODLE:
        _keep_partners_names(course, name, template, filled)
    marks = sum(result.score is not None for result in filled.written.values())
    heading = template.sheet.header[template.mark_column].strip()
    where = f"the column {heading}, scaled to {template.maximum:g} points"
    lines = [f"Wrote {output}. Students with a mark in {where}: {marks}."]
    if files := feedback_files(course, name, template.lms, filled):
        archive = output.with_name(f"{output.stem}-feedback.zip")
        write_whole(archive, zipped(files))
        lines.append(f"Wrote {archive}. Submissions with feedback in it: {len(files)}.")
    if not template.sheet.encoding.startswith(("utf", "ascii")):
        lines.append(
            f"{template.sheet.path} is not Unicode, and was read as {template.sheet.encoding}."
            " If names look wrong, save it as CSV UTF-8 and export again."
        )
    for remark, students in filled.remarks.items():
        lines += [f"{remark} ({len(students)}):", *(f"  {student}" for student in students)]
    return [*lines, _NEXT_STEP[template.lms]]


def _keep_partners_names(course: Course, name: str, template: Gradesheet, filled: Filled) -> None:
    """Store the worksheet's name for each partner. Only that joins Moodle's assignments."""
    rows, names = dict(template.students), {}
    for key, result in filled.written.items():
        if not result.is_uploader and not result.name:
            names[result.student] = template.name_in(rows[key])
    with opened(course.gradebook, name) as gradebook:
        name_partners(gradebook, names)
