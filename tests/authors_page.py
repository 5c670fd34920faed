"""Follows the walk-through of docs/authors.md, as an instructor would."""

import re
import shlex

from pegboard.course.cells import new_cell
from pegboard.course.folder import Course
from pegboard.course.notebooks import save
from tests.helpers import ROOT, cell, command

NAME = "hangman"
_STEP = re.compile(r"(?P<text>.*?)```(?P<kind>\w+)\n(?P<source>.*?)\n```", re.DOTALL)
# The types in nbgrader's panel, and what each sets.
_TYPES = {
    "Read-only": {"locked"},
    "Autograded answer": {"solution"},
    "Autograded tests": {"grade", "locked"},
}


def marks(kind, name, points=None):
    """Return the metadata that nbgrader's panel gives a cell."""
    found = {key: key in _TYPES[kind] for key in ("grade", "locked", "solution", "task")}
    found |= {"grade_id": name, "schema_version": 3}
    return {"nbgrader": found | ({"points": int(points)} if points else {})}


def follow_the_page(folder, leave_out=()):
    """Return the course, and what the commands printed. Those named in `leave_out` are not run."""
    said = ""
    for number, step in enumerate(_STEP.finditer((ROOT / "docs/authors.md").read_text("utf-8"))):
        text, source = " ".join(step["text"].split()), step["source"]
        if step["kind"] == "sh":
            for program, *arguments in map(shlex.split, source.splitlines()):
                if program == "cd":
                    folder /= arguments[0]
                elif arguments[0] not in leave_out:
                    said += command(program, *arguments, cwd=folder).stdout
        elif file := re.search(r"Write the file `(.*?)`", text):
            (folder / file[1]).parent.mkdir(exist_ok=True)
            (folder / file[1]).write_text(source + "\n", encoding="utf-8")
        else:
            _edit_notebook(Course.open(folder), text, step["kind"], source, f"new-{number}")
    return Course.open(folder), said


def _edit_notebook(course, text, kind, source, cell_id):
    notebook = course.assignment(NAME).notebook
    if replaced := re.search(r"Replace the text of the cell `(\w+)`", text):
        cell(notebook, replaced[1])["source"] = source
    else:
        tagged = re.search(r"Type \*(.*?)\*, id `(\w+)`(?:, (\d+) points)?", text)
        metadata = marks(*tagged.groups()) if tagged else {}
        new = new_cell("code" if kind == "python" else kind, source, cell_id, metadata)
        notebook["cells"].insert(notebook["cells"].index(cell(notebook, "progress_text")), new)
    save(notebook, course.source_path(NAME))
