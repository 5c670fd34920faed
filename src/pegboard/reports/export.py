"""`pegboard export`: the marks as a file, and for an LMS the feedback as a zip."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ..assignment import Assignment
from ..course import Course
from ..errors import PegboardError, nothing_graded
from ..files import write_whole, zipped
from ..grading.gradebook import opened
from ..grading.results import Result
from ..intake.owners import CANVAS
from . import canvas, moodle
from .feedback import write_feedback
from .lms import Gradesheet, fill
from .spreadsheet import marks_csv


def final_results(
    course: Course, assignment: Assignment, jobs: int, allow_unmarked: bool
) -> list[Result]:
    """Return the results as they are now, after any marking by hand."""
    results = write_feedback(course, assignment, None, jobs)
    if not results:
        raise nothing_graded(assignment.name)
    if held := [result for result in results if result.holds]:
        more = f" (and {len(held) - 1} more: `pegboard report` lists them)" if held[1:] else ""
        raise PegboardError(f"Nothing was exported. {held[0].student}{more}: {held[0].holds[0]}")
    waiting = [result for result in results if result.to_mark]
    if waiting and not allow_unmarked:
        raise PegboardError(
            f"{', '.join(waiting[0].to_mark)} is still to be marked for {len(waiting)} of"
            f" {len(results)} students. Mark it in the formgrader (`jupyter lab`, then"
            " Nbgrader > Formgrader), or give --allow-unmarked to"
            " count it as 0."
        )
    return results


def export_csv(
    course: Course, assignment: Assignment, results: list[Result], output: Path
) -> list[str]:
    with opened(course.gradebook, assignment.name) as gradebook:
        roster = gradebook.students()
    write_whole(output, marks_csv(assignment, results, roster))
    return [f"Wrote {output}"]


def read_template(
    course: Course, name: str, lms: str, path: Path, column: str | None
) -> Gradesheet:
    if lms == CANVAS:
        titles = {each: course.assignment(each).title for each in course.assignment_names()}
        return canvas.read_template(path, name, titles, column)
    return moodle.read_template(path, column)


def export_to_lms(
    course: Course, name: str, results: list[Result], template: Gradesheet, output: Path
) -> list[str]:
    """Return the lines that tell what was written, and who was left out."""
    filled = fill(template, results)
    if filled.unmatched == len(results):
        raise template.sheet.fault(
            f"lists none of the students graded for {name}, such as {results[0].student}."
            " Is it this class's file? Uploads must come from the LMS, or be named by login."
        )
    write_whole(output, filled.content)
    marks = sum(result.score is not None for result in filled.written.values())
    heading = template.sheet.header[template.mark_column].strip()
    where = f"the column {heading}, scaled to {template.maximum:g} points"
    lines = [f"Wrote {output}. Students with a mark in {where}: {marks}."]
    if files := _feedback_files(course, name, template.lms, filled.written):
        archive = output.with_name(f"{output.stem}-feedback.zip")
        write_whole(archive, zipped({name: path.read_bytes() for name, path in files.items()}))
        lines.append(f"Wrote {archive}. Students with feedback in it: {len(files)}.")
    for remark, students in filled.remarks.items():
        lines += [f"{remark} ({len(students)}):", *(f"  {student}" for student in students)]
    return lines


def _feedback_files(
    course: Course, name: str, lms: str, results: Mapping[str, Result]
) -> dict[str, Path]:
    """Name each file so that the LMS gives it to its own student."""
    files = {}
    for key, result in results.items():
        folder = course.student_folder("feedback", result.student, name)
        if lms != CANVAS:
            # Moodle splits at underscores. Older versions need the last one; newer ones allow it.
            who = re.sub(r"[_/\\.]", " ", result.name).strip() or "Participant"
            files[f"{who}_{key}_assignsubmission_file_/{name}-feedback.html"] = (
                folder / f"{name}.html"
            )
        elif result.lms == CANVAS and not result.filename.endswith(("_text.html", "_link.html")):
            extension = "" if result.filename.lower().endswith(".ipynb") else ".ipynb"
            files[result.filename + extension] = folder / f"{name}.ipynb"
    return files
