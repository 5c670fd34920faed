"""Reads a student's folder in `submitted/` as one clean notebook.

`load` chooses among the student's uploads, repairs the chosen one, and returns a `Submission`.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..course.cells import Notebook, grade_id
from ..course.folder import Course
from ..gradebook.notes import Note
from ..repair.reading import Unreadable, read_cells
from ..repair.recognize import notebook_of
from ..repair.template import Template
from .candidates import Candidate, candidates, modules_beside
from .choice import Choice, choose, doubt_about, note_on_others
from .file_names import TIMESTAMP, is_script
from .lms_names import BRIGHTSPACE, attempt_time
from .store import Upload, UploadStore


@dataclass
class Submission:
    """A student's work as it is graded, with notes on how it was chosen and repaired."""

    student: str
    notebook: Notebook | None = None
    original: bytes = b""  # the file that it was made from
    unreadable: Note | None = None  # the cause, if there is no notebook
    notes: list[Note] = field(default_factory=list)
    is_chosen: bool = False  # by the instructor, with --student
    lms: dict[str, str] = field(default_factory=dict)
    modules: dict[str, bytes] = field(default_factory=dict)  # .py files that came with it, by name
    # The graded attempt's local time, as YYYY-MM-DD HH:MM:SS, if the LMS put it in the name.
    attempt_time: str = ""
    time_is_unread: bool = False  # Brightspace's name has a date that could not be read

    def flag(self, note: Note) -> None:
        """Add a note that needs a person."""
        self.notes.append(note.flagged())


def files_of(course: Course, assignment: str, student: str) -> list[Path]:
    """Return the files on which a student's grade depends."""
    store = UploadStore(course.student_folder("submitted", student, assignment))
    by_hand = [store.folder.joinpath(*entry.parts) for entry in store.placed_by_hand()]
    stored = [store.path_of(upload) for upload in store.uploads if upload.content]
    paths = store.index, store.folder / TIMESTAMP, *by_hand, *stored
    return [path for path in paths if path.exists()]


def load_all(course: Course, template: Template, student: str) -> list[Submission]:
    """Return one submission for each of the assignment's notebooks."""
    if not template.assignment.parts:
        return [load(course, template, student)]
    homes: dict[tuple[object, ...], str | None] = {}

    def may_be(filename: str, file: Candidate) -> bool:
        key = file.path, file.upload.content
        if key not in homes:
            homes[key] = _notebook_that_it_is(file, template, course)
        return homes[key] in (filename, None)

    return [
        load(course, notebook, student, partial(may_be, notebook.assignment.filename))
        for notebook in template.notebooks
    ]


def _notebook_that_it_is(file: Candidate, template: Template, course: Course) -> str | None:
    """Tell by a file's content, or else by its name, which notebook it is. None is "unclear"."""
    with suppress(Unreadable, RecursionError):
        if filename := notebook_of(read_cells(file.entry.read()), template.assignment, course):
            return filename
    longest_first = sorted(template.assignment.notebooks, key=lambda part: -len(part.stem))
    for notebook in longest_first:
        if file.own_name.startswith(notebook.stem) and not file.is_module:
            return notebook.filename
    return None


def load(
    course: Course,
    template: Template,
    student: str,
    may_be_the_notebook: Callable[[Candidate], bool] | None = None,
) -> Submission:
    """Read the latest attempt at one notebook, and leave a clean copy for stock nbgrader."""
    name = template.assignment.name
    store = UploadStore(course.student_folder("submitted", student, name))
    if store.fault:
        return Submission(student, unreadable=store.fault)
    submission = Submission(student)
    _note_origin(submission, store.latest_first())
    files = candidates(store, name, submission.notes.append)
    choice = choose(list(filter(may_be_the_notebook, files)), template, course)
    if (graded := choice.graded) is None:
        empty = Note(f"{store.folder} is empty.", "Ask for the notebook.")
        if files:
            empty = Note("It was not handed in.", "Ask for it.")
        faults = list(choice.faults.values()) or [empty]
        submission.unreadable = faults[0]
        submission.notes += faults[1:]
        return submission
    repaired = choice.readable[graded]
    submission.notebook = repaired.notebook
    submission.is_chosen = graded.upload.chosen
    submission.original = graded.entry.read()
    if graded.upload.lms and any(
        upload.filename == submission.lms["filename"] and upload.attempt == graded.upload.attempt
        for upload in store.uploads
    ):
        submission.lms["filename"] = graded.upload.filename  # feedback goes back under this name
    attachment = graded.upload.owner.get("attachment", 0)
    submission.attempt_time = attempt_time(graded.upload.lms, attachment)
    submission.time_is_unread = graded.upload.lms == BRIGHTSPACE and not submission.attempt_time
    _note_choice(submission, choice, graded)
    _add_modules(submission, modules_beside(graded, files))
    submission.notes += repaired.notes
    if store.uploads:
        clean = {template.assignment.filename: for_nbgrader(submission, template)}
        store.put_clean_copies(clean | submission.modules)
    return submission


