"""Makes the `Record` of a submission, from its repaired notebook and from what its cells did."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ..course.assignment import Assignment
from ..course.cells import Cell, Role, evaluated, grade_id, points, role, scratch_start
from ..course.conventions import STUDENT_CELL_PREFIX
from ..course.folder import Course
from ..gradebook.notes import Note
from ..gradebook.record import Basis, CellKind, GradedCell, HandInTime, Origin, Record
from ..repair.extract import COPIED
from ..repair.template import Template
from ..support.files import digest
from ..support.text import decode
from ..syntax.statements import Statement, bare, reached_from, statements
from ..uploads.file_names import TIMESTAMP
from ..uploads.submissions import Submission
from ..uploads.timestamps import UnclearTime, utc_time
from .freshness import environment_hash


def cells_to_record(cells: list[Cell], assignment: Assignment) -> list[GradedCell]:
    """Return one `GradedCell`, as yet without a run, for each cell of a student's notebook."""
    our_texts = {cell["source"] for cell in assignment.cells}
    scratch = scratch_start(cells)
    recorded = []
    for index, cell in enumerate(cells):
        kind = _kind_of(cell, our_texts, is_scratch=index >= scratch)
        graded = GradedCell(cell.get("id", f"cell-{index}"), kind, grade_id(cell))
        graded.is_code = cell["cell_type"] == "code"
        if kind is not CellKind.OURS:
            graded.text = cell["source"]
            graded.tags = list(cell["metadata"].get("tags", ()))
        recorded.append(graded)
    return recorded


def _kind_of(cell: Cell, our_texts: set[str], is_scratch: bool) -> CellKind:
    if role(cell) is Role.ANSWER:
        return CellKind.ANSWER
    was_added = cell.get("id", "").startswith(STUDENT_CELL_PREFIX)
    if role(cell) is not Role.FREE or (cell["source"] in our_texts and not was_added):
        return CellKind.OURS
    if is_scratch:
        return CellKind.SCRATCH
    return CellKind.COPY if cell["source"].startswith(COPIED) else CellKind.OWN


def record_of(
    course: Course,
    template: Template,
    submission: Submission,
    basis: Basis,
    graded_cells: list[GradedCell],
    scores: Mapping[str, float | None],
) -> Record:
    """Gather all that is stored of a submission. `scores` holds those of its test cells."""
    origin = submission.lms
    record = Record(
        basis=basis,
        origin=Origin(origin.get("lms", ""), origin.get("name", ""), origin.get("filename", "")),
        is_chosen=submission.is_chosen,
        notes=list(submission.notes),
        cells=graded_cells,
    )
    if submission.notebook is None:
        record.unreadable = submission.unreadable.flagged() if submission.unreadable else None
        return record

    cells = submission.notebook["cells"]
    record.modules = {name: decode(content) for name, content in submission.modules.items()}
    _add_time(record, course, template.assignment.name, submission)
    _add_scores(record, template, cells, scores)
    _add_hashes(record, template.assignment, cells)
    if record.doubts:
        record.basis = replace(basis, environment=environment_hash(record))
    return record


def _add_time(record: Record, course: Course, name: str, submission: Submission) -> None:
    """Add the time of handing in: from timestamp.txt, or else from the LMS's name for the file."""
    path = course.student_folder("submitted", submission.student, name) / TIMESTAMP
    from_the_file = decode(path.read_bytes()).strip()[:100] if path.is_file() else ""
    as_written = from_the_file or submission.attempt_time
    if not as_written:
        record.time_is_unread = submission.time_is_unread
        return

    record.time = HandInTime(as_written, utc=None, is_from_lms=not from_the_file)
    try:
        record.time.utc = f"{utc_time(as_written, course.timezone):%Y-%m-%d %H:%M:%S.%f}"
    except UnclearTime as fault:
        doubt = Note(
            f"{path.name} {fault}, so no late penalty was applied.",
            "Grade it again once you have set c.Exchange.timezone, or written the time as"
            " 2026-03-01 17:00:00 UTC.",
            needs_person=True,
        )
        record.notes.append(doubt)


def _add_scores(
    record: Record, template: Template, cells: list[Cell], scores: Mapping[str, float | None]
) -> None:
    """Add what each cell is worth and what it got. A blank answer gets 0, with no marker."""
    for cell in cells:
        name, worth = grade_id(cell), points(cell)
        if role(cell) is Role.ANSWER and cell["source"] == template.saved[name][0]:
            record.blank_answers.append(name)
        if worth is not None:
            record.worth[name] = worth
            record.scores[name] = 0.0 if name in record.blank_answers else scores.get(name)

    if all(score == record.worth.get(name) for name, score in scores.items()):
        for index, note in enumerate(record.notes):
            if note.only_if_points_lost:
                record.notes[index] = Note(note.text)


def _add_hashes(record: Record, assignment: Assignment, cells: list[Cell]) -> None:
    """Hash the work for which a person may give marks, to tell later whether it has changed."""
    modules = list(record.modules.values())
    answers, all_work = {}, []
    for cell in cells:
        if role(cell) is Role.ANSWER:
            answers[grade_id(cell)] = cell["source"]
        if role(cell) is Role.ANSWER or cell.get("id", "").startswith(STUDENT_CELL_PREFIX):
            all_work.append(cell["source"])
    record.work_hash = digest(*all_work, *modules)

    code = [cell for cell in evaluated(cells) if role(cell) is not Role.TEST]
    hash_of_all_code = digest(*(cell["source"] for cell in code), *modules)
    for name, exercise in assignment.exercise_of.items():
        if exercise in answers:
            helpers = _helpers_of(exercise, code, record.modules)
            record.answer_hashes[name] = digest(answers[exercise], *helpers)
        else:  # a row of a rubric is about all the code
            record.answer_hashes[name] = hash_of_all_code


def _helpers_of(answer: str, cells: list[Cell], modules: Mapping[str, str]) -> list[str]:
    """Return the student's code outside an answer cell on which that answer depends."""
    inside: list[Statement] = []
    outside: list[Statement] = []
    for cell in cells:
        if grade_id(cell) == answer:
            inside += statements(cell["source"])
        elif role(cell) is not Role.GIVEN:
            outside += statements(cell["source"])

    used_directly = {name for statement in inside for name in statement.uses}
    used = {*reached_from(used_directly, inside + outside), "*"}  # "*" is `from ... import *`
    helpers = [statement for statement in outside if (statement.binds | statement.changes) & used]
    texts = [bare(statement) for statement in helpers]

    # One module may import another, so a single import makes all of them count.
    code = "\n".join(statement.text for statement in inside + helpers)
    if any(filename.removesuffix(".py") in code for filename in modules):
        texts += modules.values()
    return texts
