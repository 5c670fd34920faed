"""Stores records, and enters their scores in nbgrader's tables just as `nbgrader autograde` does.

What a person gave stays: manual marks, comments and extra credit. Where the answer or its points
have changed since, the record remembers that, so that the student is listed.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple
from uuid import uuid4

from .database import Gradebook
from .record import Record
from .students import add_student


class _Rows(NamedTuple):
    """Where one student's grades and comments are: (cell's key, notebook's key), by cell name."""

    grades: dict[str, tuple[str, str]]
    comments: dict[str, tuple[str, str]]


def save_records(gradebook: Gradebook, records: Mapping[str, Record]) -> None:
    """Store each student's record in place of their earlier one."""
    cells = gradebook.select_by_cell(
        "c.type, c.id, n.id", "JOIN base_cell c ON c.notebook_id = n.id"
    )
    for student, record in records.items():
        add_student(gradebook, student, record.origin.name)
        earlier = gradebook.record(student) or Record()
        if record.unreadable:
            _carry_over(earlier, record)
        else:
            submitted = _enter_submission(gradebook, student, earlier, record)
            rows = _Rows({}, {})
            for name, kind, key, notebook in cells:  # one cell may be there as two kinds
                if kind != "SolutionCell":
                    rows.grades[name] = key, submitted[notebook]
                if kind != "GradeCell":
                    rows.comments[name] = key, submitted[notebook]
            _enter_scores(gradebook, rows, record)
            _question_manual_marks(gradebook, rows, earlier, record)
            _remember_old_comments(gradebook, rows, earlier, record)
        gradebook.put_record(student, record)


def _carry_over(earlier: Record, unreadable: Record) -> None:
    """Keep what the manual marks were given for, until there is a readable upload again."""
    unreadable.work_hash = earlier.work_hash
    unreadable.answer_hashes = earlier.answer_hashes
    unreadable.worth = earlier.worth
    unreadable.marked_before_new_answer = earlier.marked_before_new_answer
    unreadable.marked_before_new_points = earlier.marked_before_new_points
    unreadable.comments_on_earlier_work = earlier.comments_on_earlier_work
    unreadable.time = earlier.time


def _enter_submission(
    gradebook: Gradebook, student: str, earlier: Record, record: Record
) -> dict[str, str]:
    """Give the submission its rows. Map each notebook's key to that of the student's copy."""
    execute = gradebook.connection.execute
    (assignment,) = gradebook.select("a.id")[0]
    execute(
        "INSERT OR IGNORE INTO submitted_assignment (id, assignment_id, student_id)"
        " VALUES (?, ?, ?)",
        (uuid4().hex, assignment, student),
    )
    query = "SELECT id FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
    (submission,) = execute(query, (assignment, student)).fetchone()
    # A time that never came with an upload was set by a person, and stays.
    if record.time or earlier.time:
        handed_in = record.time.utc if record.time else None
        execute(
            "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?", (handed_in, submission)
        )

    submitted = {}
    for notebook in gradebook.notebooks.values():
        execute(
            "INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)"
            " VALUES (?, ?, ?, 0)",
            (uuid4().hex, submission, notebook),
        )
        query = "SELECT id FROM submitted_notebook WHERE notebook_id = ? AND assignment_id = ?"
        (submitted[notebook],) = execute(query, (notebook, submission)).fetchone()
    return submitted


def _enter_scores(gradebook: Gradebook, rows: _Rows, record: Record) -> None:
    """Write each cell's automatic score, and nbgrader's own comment on a blank answer."""
    for name, score in record.scores.items():
        gradebook.connection.execute(
            "INSERT INTO grade (id, cell_id, notebook_id, auto_score, needs_manual_grade)"
            " VALUES (?, ?, ?, ?, ?) ON CONFLICT (cell_id, notebook_id) DO UPDATE SET"
            " auto_score = excluded.auto_score, needs_manual_grade = CASE WHEN manual_score"
            " IS NULL THEN excluded.needs_manual_grade ELSE needs_manual_grade END",
            (uuid4().hex, *rows.grades[name], score, score is None),
        )
    for name, keys in rows.comments.items():
        comment = "No response." if name in record.blank_answers else None
        gradebook.connection.execute(
            "INSERT INTO comment (id, cell_id, notebook_id, auto_comment) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (cell_id, notebook_id) DO UPDATE"
            " SET auto_comment = excluded.auto_comment",
            (uuid4().hex, *keys, comment),
        )


def _question_manual_marks(
    gradebook: Gradebook, rows: _Rows, earlier: Record, record: Record
) -> None:
    """Have the formgrader ask again for each manual mark whose answer or points have changed."""

    def ask_again(before: Mapping[str, object], now: Mapping[str, object]) -> set[str]:
        """Flag the cells that differ and have a manual mark, and return them."""
        flagged = set()
        for name, keys in rows.grades.items():
            if name in before and before[name] != now.get(name):
                update = gradebook.connection.execute(
                    "UPDATE grade SET needs_manual_grade = 1"
                    " WHERE cell_id = ? AND notebook_id = ? AND manual_score IS NOT NULL",
                    keys,
                )
                if update.rowcount:
                    flagged.add(name)
        return flagged

    new_answers = set(earlier.marked_before_new_answer)
    # A rubric row's hash covers the given cells too, whose change is none of the student's.
    if earlier.work_hash != record.work_hash:
        new_answers |= ask_again(earlier.answer_hashes, record.answer_hashes)
    new_points = set(earlier.marked_before_new_points) | ask_again(earlier.worth, record.worth)
    record.marked_before_new_answer = sorted(new_answers)
    record.marked_before_new_points = sorted(new_points)


def _remember_old_comments(
    gradebook: Gradebook, rows: _Rows, earlier: Record, record: Record
) -> None:
    """Remember the comments that were there before the student's work changed."""
    if earlier.work_hash in (None, record.work_hash):
        record.comments_on_earlier_work = earlier.comments_on_earlier_work
        return
    query = "SELECT manual_comment FROM comment WHERE cell_id = ? AND notebook_id = ?"
    for name, keys in rows.comments.items():
        (comment,) = gradebook.connection.execute(query, keys).fetchone()
        if comment:
            record.comments_on_earlier_work[name] = comment