def _note_origin(submission: Submission, uploads: list[Upload]) -> None:
    """Record the LMS's details of the student, and flag them if two people may share the id."""
    from_lms = sorted(
        (upload for upload in uploads if upload.lms), key=lambda upload: upload.chosen
    )
    if from_lms:
        latest = from_lms[0]
        names = [upload.owner["name"] for upload in from_lms if upload.owner["name"]]
        name = names[0] if names else ""
        submission.lms = {"lms": latest.lms, "name": name, "filename": latest.filename}
        if latest.owner["late"]:
            submission.notes.append(Note("Canvas marked this upload as late."))
    if uploads and uploads[0].chosen:
        return
    if uploads and (other_student := uploads[0].owner.get("other_student")):
        submission.flag(
            Note(
                advice=f"The name {uploads[0].filename} can also mean the user {other_student}."
                " Look the student up in the LMS, and grade the file with --student ID."
            )
        )
    people = {
        (upload.lms, upload.owner.get("label") or upload.owner["name"]) for upload in from_lms
    }
    together = [upload for upload in uploads if upload.run == uploads[0].run and not upload.lms]
    places = {upload.origin for upload in together}
    contents = {upload.content for upload in together}
    if len(people) > 1 or (len(places) > 1 and len(contents) > 1):
        submission.flag(
            Note(
                "Files with this id came from several places, or under several names.",
                "Ask if they are one student's, and grade each with --student ID.",
            )
        )


def _note_choice(submission: Submission, choice: Choice, graded: Candidate) -> None:
    """Add the notes that say which file was graded, and how it was read."""
    if doubt := doubt_about(choice, graded):
        submission.flag(doubt)
    if note := note_on_others(choice, graded):
        submission.notes.append(note)
    if is_script(graded.name):
        submission.notes.append(Note(f"The code of {graded.name} was put into the notebook."))
    elif not graded.name.endswith(".ipynb"):
        submission.notes.append(Note(f"{graded.name} was read as a notebook."))


def _add_modules(submission: Submission, modules: dict[str, Candidate]) -> None:
    """Read the .py files that the notebook may import into the submission."""
    for name, module in modules.items():
        try:
            submission.modules[name] = module.entry.read()
        except Unreadable as error:
            submission.flag(error.about(name))
    if submission.modules:
        submission.notes.append(Note(f"The notebook can import: {', '.join(submission.modules)}."))


def for_nbgrader(submission: Submission, template: Template) -> bytes:
    """Return the notebook that nbgrader's own commands grade.

    An ordinary nbgrader notebook goes to them as it came, if they can read it.
    """
    assert submission.notebook
    if not template.assignment.uses_pegboard and _has_nbgraders_cells(submission.original):
        return submission.original
    cells = [
        {**cell, "source": template.assignment.markers.without_hidden_tests(cell["source"])}
        for cell in submission.notebook["cells"]
    ]
    return json.dumps({**submission.notebook, "cells": cells}).encode()


def _has_nbgraders_cells(content: bytes) -> bool:
    """Tell whether a file is a valid notebook in which some cell has an nbgrader id."""
    try:
        return any(map(grade_id, json.loads(content.decode())["cells"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        return False
