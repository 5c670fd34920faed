"""Keeps the plots of graded notebooks as files, since they would swell the gradebook's backups."""

from __future__ import annotations

import base64
import binascii
from pathlib import Path

from ..course.conventions import PRIVATE_FOLDER
from ..course.folder import Course
from ..support.files import digest, write_whole
from .record import Display

# Only these: an SVG picture or an HTML table could hold a student's script.
_SIGNATURES = {"image/png": b"\x89PNG", "image/jpeg": b"\xff\xd8"}


def stored_display(course: Course, media_type: str, content: str) -> Display:
    """Return the `Display` for text, or for a picture in base 64, which is written to a file."""
    if media_type not in _SIGNATURES:
        return Display(text=content)
    try:
        picture = base64.b64decode(content)
    except (binascii.Error, ValueError):
        picture = b""
    if not picture.startswith(_SIGNATURES[media_type]):
        return Display(text="(a picture that cannot be read)")
    name = f"{digest(picture)}.{media_type.removeprefix('image/')}"
    if not _path(course, name).exists():
        write_whole(_path(course, name), picture)
    return Display(picture=name)


def content_of(course: Course, display: Display) -> tuple[str, str]:
    """Return a display's media type, and its text or its picture in base 64."""
    if not display.picture:
        return "text/plain", display.text
    path = _path(course, display.picture)
    if not path.exists():
        return "text/plain", "(a picture that is no longer kept)"
    return f"image/{path.suffix[1:]}", base64.b64encode(path.read_bytes()).decode()


def _path(course: Course, name: str) -> Path:
    return course.root / PRIVATE_FOLDER / "pictures" / name
