"""Writing files so that an interrupted run leaves none half written."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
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
    found = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="replace") if isinstance(part, str) else part
        found.update(b"%d:%b" % (len(data), data))
    return found.hexdigest()[:24]
