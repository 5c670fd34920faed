"""Names and shapes the feedback so that an LMS gives each file to its own student."""

from __future__ import annotations

import json
import re
import textwrap
from pathlib import Path, PurePath

from ..course.folder import Course
from ..reports.feedback import feedback_page
from ..support.files import zipped
from ..uploads.lms_names import CANVAS, MOODLE
from .fill import Filled

_NO_FEEDBACK = "Not in the feedback zip, so send their pages from feedback/ yourself"


def feedback_files(course: Course, name: str, lms: str, filled: Filled) -> dict[str, bytes]:
    """Return the contents of the feedback zip, and add a remark for those who are not in it."""
    files: dict[str, bytes] = {}
    if lms not in (CANVAS, MOODLE):
        return files
    for key, result in filled.written.items():
        page = feedback_page(course, result.student, name)
        if result.student in filled.teams:
            number = result.student
        elif filled.teams:
            number = ""  # where there are teams, Moodle reads every number as a group's
        else:
            number = key
        if lms == MOODLE and number.isdigit():
            # Moodle splits at underscores. Older versions need the last one; newer ones allow it.
            who = re.sub(r"[_/\\.]", " ", result.lms_name or result.name).strip() or "Participant"
            files[f"{who}_{number}_assignsubmission_file_/{name}-feedback.html"] = page.read_bytes()
        elif result.lms == CANVAS and (content := _of_the_same_type(result.filename, page)):
            files[result.filename] = content
        else:
            filled.remarks[_NO_FEEDBACK].append(f"{result.student} {result.name}".strip())
    return files


def _of_the_same_type(upload: str, page: Path) -> bytes | None:
    """Return the feedback in the upload's file type, since Canvas returns it under that name."""
    notebook = page.with_suffix(".ipynb")
    match PurePath(upload.lower()).suffix:
        case ".ipynb" | ".json" | "":
            return notebook.read_bytes()
        case ".zip":
            return zipped({f"{page.stem}-feedback.html": page.read_bytes()})
        case ".py" | ".txt":
            return _as_script(notebook)
        case ".html" | ".htm" if not re.search(r"_\d+_(text|link)\.html$", upload):
            return page.read_bytes()
    return None


def _as_script(notebook: Path) -> bytes:
    """Return a feedback notebook as a .py file, with its text cells as comments."""
    parts = []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        text = cell["source"]
        if cell["cell_type"] != "code":
            text = textwrap.indent(re.sub(r"\A`{3,}text\n|\n`{3,}\Z|\A#+ ", "", text), "# ")
        parts.append(text)
    return "\n\n".join(parts).encode() + b"\n"
