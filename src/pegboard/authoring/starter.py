"""Copies the course that comes with the package into a new folder."""

from __future__ import annotations

from pathlib import Path

from ..course.folder import CONFIG_FILE
from ..files import write_whole
from ..game_loader import packaged_course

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


def create_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the files that were written, and those that were there already and were kept."""
    origin = packaged_course()
    written, kept = list[Path](), list[Path]()
    files = [origin / CONFIG_FILE, *sorted(origin.glob("source/*/*.ipynb"))]
    games = (path for path in sorted(origin.glob("games/**/*.*")) if path.suffix in (".py", ".md"))
    files += [path for path in games if not path.is_relative_to(origin / "games/earlier")]
    contents = {folder / file.relative_to(origin): file.read_bytes() for file in files}
    for target, content in {**contents, folder / ".gitignore": _NOT_FOR_GIT}.items():
        if target.exists() or target.is_symlink():
            kept.append(target)
        else:
            write_whole(target, content)
            written.append(target)
    return written, kept
