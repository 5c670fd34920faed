"""Enters graded submissions in gradebook.db, row for row as `nbgrader autograde` does."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from uuid import uuid4

from ..course.cells import Cell, Role, evaluated, grade_id, points, role
from ..course.folder import Course
from ..gradebook.database import Gradebook
from ..gradebook.notes import Note
from ..repair.template import Template
from ..support.files import digest
from ..support.text import decode
from ..syntax.statements import Statement, bare, reached_from, statements
from ..uploads.submissions import Submission
from ..uploads.timestamps import UnclearTime, utc_time
from .freshness import basis
from .outputs import facts_in


class Graded(NamedTuple):
    student: str
    record: dict[str, Any]
    scores: dict[str, float | None] | None = None  # None for a cell that a person marks
    blank: frozenset[str] = frozenset()  # the answer cells that were left as they came


def summarize(
    course: Course,
    template: Template,
    submission: Submission,
    scores: Mapping[str, float | None],
    fingerprint: str,
) -> Graded:
    """Gather what is stored of a submission, once its graded notebook has been written."""
    student, assignment = submission.student, template.assignment
    cells = submission.notebook["cells"] if submission.notebook else []
    timestamp = _timestamp(course, assignment.name, submission)
    worth = {grade_id(cell): points(cell) for cell in cells}
    if all(score == worth.get(name) for name, score in scores.items()):
        submission.notes = [
            Note(note.text) if note.only_if_points_lost else note for note in submission.notes
        ]
    doubts = [doubt for cell in cells for doubt in facts_in(cell, "doubts")]
    record = submission.record() | basis(
        course, assignment.name, student, fingerprint, bool(doubts)
    )
    if submission.notebook is None:
        return Graded(student, record)
    record |= timestamp
    record["doubts"] = doubts
    record["modules"] = {name: decode(content) for name, content in submission.modules.items()}
    modules = list(record["modules"].values())
    record["worth"] = {grade_id(cell): points(cell) for cell in cells if points(cell) is not None}
    answers = {grade_id(cell): cell["source"] for cell in cells if role(cell) is Role.ANSWER}
    blank = frozenset(name for name, text in answers.items() if text == template.saved[name][0])
    code = [cell for cell in evaluated(cells) if role(cell) is not Role.TEST]
    all_code = digest(*(cell["source"] for cell in code), *modules)
    # What each mark was given for: its exercise's answer or, for a rubric row, all the code.
    record["answers"] = {
        name: digest(answers[exercise], *_helpers_of(exercise, code, record["modules"]))
        if exercise in answers
        else all_code
        for name, exercise in template.assignment.exercise_of.items()
    }
    own = (c for c in cells if role(c) is Role.ANSWER or c.get("id", "").startswith("student-"))
    record["own_cells"] = digest(*(cell["source"] for cell in own), *modules)
    all_scores = {
        grade_id(cell): 0.0 if grade_id(cell) in blank else scores.get(grade_id(cell))
        for cell in cells
        if points(cell) is not None
    }
    return Graded(student, record, all_scores, blank)


def _helpers_of(answer: str, cells: list[Cell], modules: Mapping[str, str]) -> list[str]:
    """Return the student's code outside an answer cell on which that answer depends."""
    inside, outside = list[Statement](), list[Statement]()
    for cell in cells:
        if role(cell) is not Role.GIVEN:
            (inside if grade_id(cell) == answer else outside).extend(statements(cell["source"]))
    reached = reached_from({name for each in inside for name in each.uses}, inside + outside)
    helpers = [each for each in outside if (each.binds | each.changes) & {*reached, "*"}]
    # One module may import another, so a single import makes all of them count.
    text = "\n".join(each.text for each in inside + helpers)
    uses_a_module = any(name.removesuffix(".py") in text for name in modules)
    return [*map(bare, helpers), *(modules.values() if uses_a_module else ())]


def _timestamp(course: Course, name: str, submission: Submission) -> dict[str, Any]:
    """Return the time of handing in as it was written, and as the gradebook holds it."""
    path = course.student_folder("submitted", submission.student, name) / "timestamp.txt"
    text = decode(path.read_bytes()).strip()[:100] if path.is_file() else ""
    is_from_the_lms = not text
    text = text or submission.attempt_time
    if not text:
        return {"time_is_unread": submission.time_is_unread}
    try:
        moment = f"{utc_time(text, course.timezone):%Y-%m-%d %H:%M:%S.%f}"
    except UnclearTime as fault:
        submission.flag(
            Note(
                f"{path.name} {fault}, so no late penalty was applied.",
                "Grade it again once you have set c.Exchange.timezone, or written the time as"
                " 2026-03-01 17:00:00 UTC.",
            )
        )
        moment = None
    return {"written_time": text, "timestamp": moment, "is_local_time": is_from_the_lms}


