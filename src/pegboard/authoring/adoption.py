"""Makes an existing nbgrader course a Pegboard course, by adding a few lines to its settings."""

from __future__ import annotations

from pathlib import Path

from ..course.folder import CONFIG_FILE, Course
from ..support.files import write_whole

_FOR_THE_CONFIG = """
# Pegboard's steps, added by `pegboard init`. Keep this last: the settings above win.
from pegboard.config import adopt

adopt(get_config())
"""
_FOR_GIT = """
# Pegboard's backups of the gradebook, and its reports on students
.pegboard*/
/reports/
"""


def is_someone_elses_course(folder: Path) -> bool:
    """Tell whether a folder holds an nbgrader course that does not use Pegboard yet."""
    config = folder / CONFIG_FILE
    if config.is_file():
        return b"pegboard.config" not in config.read_bytes()
    return (folder / "gradebook.db").is_file()


def adopt_course(folder: Path) -> list[str]:
    """Add our lines, and return a sentence about each file that has changed."""
    if (folder / CONFIG_FILE).exists():
        Course.open(folder)  # settings that cannot be read are refused before anything changes
    sentences = []
    for name, lines in {CONFIG_FILE: _FOR_THE_CONFIG, ".gitignore": _FOR_GIT}.items():
        path = (folder / name).resolve()
        if name == CONFIG_FILE or path.is_file():
            earlier = path.read_bytes() if path.is_file() else b""
            write_whole(path, earlier + lines.encode())
            count = len(lines.strip().split("\n"))
            sentences.append(f"Added {count} lines at the end of {name}.")
    return sentences
