"""Copies the course that comes with the package into a new folder."""

from __future__ import annotations

from pathlib import Path

from .course import CONFIG_FILE
from .files import write_whole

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


def _packaged_course() -> Path:
    """A wheel carries the course inside the package; a checkout has it at its root."""
    inside = Path(__file__).parent / "_course"
    return inside if inside.is_dir() else Path(__file__).parents[2]


def create_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the files that were written, and those that were there already and were kept."""
    origin = _packaged_course()
    written, kept = list[Path](), list[Path]()
    files = [origin / CONFIG_FILE, *sorted(origin.glob("source/*/*.ipynb"))]
    contents = {folder / file.relative_to(origin): file.read_bytes() for file in files}
    for target, content in {**contents, folder / ".gitignore": _NOT_FOR_GIT}.items():
        if target.exists() or target.is_symlink():
            kept.append(target)
        else:
            write_whole(target, content)
            written.append(target)
    return written, kept
