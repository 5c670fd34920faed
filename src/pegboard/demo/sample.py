"""Sets up the demo in a folder of its own, so that no real class's data is touched."""

from __future__ import annotations

import json
import shutil
import stat
import tomllib
from importlib.resources import files
from pathlib import Path

from ..authoring.starter import create_course
from ..course.conventions import PRIVATE_FOLDER
from ..course.folder import Course
from ..course.notebooks import filled_in, save, solutions
from ..release.build import release
from ..support.errors import PegboardError

ASSIGNMENT = "mastermind"


def fresh_course(folder: Path) -> Course:
    """Make a new course in `folder`, in place of an earlier demo."""
    marker = folder / PRIVATE_FOLDER / "demo"
    if marker.exists():
        for path in folder.rglob("*.ipynb"):  # nbgrader makes them read-only, which stops Windows
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
        shutil.rmtree(folder)
    elif folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise PegboardError(f"{folder} exists and is not an earlier demo. Move it, and try again.")
    marker.parent.mkdir(parents=True)
    marker.touch()
    create_course(folder)
    return Course.open(folder)


def sample_class() -> dict[str, dict[str, str]]:
    """Return the sample students, each with the answers in which they differ from the solution."""
    return tomllib.loads(files(__package__).joinpath("sample_class.toml").read_text("utf-8"))


def hand_in(course: Course) -> Path:
    """Release the assignment, and return a folder of the sample students' uploads."""
    released = json.loads(release(course, ASSIGNMENT).read_bytes())
    reference = solutions(course.assignment(ASSIGNMENT))
    uploads = course.root / "uploads"
    for student, own_answers in sample_class().items():
        answers = {}
        for name, text in (reference | own_answers).items():
            if text:  # an empty one leaves the stub as it was released
                answers[name] = text.rstrip()
        save(filled_in(released, answers), uploads / f"{student}.ipynb")
    save(released, uploads / "untouched.ipynb")
    (uploads / "cut_off_upload.ipynb").write_text(json.dumps(released)[:5000], encoding="utf-8")
    return uploads
