"""A student's folder in `submitted/`, read as one clean notebook."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..cells import Notebook, without_hidden_tests
from ..course import Course
from .entries import Entry, file_entry, zip_entries
from .owners import TIMESTAMP, may_be_work
from .reading import Unreadable, read_cells
from .recognize import check_assignment
from .repair import repair
from .shelf import Shelf, Upload, recency
from .template import Template

_TOO_DEEP = "has code that is nested too deeply to read. Ask for a simpler version."


@dataclass
class Submission:
    student: str
    notebook: Notebook | None = None
    unreadable: str = ""  # the cause, if there is no notebook
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)  # the notes that need a person
    timestamp: str | None = None  # as the gradebook holds it
    lms: dict[str, str] = field(default_factory=dict)
    modules: dict[str, bytes] = field(default_factory=dict)  # .py files that came with it, by name

    def flag(self, note: str) -> None:
        self.notes.append(note)
        self.attention.append(note)

    def record(self) -> dict[str, Any]:
        return {
            "notes": self.notes,
            "attention": self.attention,
            "unreadable": self.unreadable,
            **self.lms,
        }


def files_of(course: Course, assignment: str, student: str) -> list[Path]:
    """Return the files on which a student's grade depends."""
    shelf = Shelf(course.student_folder("submitted", student, assignment))
    by_hand = [shelf.folder.joinpath(*entry.parts) for entry in shelf.placed_by_hand()]
    return [path for path in (shelf.index, shelf.folder / TIMESTAMP, *by_hand) if path.exists()]


def load(course: Course, template: Template, student: str) -> Submission:
    """Read the latest upload that can be read, and leave a clean copy for stock nbgrader."""
    name = template.assignment.name
    shelf = Shelf(course.student_folder("submitted", student, name))
    if shelf.fault:
        return Submission(student, unreadable=shelf.fault)
    submission, by_hand, uploads = Submission(student), shelf.placed_by_hand(), shelf.latest_first()
    _note_origin(submission, uploads)
    by_hand.sort(
        key=lambda e: (e.parts == (f"{name}.ipynb",), recency(e.parts[-1], e.time)), reverse=True
    )
    candidates = [*by_hand, *(_entry_of(shelf, upload) for upload in uploads)]
    work = [entry for entry in candidates if may_be_work(entry.parts[-1])]
    faults = []
    for entry in _unzipped(work or candidates, submission):
        try:
            cells = read_cells(entry.read())
            check_assignment(cells, template, course)
            repaired = repair(cells, template)
        except (Unreadable, RecursionError) as error:
            cause = error if isinstance(error, Unreadable) else _TOO_DEEP
            faults.append((entry.parts[-1], f"{entry.parts[-1]} {cause}"))
            continue
        submission.notebook = repaired.notebook
        if any(each.owner.get("lms") and each.filename == entry.parts[-1] for each in uploads):
            submission.lms["filename"] = entry.parts[-1]  # feedback goes back under this name
        _note_choice(submission, entry.parts[-1], len(work), faults)
        submission.notes += repaired.notes
        submission.attention += repaired.attention
        if uploads and not any(each.parts == (f"{name}.ipynb",) for each in by_hand):
            shelf.put_clean_copy(name, _as_released(repaired.notebook))
        return submission
    submission.unreadable = (
        faults[0][1] if faults else f"{shelf.folder} is empty. Ask for the notebook."
    )
    return submission


def _entry_of(shelf: Shelf, upload: Upload) -> Entry:
    if upload.content and (path := shelf.path_of(upload)).exists():
        return file_entry(path, (upload.filename,))
    return _refused(upload.filename, upload.refused or "is gone from submitted/. Ask for it again.")


def _unzipped(entries: list[Entry], submission: Submission) -> Iterator[Entry]:
    """Yield the entries, with the files of a student's latest zip in its place."""
    opened = False
    for entry in entries:
        if not entry.parts[-1].lower().endswith(".zip"):
            yield entry
        elif not opened:
            opened = True
            try:
                yield from _inside(entry, submission)
            except Unreadable as error:
                yield _refused(entry.parts[-1], str(error))


def _inside(entry: Entry, submission: Submission) -> list[Entry]:
    inner = zip_entries(io.BytesIO(entry.read()), submission.notes.append)
    work = [each for each in inner if may_be_work(each.parts[-1])]
    files = [each for each in work if not each.parts[-1].lower().endswith(".zip")]
    if not files:
        cause = (
            "another zip, and the limit is one nested zip for each student"
            if work
            else "no notebook"
        )
        raise Unreadable(f"holds {cause}. Ask for the .ipynb file.")
    return sorted(files, key=lambda each: recency(each.parts[-1], each.time), reverse=True)[:20]


def _refused(filename: str, cause: str) -> Entry:
    def refuse() -> Any:
        raise Unreadable(cause)

    return Entry((filename,), 0, refuse)


def _note_origin(submission: Submission, uploads: list[Upload]) -> None:
    if from_lms := next((each for each in uploads if each.owner.get("lms")), None):
        owner = from_lms.owner
        submission.lms = {"lms": owner["lms"], "name": owner["name"], "filename": from_lms.filename}
        if owner["late"]:
            submission.notes.append("Canvas marked this upload as late.")
    together = [
        each for each in uploads if each.run == uploads[0].run and not each.owner.get("lms")
    ]
    if len({each.origin for each in together}) > 1 < len({each.content for each in together}):
        submission.flag("Files with this name came from several places. Are they one student's?")


def _note_choice(
    submission: Submission, filename: str, uploads: int, faults: list[tuple[str, str]]
) -> None:
    if broken := [fault for skipped, fault in faults if not skipped.lower().endswith(".py")]:
        submission.flag(
            f"The latest upload was not used: {broken[0]} {filename} was graded instead."
        )
    elif uploads > 1:
        submission.notes.append(f"There were {uploads} uploads; the latest, {filename}, counts.")
    if filename.lower().endswith(".py"):
        submission.notes.append(f"The code of {filename} was put into the notebook.")
    elif not filename.endswith(".ipynb"):
        submission.notes.append(f"{filename} was read as a notebook.")


def _as_released(notebook: Notebook) -> bytes:
    cells = [{**cell, "source": without_hidden_tests(cell["source"])} for cell in notebook["cells"]]
    return json.dumps({**notebook, "cells": cells}).encode()
