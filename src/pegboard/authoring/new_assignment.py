"""`pegboard new`: copies the small assignment in `template/` into a course, under a new name."""

from __future__ import annotations

import keyword
from pathlib import Path

from ..course.folder import Course
from ..support.errors import PegboardError
from ..support.files import write_whole

_TEMPLATE = Path(__file__).with_name("template")


def new_assignment(course: Course, name: str) -> Path:
    """Write a new assignment's notebook, and return its path."""
    # Notebooks spell it out in `pegboard.games.NAME`.
    if not (name.isidentifier() and name.isascii() and name[0] != "_") or keyword.iskeyword(name):
        raise PegboardError(
            f"{name!r} cannot name an assignment, since it must be a Python name too."
            " Start with a letter, use only a-z, digits and _, and avoid Python's keywords."
        )
    notebook, game = course.source_path(name), course.root / "games" / name
    for taken in (notebook.parent, game):
        if taken.exists() or taken.is_symlink():
            raise PegboardError(f"{taken} exists already. Choose another name.")
    title = name.replace("_", " ").strip().capitalize()
    text = (_TEMPLATE / "assignment.ipynb").read_text("utf-8").replace("TITLE", title)
    write_whole(notebook, text.encode())
    return notebook
