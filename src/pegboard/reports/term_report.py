"""Builds the instructor's page about all assignments, which names who needs help."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from statistics import mean, median

from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.results import Result
from ..gradebook.students import all_students, left_out_students, roster
from ..support.errors import nothing_graded
from ..support.files import write_whole
from ..uploads.store import UploadStore
from .feedback import feedback_page
from .pages import link, render
from .people import moodle_names, names_to_follow

# In percent of an assignment's points.
_SLIP = 20
_LOW = 50

Term = Mapping[str, Sequence[Result]]  # everyone's results, by assignment


@dataclass
class Student:
    """One person's row."""

    label: str
    results: dict[str, Result] = field(default_factory=dict)  # by assignment
    shares: dict[str, float] = field(default_factory=dict)  # in percent, where there is a score

    @property
    def mean(self) -> float:
        return sum(self.shares.values()) / len(self.shares) if self.shares else 0


def write_term_report(course: Course, term: Term, output: Path) -> None:
    counts = {name: len(results) for name, results in term.items() if results}
    if not counts:
        raise nothing_graded("any assignment")
    in_order = sorted(counts, key=lambda name: _place_in_the_term(course, name, term[name]))
    # One early upload must not make everyone else look absent.
    collected = [name for name in in_order if 2 * counts[name] >= max(counts.values())]

    students = _students(course, term)
    medians = {}
    for name in in_order:
        shares = [student.shares[name] for student in students if name in student.shares]
        medians[name] = median(shares or [0])
    concerns: dict[str, list[Student]] = {}
    for student in students:
        concerns.setdefault(_concern(student, collected, medians), []).append(student)

    page = render(
        "term.html",
        title=course.title,
        assignments=[course.assignment(name) for name in in_order],
        collected=collected,
        counts=counts,
        medians=medians,
        students=students,
        concerns=concerns,
        slip=_SLIP,
        low=_LOW,
        feedback=lambda result, name: link(feedback_page(course, result.student, name), output),
    )
    write_whole(output, page)


def _place_in_the_term(course: Course, name: str, results: Sequence[Result]) -> float:
    """Return an assignment's due date, or else the median time of its uploads, in seconds."""
    uploads = [result for result in results if result.is_uploader] or results
    due_dates = [result.marks.due for result in uploads if result.marks.due]
    if due_dates:
        return min(due_dates).replace(tzinfo=UTC).timestamp()  # the others have extensions
    return median(_upload_time(course, name, result) for result in uploads)


def _upload_time(course: Course, name: str, result: Result) -> float:
    if result.marks.handed_in:
        return result.marks.handed_in.replace(tzinfo=UTC).timestamp()
    store = UploadStore(course.student_folder("submitted", result.uploader, name))
    times = [upload.time for upload in store.uploads]
    times += [entry.time for entry in store.placed_by_hand()]
    return max(times, default=0)


def _students(course: Course, term: Term) -> list[Student]:
    """Return all who have a result or are on the roster, the lowest mean first."""
    with opened(course.gradebook) as gradebook:
        names, on_the_roster = all_students(gradebook), roster(gradebook)
    in_moodle = moodle_names(result for results in term.values() for result in results)

    students: dict[str, Student] = {}
    for assignment, results in term.items():
        followed_by_name = names_to_follow(results, names, in_moodle)
        for result in results:
            key, label = result.student, result.label
            if result.student in followed_by_name:
                key = label = followed_by_name[result.student]
            student = students.setdefault(key, Student(label))
            student.label = max(student.label, label, key=len)  # a partner's has no name
            student.results[assignment] = result
            if (share := _share(result)) is not None:
                student.shares[assignment] = share

    left_out = left_out_students(course)
    for key, name in on_the_roster.items():
        if key not in left_out and key not in students and name not in students:
            students[key] = Student(f"{key} ({name})" if name else key)
    return sorted(students.values(), key=lambda student: (student.mean, student.label))


def _share(result: Result) -> float | None:
    """Return a score in percent of the points that have been marked, or None if there are none."""
    marked = [exercise for exercise in result.exercises.values() if not exercise.to_mark]
    possible = sum(exercise.max_score for exercise in marked)
    if not result.is_readable:  # any score is a whole mark that a person gave
        possible = result.max_score
    return 100 * result.score / possible if result.score is not None and possible else None


def _concern(student: Student, collected: list[str], medians: dict[str, float]) -> str:
    """Return the id of the page's section in which a student belongs, or ''."""
    if not student.results:
        return "never"
    if collected[-1] not in student.results:
        return "stopped"
    scored = [name for name in collected if name in student.shares]
    if len(scored) > 1:
        *earlier, latest = scored
        own_fall = mean(student.shares[name] for name in earlier) - student.shares[latest]
        # Measured against the class, so that a hard assignment makes nobody slip.
        fall_of_the_class = mean(medians[name] for name in earlier) - medians[latest]
        if own_fall - max(0, fall_of_the_class) >= _SLIP:
            return "slipping"
    return "low" if scored and student.mean < _LOW else ""
