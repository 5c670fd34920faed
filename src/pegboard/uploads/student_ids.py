"""Makes student ids that are distinct folder names on Linux, macOS and Windows alike.

A name that has to be changed gets a tag, a dash and six digits of its hash, to keep it unique.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..course.folder import Course
from ..support.files import digest

_UNSAFE = re.compile(r"[\x00-\x1f\x7f/\\]|^\.")
_UNSAFE_ON_WINDOWS = re.compile(
    r'[:*?"<>|]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.IGNORECASE
)
_LONGEST_ID = 60  # Windows allows 260 characters for a whole path


def safe_name(text: str) -> str:
    """Make one folder name of a student's text. Different texts never give the same name."""
    safe = _UNSAFE.sub("_", text).encode()[:120].decode(errors="ignore")
    return safe if safe == text and text else _tagged(safe, text)


def student_ids(course: Course, names: Iterable[str]) -> dict[str, str]:
    """Map each safe name to its id. An id that the course has stored is kept.

    `Ada` and `ada` are one folder on macOS and Windows, so the second to come gets a tag.
    """
    steps = course.folder("submitted"), course.folder("autograded")
    stored = {folder.name for step in steps for folder in step.glob("*/")}
    taken = {student.casefold() for student in stored}
    ids = {}
    for name in sorted(set(names)):
        portable = _UNSAFE_ON_WINDOWS.sub("_", name)
        tagged = _tagged(portable[:_LONGEST_ID], name)
        if kept := [form for form in (name, tagged, _tagged(portable, name)) if form in stored]:
            ids[name] = kept[0]
        elif portable[:_LONGEST_ID] != name or name.casefold() in taken:
            ids[name] = tagged
        else:
            ids[name] = name
        taken.add(ids[name].casefold())
    return ids


def untagged(student: str) -> str:
    """Remove the tag from an id that got one only because of its capitals: `Ada-1a2b3c`."""
    name = student.rpartition("-")[0]
    return name if student == _tagged(name, name) else student


def id_reader(known: Iterable[str]) -> Callable[[str], str | None]:
    """Return a function that looks up a typed id among the `known` ones.

    It allows for what a spreadsheet does to an id, such as lost zeros in front or `.00` behind, and
    for other capitals. It returns None unless exactly one student fits.
    """

    def normalized(text: str) -> str:
        text = unicodedata.normalize("NFKC", text)
        whole = re.fullmatch(r"'?0*(\d+)(?:[.,]0{1,2})?", text)
        return whole[1] if whole else untagged(text).casefold()

    exact = set(known)
    similar = defaultdict(list)
    for student in exact:
        similar[normalized(student)].append(student)

    def find(text: str) -> str | None:
        fits = [text] if text in exact else similar.get(normalized(text), [])
        return fits[0] if len(fits) == 1 else None

    return find


def _tagged(safe: str, text: str) -> str:
    """Add a short hash of the original `text` to its `safe` form."""
    return f"{safe}-{digest(text)[:6]}"
