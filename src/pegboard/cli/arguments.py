"""The arguments that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..course.folder import Course

AssignmentName = Annotated[str, typer.Argument(metavar="ASSIGNMENT", help="A name in source/.")]
AssignmentNames = Annotated[list[str] | None, typer.Argument(help="Default: all.")]
Folder = Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]


def chosen(course: Course, names: list[str] | None) -> list[str]:
    """Return the assignments that were named, or else all of them."""
    return [course.assignment(name).name for name in names or course.assignment_names()]
