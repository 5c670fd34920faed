"""Follows the walk-throughs of docs/authors.md, as an instructor would."""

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
    "Manually graded answer": {"grade", "solution"},
}


def marks(kind, name, points=None):
    """Return the metadata that nbgrader's panel gives a cell."""
    found = {key: key in _TYPES[kind] for key in ("grade", "locked", "solution", "task")}
    found |= {"grade_id": name, "schema_version": 3}
    return {"nbgrader": found | ({"points": int(points)} if points else {})}


def follow_the_page(folder, leave_out=(), until=None):
    """Return the course, and what the commands printed. Those named in `leave_out` are not run.

    With `until`, stop at that heading.
    """
    page = (ROOT / "docs/authors.md").read_text("utf-8")
    said = name = ""
    for step in _STEP.finditer(page[: page.index(until)] if until else page):
        text, source = " ".join(step["text"].split()), step["source"]
        if step["kind"] == "sh":
            for program, *arguments in map(shlex.split, source.splitlines()):
                if program == "cd":
                    folder /= arguments[0]
                elif arguments[0] not in leave_out:
                    said += command(program, *arguments, cwd=folder).stdout
                if arguments[0] == "new":
                    name = arguments[1]
        elif file := re.search(r"Write the file `(.*?)`", text):
            (folder / file[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / file[1]).write_text(source + "\n", encoding="utf-8")
        else:
            _edit_notebook(Course.open(folder), name, text, step["kind"], source)
    return Course.open(folder), said


def _edit_notebook(course, name, text, kind, source):
    notebook = course.assignment(name).notebook
    if replaced := re.search(r"Replace the text of the cell `(\w+)`", text):
        cell(notebook, replaced[1])["source"] = source
    else:
        for cell_source, metadata in _cells_in(text, source):
            cell_id = f"new-{len(notebook['cells'])}"
            cell_type = "code" if kind == "python" else kind
            notebook["cells"].append(new_cell(cell_type, cell_source, cell_id, metadata))
    save(notebook, course.source_path(name))


def _cells_in(text, source):
    """Yield the source and the metadata of each cell in a block, which `text` stands above."""
    if not source.startswith("# --- "):
        tagged = re.search(r"Type \*(.*?)\*, id `(\w+)`(?:, (\d+) points)?", text)
        yield source, marks(*tagged.groups()) if tagged else {}
        return
    for part in source.split("# --- ")[1:]:
        settings, _, cell_source = part.partition("\n")
        tagged = re.fullmatch(r"(.*?), id (\w+)(?:, (\d+) points)?", settings)
        yield cell_source.rstrip(), marks(*tagged.groups())
