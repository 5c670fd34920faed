"""A student's folder in `submitted/`, read as one clean notebook."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..cells import Notebook, without_hidden_tests
from ..course import Course
from .candidates import Candidate, candidates, modules_beside
from .file_names import TIMESTAMP, is_script
from .reading import Unreadable, read_cells
from .recognize import check_assignment
from .repair import Repaired, repair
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
    stored = [shelf.path_of(upload) for upload in shelf.uploads if upload.content]
    paths = shelf.index, shelf.folder / TIMESTAMP, *by_hand, *stored
    return [path for path in paths if path.exists()]


def load(course: Course, template: Template, student: str) -> Submission:
    """Read the latest attempt that can be read, and leave a clean copy for stock nbgrader."""
    name = template.assignment.name
    shelf = Shelf(course.student_folder("submitted", student, name))
    if shelf.fault:
        return Submission(student, unreadable=shelf.fault)
    submission = Submission(student)
    _note_origin(submission, shelf.latest_first())
    found = candidates(shelf, name, submission.notes.append)
    graded, readable, faults = _choose(found, template, course)
    if graded is None:
        empty = f"{shelf.folder} is empty. Ask for the notebook."
        submission.unreadable, *others = list(faults.values()) or [empty]
        submission.notes += others
        return submission
    repaired = readable[graded]
    submission.notebook = repaired.notebook
    if graded.upload.lms and any(
        each.filename == submission.lms["filename"] and each.attempt == graded.upload.attempt
        for each in shelf.uploads
    ):
        submission.lms["filename"] = graded.upload.filename  # feedback goes back under this name
    _note_choice(submission, graded, found, readable, faults)
    _add_modules(submission, modules_beside(graded, found))
    submission.notes += repaired.notes
    submission.attention += repaired.attention
    if shelf.uploads:
        clean = {f"{name}.ipynb": _as_released(repaired.notebook)}
        shelf.put_clean_copies(clean | submission.modules)
    return submission


def _choose(
    found: list[Candidate], template: Template, course: Course
) -> tuple[Candidate | None, dict[Candidate, Repaired], dict[Candidate, str]]:
    """Return the file that counts, all that were read, and why the others could not be.

    An untouched release counts only if there is no attempt, or if the instructor chose it.
    """
    graded: Candidate | None = None
    readable: dict[Candidate, Repaired] = {}
    faults = {}
    for each in found:
        is_settled = graded and (readable[graded].attempted or graded.upload.chosen)
        if graded and is_settled and each.upload.attempt != graded.upload.attempt:
            break
        try:
            cells = read_cells(each.entry.read())
            check_assignment(cells, template, course)
            readable[each] = repair(cells, template)
        except (Unreadable, RecursionError) as error:
            faults[each] = f"{each.name} {error if isinstance(error, Unreadable) else _TOO_DEEP}"
            continue
        if graded is None or (readable[each].attempted and not readable[graded].attempted):
            graded = each
    return graded, readable, faults


def _note_origin(submission: Submission, uploads: list[Upload]) -> None:
    """Record the student's place in the LMS, and list them if two people may share their id."""
    from_lms = sorted((each for each in uploads if each.lms), key=lambda each: each.chosen)
    if from_lms:
        latest = from_lms[0]
        name = next(filter(None, (each.owner["name"] for each in from_lms)), "")
        submission.lms = {"lms": latest.lms, "name": name, "filename": latest.filename}
        if latest.owner["late"]:
            submission.notes.append("Canvas marked this upload as late.")
    if uploads and uploads[0].chosen:
        return
    people = {(each.lms, each.owner.get("label") or each.owner["name"]) for each in from_lms}
    together = [each for each in uploads if each.run == uploads[0].run and not each.lms]
    places, contents = {each.origin for each in together}, {each.content for each in together}
    if len(people) > 1 or (len(places) > 1 and len(contents) > 1):
        submission.flag(
            "Files with this id came from several places, or under several names."
            " Ask if they are one student's, and grade each with --student ID."
        )


def _note_choice(
    submission: Submission,
    graded: Candidate,
    found: list[Candidate],
    readable: dict[Candidate, Repaired],
    faults: dict[Candidate, str],
) -> None:
    """Name the files that were not graded, and list the student if one of them might count."""
    modules = modules_beside(graded, found)
    others = [each for each in found if each is not graded and each.own_name not in modules]
    passed_over = found[: found.index(graded)]
    # A .py file that holds no exercise is a module, unless it came alone and nothing imports it.
    code = "\n".join(cell["source"] for cell in readable[graded].notebook["cells"])
    broken = [
        faults[each]
        for each in passed_over
        if each in faults and not (each.is_module and f" {each.own_name[:-3]}" in code)
    ]
    rivals = [each for each in readable if _is_rival(each, graded, readable)]
    if broken:
        submission.flag(
            f"The latest upload was not used: {broken[0]} {graded.name} was graded instead."
        )
    elif rivals:
        submission.flag(
            f"{graded.name} was graded, but {rivals[0].name} came with it and has other answers."
            " Ask for the one that counts, and grade it with --student."
        )
    # The same LMS zip again adds nothing, so this is a file that the instructor has not seen.
    later = [each for each in others if each.upload.run > graded.upload.run]
    if graded.upload.chosen and later and not broken:
        submission.flag(
            f"{later[0].name} came after the file that the instructor chose, which still counts."
            " Grade it with --student if it should count, or else the chosen one again."
        )
    if others:
        if graded.upload.chosen:
            why = "the instructor's choice"
        elif any(each in readable for each in passed_over):
            why = "the latest with an answer in it"
        else:
            why = "the latest that can be read" if broken else "the latest"
        submission.notes.append(
            f"There were {len(others) + 1} uploads; {why}, {graded.name}, counts."
            f" Not graded: {', '.join(dict.fromkeys(each.name for each in others))}."
        )
    if is_script(graded.name):
        submission.notes.append(f"The code of {graded.name} was put into the notebook.")
    elif not graded.name.endswith(".ipynb"):
        submission.notes.append(f"{graded.name} was read as a notebook.")


def _is_rival(other: Candidate, graded: Candidate, readable: dict[Candidate, Repaired]) -> bool:
    """Tell whether a file from the same hand-in has as good a claim as the graded one."""
    ours, theirs = readable[graded].answers, readable[other].answers
    if other.upload.attempt != graded.upload.attempt or theirs.items() <= ours.items():
        return False

    def age(each: Candidate) -> tuple[float, ...]:
        # Whole minutes: unpacking or copying gives files times that differ by chance.
        _, minute, number, _ = recency(each.name, each.entry.time // 60)
        return each.upload.owner.get("attachment", 0), minute, number

    return not theirs.keys() <= ours.keys() or age(other) == age(graded)


def _add_modules(submission: Submission, modules: dict[str, Candidate]) -> None:
    for name, module in modules.items():
        try:
            submission.modules[name] = module.entry.read()
        except Unreadable as error:
            submission.flag(f"{name} {error}")
    if submission.modules:
        submission.notes.append(f"The notebook can import: {', '.join(submission.modules)}.")


def _as_released(notebook: Notebook) -> bytes:
    cells = [{**cell, "source": without_hidden_tests(cell["source"])} for cell in notebook["cells"]]
    return json.dumps({**notebook, "cells": cells}).encode()
