"""Copies the course that comes with the package into a folder, and keeps that copy up to date."""

from __future__ import annotations

import os
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path

from ..course.folder import CONFIG_FILE, Course
from ..course.games import packaged_course
from ..course.upgrade import upgrade_notebook
from ..support.errors import PegboardError
from ..support.files import write_whole
from .originals import fingerprint, read_originals, write_originals

_NOT_FOR_GIT = b"""# Students' work and marks
/gradebook.db*
/submitted/
/autograded/
/feedback/
/reports/
/*.csv
/*.zip
.pegboard*/

/demo/
.ipynb_checkpoints/
"""


class FileChange(Enum):
    """What an update did about one file."""

    REPLACED = auto()
    ADDED = auto()
    UPGRADED = auto()  # an edited notebook of release 0.1.0, whose old names were rewritten
    EDITED = auto()  # by the instructor alone
    BOTH_EDITED = auto()  # by the instructor, and in this release
    DELETED = auto()  # by the instructor
    DROPPED = auto()  # by this release


def _packaged_files() -> dict[str, bytes]:
    """Return the content of each file that a new course gets, by its path in the course."""
    origin = packaged_course()
    files = [origin / CONFIG_FILE, *sorted(origin.glob("source/*/*.ipynb"))]
    files += [path for path in sorted(origin.glob("games/**/*.*")) if path.suffix in (".py", ".md")]
    contents = {file.relative_to(origin).as_posix(): file.read_bytes() for file in files}
    return {**contents, ".gitignore": _NOT_FOR_GIT}


def create_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Write a new course. Return the files that were written, and those that were already there."""
    files = _packaged_files()
    originals, place_of = read_originals(folder, files), _places(folder)
    written: list[Path] = []
    kept: list[Path] = []
    for name, content in files.items():
        target = place_of(name)
        if target.exists() or target.is_symlink():
            kept.append(target)
        else:
            write_whole(target, content)
            written.append(target)
        if target.is_file() and target.read_bytes() == content:
            originals[name] = fingerprint(name, content)
    write_originals(folder, originals)
    return written, kept


def update_course(folder: Path) -> dict[str, FileChange]:
    """Replace the files that were never edited, and add new ones. Nothing is ever deleted."""
    if not (folder / CONFIG_FILE).is_file():
        raise PegboardError(
            f"{folder} has no {CONFIG_FILE}, so there is no course to update."
            " To make one, leave out --update."
        )
    files = _packaged_files()
    originals, place_of = read_originals(folder, files), _places(folder)
    changes = {}
    for name, content in files.items():
        target, new = place_of(name), fingerprint(name, content)
        change = _change(target, originals.get(name), new)
        if change in (FileChange.REPLACED, FileChange.ADDED):
            write_whole(target, content)
        if change in (FileChange.REPLACED, FileChange.ADDED, None):
            originals[name] = new
        if change:
            changes[name] = change
    for name in sorted(originals.keys() - files.keys()):
        if (folder / name).exists():
            changes[name] = FileChange.DROPPED
    write_originals(folder, originals)
    for path in sorted(place_of("source/").glob("*/*.ipynb")):
        if upgrade_notebook(path):
            changes[Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()] = (
                FileChange.UPGRADED
            )
    return changes


def _places(folder: Path) -> Callable[[str], Path]:
    """Return a function that tells where each of our files belongs in this course.

    Its settings may have moved `source/`, or the whole course.
    """
    try:
        course = Course.open(folder)
    except PegboardError:  # it is new, or its settings do not run, which must not stop an update
        return lambda name: folder / name

    def place_of(name: str) -> Path:
        top, _, rest = name.partition("/")
        if top == "source":
            return course.folder("source") / rest
        return course.root / name if top == "games" else folder / name

    return place_of


def _change(target: Path, original: str | None, new: str) -> FileChange | None:
    """Decide about one file, from its fingerprints. None means that it is up to date."""
    if not (target.exists() or target.is_symlink()):
        return FileChange.DELETED if original else FileChange.ADDED
    present = fingerprint(target.name, target.read_bytes()) if target.is_file() else ""
    if present == new:
        return None
    if present == original and not target.is_symlink():  # a link leads out of the course
        return FileChange.REPLACED
    return FileChange.EDITED if new == original else FileChange.BOTH_EDITED
