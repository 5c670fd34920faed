"""Makes the `Record` of a submission, from its repaired notebook and from what its cells did."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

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


class GradedNotebook(NamedTuple):
    """One notebook of a submission, after grading."""

    template: Template
    submission: Submission
    cells: list[GradedCell]  # empty if it could not be read
    scores: Mapping[str, float | None]  # of its test cells


def record_of(course: Course, basis: Basis, notebooks: Sequence[GradedNotebook]) -> Record:
    """Gather all that is stored of a submission."""
    records = [_record_of_notebook(course, basis, notebook) for notebook in notebooks]
    if len(records) == 1 or all(record.unreadable for record in records):
        record = records[0]
    else:
        record = _joined(notebooks, records)
    if record.doubts:
        record.basis = replace(basis, environment=environment_hash(record))
    return record


def _joined(notebooks: Sequence[GradedNotebook], records: Sequence[Record]) -> Record:
    """Join the records of an assignment's notebooks. One that is missing gets 0, and is listed."""
    readable = [record for record in records if not record.unreadable]
    first = readable[0]
    joined = Record(basis=first.basis, origin=first.origin, is_chosen=first.is_chosen)
    latest = max(readable, key=lambda record: (record.time and record.time.utc) or "")
    joined.time, joined.time_is_unread = latest.time, latest.time_is_unread
    joined.work_hash = digest(*(record.work_hash or "" for record in records))

    for notebook, record in zip(notebooks, records, strict=True):
        source = notebook.template.assignment
        prefix = source.prefix
        if cause := record.unreadable:
            text = f"{source.filename} counts as 0. {cause.text}"
            joined.notes.append(replace(cause, text=text))
            record = _blank_record(notebook.template)
        for note in record.notes:
            is_about_all = all(note in other.notes for other in readable)
            if note.text and not is_about_all:
                note = replace(note, text=f"{source.filename}: {note.text}")
            if note not in joined.notes:
                joined.notes.append(note)
        for cell in record.cells:
            joined.cells.append(replace(cell, prefix=prefix, name=cell.name and prefix + cell.name))
        joined.modules |= record.modules
        joined.blank_answers += [prefix + name for name in record.blank_answers]
        joined.scores |= _with_prefix(prefix, record.scores)
        joined.worth |= _with_prefix(prefix, record.worth)
        joined.answer_hashes |= _with_prefix(prefix, record.answer_hashes)
    return joined


def _with_prefix(prefix: str, by_cell: Mapping[str, Any]) -> dict[str, Any]:
    return {prefix + name: value for name, value in by_cell.items()}


def _blank_record(template: Template) -> Record:
    """Return the record of a notebook that was not handed in."""
    record = Record(cells=cells_to_record(template.cells, template.assignment))
    zeros = dict.fromkeys(template.assignment.exercise_of, 0.0)
    _add_scores(record, template, template.cells, zeros)
    _add_hashes(record, template.assignment, template.cells)
    return record


def _record_of_notebook(course: Course, basis: Basis, notebook: GradedNotebook) -> Record:
    template, submission, graded_cells, scores = notebook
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
