"""Lists the files in a zip or a folder, within the limits. Nothing is ever unpacked to disk."""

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
from functools import partial
from pathlib import Path
from typing import IO

from .reading import MAX_NOTEBOOK_BYTES, TOO_LARGE, Unreadable

MAX_MEMBERS = 20_000
MAX_UNPACKED_BYTES = 5_000_000_000
_CLUTTER = re.compile(r"\.|~\$|__MACOSX$|__pycache__$|node_modules$|site-packages$")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, struct.error)


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    time: float
    open: Callable[[], IO[bytes]]
    size: int = 0

    def read(self) -> bytes:
        if self.size > MAX_NOTEBOOK_BYTES:
            raise Unreadable(TOO_LARGE)
        try:
            with self.open() as file:
                data = file.read(MAX_NOTEBOOK_BYTES + 1)
        except (*_ZIP_FAULTS, OSError) as error:
            cause = "it has a password" if "password" in str(error) else error
            raise Unreadable(f"cannot be opened ({cause}). Ask for the file again.") from None
        if len(data) > MAX_NOTEBOOK_BYTES:
            raise Unreadable(TOO_LARGE)
        return data


def file_entry(path: Path, parts: tuple[str, ...] = ()) -> Entry:
    status = path.stat()
    parts = tuple(map(_normal, parts or [path.name]))
    return Entry(parts, status.st_mtime, lambda: path.open("rb"), status.st_size)


def folder_entries(folder: Path) -> list[Entry]:
    """Links are left out: one could point at a solution or at another student's file."""
    entries = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _CLUTTER.match(name))
        for path in (Path(parent, name) for name in sorted(files) if not _CLUTTER.match(name)):
            if path.is_file() and not path.is_symlink():
                entries.append(file_entry(path, path.relative_to(folder).parts))
    return entries


def zip_entries(file: IO[bytes], warn: Callable[[str], None]) -> list[Entry]:
    """The entries can be read for as long as `file` is open."""
    too_many = f"has more than the limit of {MAX_MEMBERS:,} members. Split it into several zips."
    if _stated_members(file) > MAX_MEMBERS:
        raise Unreadable(too_many)
    try:
        archive = zipfile.ZipFile(file)
    except (*_ZIP_FAULTS, OSError):
        raise Unreadable("is cut off, or is not a zip. Download it again.") from None
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise Unreadable(too_many)
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise Unreadable("unpacks to more than the limit of 5 GB. Split it into several zips.")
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


def _stated_members(file: IO[bytes]) -> int:
    """Read the count at a zip's end. Listing millions of members would take all the memory."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 66_000))
    tail = file.read()
    with suppress(struct.error):
        if (at := tail.rfind(b"PK\x06\x06")) >= 0 and b"PK\x06\x07" in tail[at:]:
            count, size = struct.unpack_from("<QQ", tail, at + 32)
        else:
            count, size = struct.unpack_from("<HI", tail, tail.rfind(b"PK\x05\x06") + 10)
        if b"PK\x05\x06" in tail:
            return int(max(count, size // 1000))  # a count can lie; a member takes under 1 kB here
    return 0


def _name_of(member: zipfile.ZipInfo) -> str:
    """Zips from macOS hold UTF-8 without saying so, and some from Windows add it as an extra."""
    name = member.filename
    if not member.flag_bits & 0x800:
        extra = member.extra
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
        while len(extra) >= 4:
            kind, size = struct.unpack_from("<HH", extra)
            if kind == 0x7075:
                name = extra[9 : 4 + size].decode(errors="replace")
            extra = extra[4 + size :]
    return _normal(name)


def _normal(name: str) -> str:
    """macOS writes an accent apart from its letter; Linux can give names that are not text."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def _time_of(member: zipfile.ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0