def save(gradebook: Gradebook, batch: Iterable[Graded]) -> None:
    """Store all of `batch` or none of it. Manual marks, comments and extra credit stay."""
    cells = gradebook.rows("c.type, c.name, c.id", "JOIN base_cell c ON c.notebook_id = n.id")
    grade_cells = {name: key for kind, name, key in cells if kind != "SolutionCell"}
    comment_cells = {name: key for kind, name, key in cells if kind != "GradeCell"}
    write = gradebook.connection.executemany
    for graded in batch:
        gradebook.add_student(graded.student, graded.record.get("name", ""))
        if graded.scores is not None:
            notebook = _enter(gradebook, graded)
            write(
                "INSERT INTO grade (id, notebook_id, cell_id, auto_score, needs_manual_grade)"
                " VALUES (?, ?, ?, ?, ?) ON CONFLICT (cell_id, notebook_id) DO UPDATE SET"
                " auto_score = excluded.auto_score, needs_manual_grade = CASE WHEN manual_score"
                " IS NULL THEN excluded.needs_manual_grade ELSE needs_manual_grade END",
                [
                    (uuid4().hex, notebook, grade_cells[name], score, score is None)
                    for name, score in graded.scores.items()
                ],
            )
            write(
                "INSERT INTO comment (id, notebook_id, cell_id, auto_comment) VALUES (?, ?, ?, ?)"
                " ON CONFLICT (cell_id, notebook_id) DO UPDATE SET"
                " auto_comment = excluded.auto_comment",
                [
                    (uuid4().hex, notebook, key, "No response." if name in graded.blank else None)
                    for name, key in comment_cells.items()
                ],
            )
            _flag_outdated_marks(gradebook, graded, notebook, grade_cells)
            _note_old_comments(gradebook, graded, notebook, comment_cells)
        gradebook.put_record(graded.student, graded.record)


def _enter(gradebook: Gradebook, graded: Graded) -> str:
    """Make sure that the student and the submission have rows. Return the notebook's id."""
    run = gradebook.connection.execute
    ((assignment, notebook),) = gradebook.rows("a.id, n.id")
    run(
        "INSERT OR IGNORE INTO submitted_assignment (id, assignment_id, student_id)"
        " VALUES (?, ?, ?)",
        (uuid4().hex, assignment, graded.student),
    )
    # A time that was never read from a file was set by a person, and stays.
    if "timestamp" in graded.record or "timestamp" in gradebook.record(graded.student):
        run(
            "UPDATE submitted_assignment SET timestamp = ?"
            " WHERE assignment_id = ? AND student_id = ?",
            (graded.record.get("timestamp"), assignment, graded.student),
        )
    (submission,) = run(
        "SELECT id FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?",
        (assignment, graded.student),
    ).fetchone()
    run(
        "INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)"
        " VALUES (?, ?, ?, 0)",
        (uuid4().hex, submission, notebook),
    )
    query = "SELECT id FROM submitted_notebook WHERE notebook_id = ? AND assignment_id = ?"
    return str(run(query, (notebook, submission)).fetchone()[0])


def _flag_outdated_marks(
    gradebook: Gradebook, graded: Graded, notebook: str, grade_cells: dict[str, str]
) -> None:
    """Have the formgrader ask again for each manual mark whose answer or points have changed."""
    earlier = gradebook.record(graded.student)
    for basis_key, flag_key in {"answers": "outdated_marks", "worth": "rescaled_marks"}.items():
        outdated = set(earlier.get(flag_key, ()))
        # All the code includes the given cells, whose change is none of the student's.
        is_same = basis_key == "answers" and earlier.get("own_cells") == graded.record["own_cells"]
        for name, then in ({} if is_same else earlier.get(basis_key, {})).items():
            if name in grade_cells and graded.record[basis_key].get(name) != then:
                flagged = gradebook.connection.execute(
                    "UPDATE grade SET needs_manual_grade = 1"
                    " WHERE cell_id = ? AND notebook_id = ? AND manual_score IS NOT NULL",
                    (grade_cells[name], notebook),
                )
                if flagged.rowcount:
                    outdated.add(name)
        graded.record[flag_key] = sorted(outdated)


def _note_old_comments(
    gradebook: Gradebook, graded: Graded, notebook: str, comment_cells: dict[str, str]
) -> None:
    """Remember the comments that were there before the student's code changed."""
    earlier = gradebook.record(graded.student)
    old = earlier.get("old_comments", {})
    if earlier.get("own_cells") not in (None, graded.record["own_cells"]):
        query = "SELECT manual_comment FROM comment WHERE cell_id = ? AND notebook_id = ?"
        for name, key in comment_cells.items():
            (old[name],) = gradebook.connection.execute(query, (key, notebook)).fetchone()
    graded.record["old_comments"] = {name: text for name, text in old.items() if text}
