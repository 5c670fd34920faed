"""Names and empties the scratch folders. Each process may write in its own, and in no other."""

from __future__ import annotations

import stat
import sys
from enum import StrEnum
from pathlib import Path
from secrets import token_hex

# Where libraries look for a home folder and a temporary one, on every system.
FOLDER_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


class Side(StrEnum):
    """The part that a process plays in grading one submission. It also names its scratch folder.

    The processes share nothing, so a secret cannot pass to one whose output the student sees.
    """

    PUBLIC = "public"  # runs the cells and the visible checks. What it shows may be quoted
    HIDDEN = "hidden"  # is sent the hidden inputs. Only verdicts leave it
    AIDED = "aided"  # is sent solutions too, as stand-ins. Only verdicts leave it
    FRESH = "fresh"  # is started anew to repeat one failed case, which may then be quoted
    SEARCH = "search"  # tries edits of a wrong answer. Only which line was edited leaves it


def empty(folder: Path) -> None:
    """Delete everything in `folder`, however deep it goes and whatever its permissions are.

    Each subfolder's contents are moved up a level before it is removed, so no path grows too long.
    """
    while entries := list(folder.iterdir()):
        for entry in entries:
            if entry.is_symlink() or not entry.is_dir():
                if sys.platform == "win32" and not entry.is_symlink():
                    entry.chmod(stat.S_IWRITE)  # Windows keeps a read-only file
                entry.unlink()
                continue
            entry.chmod(stat.S_IRWXU)
            for inner in list(entry.iterdir()):
                if inner.is_dir() and not inner.is_symlink():
                    inner.chmod(stat.S_IRWXU)
                inner.rename(folder / token_hex(8))
            entry.rmdir()
