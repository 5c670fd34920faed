"""Empties the scratch folder, the only one in which student code may write."""

from __future__ import annotations

import stat
import sys
from pathlib import Path
from secrets import token_hex

# Where libraries look for a home folder and a temporary one, on every system.
FOLDER_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


def empty(folder: Path) -> None:
    """Delete all in `folder`, however deep it goes and whatever its permissions are."""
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
