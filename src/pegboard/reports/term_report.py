"""Builds the instructor's page about all assignments, which names who needs help."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from statistics import mean, median

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.database import opened
from ..gradebook.results import Result, result_of
from ..gradebook.students import left_out_students
from ..grading.stored import Stored, stored_results
from ..support.errors import nothing_graded
from ..support.files import write_whole
from ..uploads.store import UploadStore
from .feedback import feedback_page
from .pages import link, render
from .people import moodle_names, names_to_follow

# In percent of an assignment's points.
_SLIP = 20
_LOW = 50


@dataclass
class Student:
    label: str
    results: dict[str, Result] = field(default_factory=dict)  # by assignment
    shares: dict[str, float] = field(default_factory=dict)  # of those that have a score

    @property
    def mean(self) -> float:
        return sum(self.shares.values()) / len(self.shares) if self.shares else 0


def write_term_report(course: Course, assignments: Sequence[Assignment], output: Path) -> None:
    students = _students(course, assignments)
    counts = Counter(name for each in students for name in each.results)
    if not counts:
        raise nothing_graded("any assignment")
    shown = [each for each in assignments if counts[each.name]]
    shown.sort(key=lambda assignment: _when(course, assignment.name))
    # One early upload must not make everyone else look absent.
    collected = [each.name for each in shown if 2 * counts[each.name] >= max(counts.values())]
    shares = {
        name: [each.shares[name] for each in students if name in each.shares] or [0]
        for name in counts
    }
    medians = {name: median(shares[name]) for name in counts}
    concerns: dict[str, list[Student]] = {}
    for student in students:
        concerns.setdefault(_concern(student, collected, medians), []).append(student)
    page = render(
        "term.html",
        title=course.title,
        assignments=shown,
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


def _when(course: Course, name: str) -> float:
    """Return an assignment's place in the term: its due date, or else when most uploads came."""
    uploads = [each for each in stored_results(course, name) if each.uploader == each.student]
    due_dates = [each.marks.due for each in uploads if each.marks and each.marks.due]
    if due_dates:
        return min(due_dates).replace(tzinfo=UTC).timestamp()  # the others have extensions
    return median(_upload_time(course, name, each) for each in uploads)


def _upload_time(course: Course, name: str, stored: Stored) -> float:
    if stored.marks and stored.marks.handed_in:
        return stored.marks.handed_in.replace(tzinfo=UTC).timestamp()
    store = UploadStore(course.student_folder("submitted", stored.student, name))
    times = [upload.time for upload in store.uploads]
    times += [entry.time for entry in store.placed_by_hand()]
    return max(times, default=0)


def _students(course: Course, assignments: Sequence[Assignment]) -> list[Student]:
    """Return all who have a result or are on the roster, the lowest mean first."""
    with opened(course.gradebook, "") as gradebook:
        names, roster = gradebook.students(), gradebook.students(on_the_roster=True)
    left_out = left_out_students(course)
    term = {}
    for assignment in assignments:
        stored = stored_results(course, assignment.name)
        term[assignment.name] = [result_of(assignment, each, []) for each in stored]
    in_moodle = moodle_names(result for results in term.values() for result in results)
    students: dict[str, Student] = {}
    for assignment in assignments:
        results = term[assignment.name]
        followed_by_name = names_to_follow(results, names, in_moodle)
        for result in results:
            key, label = result.student, result.label
            if result.student in followed_by_name:
                key = label = followed_by_name[result.student]
            student = students.setdefault(key, Student(label))
            student.label = max(student.label, label, key=len)  # a partner's has no name
            student.results[assignment.name] = result
            marked = sum(each.max_score for each in result.exercises.values() if not each.to_mark)
            if result.score is not None and marked:
                student.shares[assignment.name] = 100 * result.score / marked
    for key, name in roster.items():
        if key not in left_out and key not in students and name not in students:
            students[key] = Student(f"{key} ({name})" if name else key)
    return sorted(students.values(), key=lambda each: (each.mean, each.label))


def _concern(student: Student, collected: list[str], medians: dict[str, float]) -> str:
    if not student.results:
        return "never"
    if collected[-1] not in student.results:
        return "stopped"
    # Against the class, so that a hard assignment makes nobody slip.
    own = [name for name in collected if name in student.shares]
    if len(own) > 1:
        *earlier, latest = own
        fall = mean(student.shares[name] for name in earlier) - student.shares[latest]
        of_the_class = mean(medians[name] for name in earlier) - medians[latest]
        if fall - max(0, of_the_class) >= _SLIP:
            return "slipping"
    return "low" if own and student.mean < _LOW else ""
