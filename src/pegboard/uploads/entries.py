"""Lists the files in a zip or a folder, within the limits. Nothing is ever unpacked to disk.

Both give a list of `Entry`, so the rest of `uploads/` treats zips and folders alike.
"""

from __future__ import annotations

import os
import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import IO

from ..repair.reading import MAX_NOTEBOOK_BYTES, TOO_LARGE, Unreadable
from .file_names import may_be_work

MAX_MEMBERS = 20_000
MAX_UNPACKED_BYTES = 5_000_000_000
_UTF8_FLAG = 0x800  # set on a zip member whose name is in UTF-8
# A hidden name is clutter, unless it is one such as `.ipynb` or Moodle's `. Mononym_7_...`.
_CLUTTER = re.compile(
    r"\.[_~]|\.(?! |.*_assignsubmission_|(?i:(.*\.)?(ipynb|py|zip)(\.txt|\.json)?)$)"
    r"|~\$|__MACOSX$|__pycache__$|node_modules$|site-packages$"
)
# The start of a notebook's JSON, or a `def` in something that is not HTML.
_NOTEBOOK_OR_CODE = re.compile(
    rb'\A[^<%]{0,8}?\{.*?"(?:cells|nbformat)"\s*:|\A(?![^\w<]*<).*?^def \w+\(',
    re.DOTALL | re.MULTILINE,
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, struct.error)


@dataclass(frozen=True)
class Entry:
    """A file in a zip or a folder. Its content is read only on demand."""

    parts: tuple[str, ...]  # its path within the zip or folder
    time: float  # when it was last changed
    open: Callable[[], IO[bytes]]
    size: int = 0

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def folder(self) -> tuple[str, ...]:
        return self.parts[:-1]

    @cached_property
    def is_work(self) -> bool:
        """Tell whether the name or the first bytes are those of a notebook, code or an archive."""
        if may_be_work(self.name):
            return True
        with suppress(*_ZIP_FAULTS, OSError, Unreadable), self.open() as file:
            return bool(_NOTEBOOK_OR_CODE.match(file.read(20_000).replace(b"\0", b"")))
        return False

    def read(self) -> bytes:
        """Return the content. Raise `Unreadable` if it is too large or cannot be opened."""
        if self.size > MAX_NOTEBOOK_BYTES:
            raise Unreadable(*TOO_LARGE)
        try:
            with self.open() as file:
                data = file.read(MAX_NOTEBOOK_BYTES + 1)
        except (*_ZIP_FAULTS, OSError) as error:
            cause = "it has a password" if "password" in str(error) else error
            raise Unreadable(f"cannot be opened ({cause}).", "Ask for the file again.") from None
        if len(data) > MAX_NOTEBOOK_BYTES:
            raise Unreadable(*TOO_LARGE)
        return data


def file_entry(path: Path, parts: tuple[str, ...] = ()) -> Entry:
    """Return the entry for a file on disk. Its path is `parts`, or else just its name."""
    status = path.stat()
    parts = tuple(_normalized(part) for part in parts or [path.name])
    return Entry(parts, status.st_mtime, lambda: path.open("rb"), status.st_size)


def folder_entries(folder: Path, warn: Callable[[str], None] = lambda _: None) -> list[Entry]:
    """List a folder's files. Links are left out: one could point at another student's file."""

    def warn_of_folder(error: OSError) -> None:
        warn(f"{error.filename} cannot be opened ({error.strerror}), so it was left out.")

    entries = []
    for parent, folders, files in os.walk(folder, onerror=warn_of_folder):
        folders[:] = sorted(name for name in folders if not _CLUTTER.match(name))
        for name in sorted(name for name in files + folders if not _CLUTTER.match(name)):
            path = Path(parent, name)
            if path.is_symlink():
                warn(f"{path.relative_to(folder)} is a link, so it was left out. Copy it instead.")
            elif path.is_file():
                entries.append(file_entry(path, path.relative_to(folder).parts))
    return entries


def zip_entries(file: IO[bytes], warn: Callable[[str], None]) -> list[Entry]:
    """List a zip's files. They can be read for as long as `file` is open."""
    try:
        archive = zipfile.ZipFile(file)
    except (*_ZIP_FAULTS, OSError):
        raise Unreadable("is cut off, or is not a zip.", "Download it again.") from None
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise Unreadable(
            f"has more than the limit of {MAX_MEMBERS:,} members.", "Split it into several zips."
        )
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise Unreadable("unpacks to more than the limit of 5 GB.", "Split it into several zips.")
    entries = []
    for member in members:
        name = _name_of(member).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            warn(f"The zip member {name!r} points outside its folder, so it was left out.")
        elif parts and not name.endswith("/") and not any(map(_CLUTTER.match, parts)):
            opener = partial(archive.open, member)
            entries.append(Entry(parts, _time_of(member), opener, member.file_size))
    return entries


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return a member's name. macOS writes UTF-8 without saying so, which zipfile cannot tell."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _normalized(name)


def _normalized(name: str) -> str:
    """Normalize a name: macOS splits accents from letters, and on Linux it may not be text."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def _time_of(member: zipfile.ZipInfo) -> float:
    """Return when a zip member was last changed, or 0 if its date is invalid."""
    try:
        return datetime(*member.date_time).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0
