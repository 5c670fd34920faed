"""Reads whose a file is from the name that Canvas, Moodle, Blackboard or Brightspace gave it.

Each LMS has a pattern and a small function here. `lms_owners` tries them all.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from dateutil import parser

from ..repair.reading import Unreadable
from ..support.text import decode
from .canvas_names import canvas_names
from .entries import Entry
from .file_names import TaskNames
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
_RECEIPT = re.compile(r".*?: *(?P<name>.*?) *\((?P<username>[^()]+)\) *\n")  # its first line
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


def lms_owners(entries: Sequence[Entry], task: TaskNames) -> dict[Entry, Owner]:
    """Return the owner of each entry that an LMS has named."""
    owners = _blackboard(entries)
    for entry in entries:
        if owner := _moodle(entry) or _brightspace(entry):
            owners[entry] = owner
    return owners | _canvas([entry for entry in entries if entry not in owners], task)


def blackboard_label(filename: str) -> str:
    """Return the title and username with which Blackboard began a file's name."""
    match = _BLACKBOARD.fullmatch(filename)
    return match["label"] if match else ""


def _moodle(entry: Entry) -> Owner | None:
    """Return the owner that Moodle wrote into the name of a file, or of a folder above it."""
    for part in entry.parts:
        if match := _MOODLE.match(part):
            student = match["id"] or safe_name(match["name"])
            return Owner(student, match["name"], MOODLE, original=match["original"])
    return None


def _brightspace(entry: Entry) -> Owner | None:
    """Return the owner that Brightspace wrote into the name of a file, or of a folder above it."""
    for part in entry.parts:
        if match := _BRIGHTSPACE.fullmatch(part):
            return Owner(
                match["id"],
                match["name"],
                BRIGHTSPACE,
                attachment=_brightspace_time(match["time"]),
                original=match["original"] or "",
            )
    return None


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
    """Return the owner of each file named `TITLE_USERNAME_attempt_TIME...`.

    Title and username may both hold underscores. Blackboard's receipt, a .txt file, states the
    username. Without one, the title is taken to be the words with which all the names begin.
    """
    matches = {}
    for entry in entries:
        if match := _BLACKBOARD.fullmatch(entry.name):
            matches[entry] = match
    title_words = _count_title_words([match["label"] for match in matches.values()])
    receipts = {}
    for entry, match in matches.items():
        if not match["original"]:
            with suppress(Unreadable):
                who = _RECEIPT.match(decode(entry.read()))
                if who and match["label"].endswith(f"_{who['username']}"):
                    receipts[match["label"]] = who["name"], who["username"]
    owners = {}
    for entry, match in matches.items():
        label = match["label"]
        name, username = receipts.get(label, ("", label.split("_", title_words)[-1]))
        owners[entry] = Owner(
            safe_name(username),
            name,
            BLACKBOARD,
            attachment=int(match["time"].replace("-", "")),
            original=match["original"] or "",
            label=label,
        )
    return owners


def _count_title_words(labels: list[str]) -> int:
    """Count the words with which all labels begin. A label's last word is never counted."""
    word_lists = [label.split("_")[:-1] for label in labels]
    count = 0
    for words in zip(*word_lists, strict=False):
        if len(set(words)) > 1:
            break
        count += 1
    return count


def _canvas(entries: Sequence[Entry], task: TaskNames) -> dict[Entry, Owner]:
    owners = {}
    for entry, reading in canvas_names(entries, task).items():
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
