"""Writes files safely, hashes their contents, and makes zips."""

from __future__ import annotations

import hashlib
import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write a file atomically: an interrupted run leaves the old content, never half the new."""
    if path.is_symlink() or (path.exists() and not path.is_file()):  # such as /dev/stdout
        path.write_bytes(content)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    try:
        partial.write_bytes(content)
        try:
            partial.replace(path)
        except PermissionError:  # nbgrader makes its files read-only, which stops Windows
            path.chmod(0o644)
            partial.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def digest(*parts: bytes | str) -> str:
    """Return a short SHA-256 hash of the parts. `("ab", "c")` and `("a", "bc")` differ."""
    sha256 = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        sha256.update(b"%d:%b" % (len(data), data))
    return sha256.hexdigest()[:24]


def zipped(contents: Mapping[str, bytes], executable: tuple[str, ...] = ()) -> bytes:
    """Return a zip of the files, each given by name. The same files always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in contents.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the permissions would be ignored
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
