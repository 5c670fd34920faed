"""Reads whose a file is from the name that Canvas, Moodle, Blackboard or Brightspace gave it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from dateutil import parser

from ..repair.reading import Unreadable
from ..support.text import decode
from .canvas_names import canvas_names
from .entries import Entry
from .student_ids import safe_name

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "canvas", "moodle", "blackboard", "brightspace"
# These name a student by their name, and have no id of their own.
TEAMS, GOOGLE_CLASSROOM = "teams", "google_classroom"

# A team has its group's id here, and Moodle's default group has none.
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<original>.*)"
)
_BLACKBOARD = re.compile(
    r"(?P<label>.+?_.+?)_(?i:attempt|intento|poging|tentativa|tentative|versuch)"
    r"_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<original>.+)|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\b20\d\d\b.*?)"
    r"(?: - (?P<original>.+))?"
)


@dataclass(frozen=True)
class Owner:
    """Whose an upload is, and what else its LMS tells of it. Stored with each upload."""

    student: str
    name: str = ""
    lms: str = ""
    late: bool = False
    attachment: int = 0  # rises with time: Canvas's file number, an attempt's time or a version
    original: str = ""  # the student's own name for the file, where the LMS changed it
    label: str = ""  # Blackboard's title and username, which may have been cut in the wrong place
    chosen: bool = False  # by the instructor, with --student
    other_student: str = ""  # whose it is if the LMS's name is read in another way
    whole_name: str = ""  # of the file or folder, where `student` is only a part of that
    is_bare: bool = False  # given by itself, with only its file name to say whose it is


def lms_owners(entries: Sequence[Entry], assignment: str) -> dict[Entry, Owner]:
    """Return the owner of each entry that an LMS has named."""
    found = _blackboard(entries)
    for entry in entries:
        if owner := _moodle(entry) or _brightspace(entry):
            found[entry] = owner
    return found | _canvas([entry for entry in entries if entry not in found], assignment)


def blackboard_label(filename: str) -> str:
    """Return the title and username with which Blackboard began a file's name."""
    match = _BLACKBOARD.fullmatch(filename)
    return match["label"] if match else ""


def _moodle(entry: Entry) -> Owner | None:
    match = next(filter(None, map(_MOODLE.match, entry.parts)), None)
    if not match:
        return None
    student = match["id"] or safe_name(match["name"])
    return Owner(student, match["name"], MOODLE, original=match["original"])


def _brightspace(entry: Entry) -> Owner | None:
    match = next(filter(None, map(_BRIGHTSPACE.fullmatch, entry.parts)), None)
    if not match:
        return None
    attempt = _brightspace_time(match["time"])
    original = match["original"] or ""
    return Owner(match["id"], match["name"], BRIGHTSPACE, attachment=attempt, original=original)


def _brightspace_time(text: str) -> int:
    """Return a time as YYYYMMDDHHMM, or 0 for one in another language or with two readings."""
    text = re.sub(r"(?<=\s)(\d\d?)_?(\d\d)(?=\s*[AP]M$|$)", r"\1:\2", text)
    default = datetime(2000, 1, 1)
    try:
        time = parser.parse(text, default=default, ignoretz=True)
        day_first = parser.parse(text, default=default, ignoretz=True, dayfirst=True)
    except (ValueError, OverflowError):
        return 0
    begins_with_the_year = text.startswith(str(time.year))
    return int(f"{time:%Y%m%d%H%M}") if time == day_first or begins_with_the_year else 0


def attempt_time(lms: str, attachment: int) -> str:
    """Return the local time that a Blackboard or Brightspace name states, or '' without one."""
    if lms not in (BLACKBOARD, BRIGHTSPACE):
        return ""
    digits = str(attachment).ljust(14, "0")  # Brightspace gives no seconds
    try:
        return str(datetime.strptime(digits, "%Y%m%d%H%M%S"))
    except ValueError:
        return ""


def _blackboard(entries: Sequence[Entry]) -> dict[Entry, Owner]:
    """Title and username may both hold underscores. Receipts tell them apart, where there are any.

    Otherwise the title is what all the names share.
    """
    matches = {each: match for each in entries if (match := _BLACKBOARD.fullmatch(each.name))}
    words = zip(*(match["label"].split("_")[:-1] for match in matches.values()), strict=False)
    title_words = len(list(takewhile(lambda column: len(set(column)) == 1, words)))
    receipts = {}
    for entry, match in matches.items():
        if not match["original"]:
            with suppress(Unreadable):
                who = re.match(r".*?: *(.*?) *\(([^()]+)\) *\n", decode(entry.read()))
                if who and match["label"].endswith(f"_{who[2]}"):
                    receipts[match["label"]] = who[1], who[2]
    found = {}
    for entry, match in matches.items():
        label = match["label"]
        name, username = receipts.get(label, ("", label.split("_", title_words)[-1]))
        found[entry] = Owner(
            safe_name(username),
            name,
            BLACKBOARD,
            attachment=int(match["time"].replace("-", "")),
            original=match["original"] or "",
            label=label,
        )
    return found


def _canvas(entries: Sequence[Entry], assignment: str) -> dict[Entry, Owner]:
    owners = {}
    for entry, reading in canvas_names(entries, assignment).items():
        owners[entry] = Owner(
            reading.user,
            reading.name,
            CANVAS,
            late=reading.late,
            attachment=reading.attachment,
            # Canvas adds `-1` when a name is uploaded again.
            original=re.sub(r"-\d+(?=\.py$)", "", reading.original),
            other_student=reading.other_user,
        )
    return owners
