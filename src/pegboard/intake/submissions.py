"""A student's folder in `submitted/`, read as one clean notebook."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..cells import Notebook
from ..course import Course
from .reading import Unreadable, read_cells
from .repair import repair
from .template import Template


@dataclass
class Submission:
    student: str
    notebook: Notebook | None = None
    unreadable: str = ""  # the cause, if there is no notebook
    notes: list[str] = field(default_factory=list)
    timestamp: str = ""

    def record(self) -> dict[str, Any]:
        return {"notes": self.notes, "unreadable": self.unreadable}


def submitted_students(course: Course, assignment: str) -> list[str]:
    folders = course.folder("submitted").glob("*/")
    return sorted(folder.name for folder in folders if (folder / assignment).is_dir())


def load(course: Course, template: Template, student: str) -> Submission:
    name = template.assignment.name
    folder = course.student_folder("submitted", student, name)
    submission = Submission(student)
    if (stamp := folder / "timestamp.txt").is_file():
        submission.timestamp = stamp.read_text().strip()
    path = folder / f"{name}.ipynb"
    try:
        repaired = repair(read_cells(path.read_bytes()), template)
        submission.notebook, submission.notes = repaired.notebook, repaired.notes
    except Unreadable as error:
        submission.unreadable = f"{path.name} {error}"
    return submission


def take_in(course: Course, template: Template, paths: list[Path]) -> list[str]:
    name = template.assignment.name
    students = []
    for path in paths:
        for file in sorted(path.glob("*.ipynb")) if path.is_dir() else [path]:
            folder = course.student_folder("submitted", file.stem, name)
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.ipynb").write_bytes(file.read_bytes())
            students.append(file.stem)
    return students
