"""Reads whose a file is from the name that Canvas, Moodle, Blackboard or Brightspace gave it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from dateutil import parser

from .entries import Entry
from .file_names import is_nameless, may_be_work
from .reading import Unreadable, decode
from .student_ids import safe_name

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "canvas", "moodle", "blackboard", "brightspace"

# A team has its group's id here, and Moodle's default group has none.
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<original>.*)"
)
_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<original>.+)|(?:text|link)\.html)",
    re.DOTALL,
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
    attachment: int = 0  # rises with time: Canvas's number for the file, or the time of the attempt
    original: str = ""  # the student's own name for the file, where the LMS changed it
    label: str = ""  # Blackboard's title and username, which may have been cut in the wrong place
    chosen: bool = False  # by the instructor, with --student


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
    attempt = 0  # for a date in another language, which leaves the order to the files' times
    with suppress(ValueError, OverflowError):
        text = re.sub(r"(?<=\s)(\d\d?)_?(\d\d)(?=\s*[AP]M$|$)", r"\1:\2", match["time"])
        time = parser.parse(text, default=datetime(2000, 1, 1), ignoretz=True)
        attempt = int(f"{time:%Y%m%d%H%M}")
    original = match["original"] or ""
    return Owner(match["id"], match["name"], BRIGHTSPACE, attachment=attempt, original=original)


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
    """Names such as `hw_1_2_someone.ipynb` only look like Canvas's, and must not be merged."""
    found = {entry: owner for entry in entries if (owner := _canvas_owner(entry.name, assignment))}
    files, names = defaultdict(set), defaultdict(set)
    for entry, owner in found.items():
        names[owner.student].add(owner.name)
        files[owner.student, owner.attachment or entry.name].add(entry.name)
    consistent = all(len(each) == 1 for each in (*files.values(), *names.values()))
    work = sum(may_be_work(entry.name) for entry in entries)
    return found if consistent and 2 * len(found) >= work else {}


def _canvas_owner(filename: str, assignment: str) -> Owner | None:
    match = _CANVAS.fullmatch(filename)
    if not match or (name := match["name"] or "") != name.lower():
        return None
    student, attachment = match["id"] or match["anonymous"], int(match["attachment"] or 0)
    original = match["original"] or ""
    if name and is_nameless(name, assignment):  # as in `lab_1_2_someone`
        return None
    if re.fullmatch(r"20\d\d", student) and 0 < attachment <= 31:  # a date
        return None
    # Of three numbers in a row, the first can end a group's name, as in `group_1`.
    third = re.fullmatch(r"([1-9]\d*)_(.+)", original)
    if third and match["id"] and not match["late"]:
        is_small = len(student) < 3 and int(third[1]) > attachment
        if is_small or name.endswith(("group", "team")):
            name, student = f"{name}_{student}", str(attachment)
            attachment, original = int(third[1]), third[2]
    original = re.sub(r"-\d+(?=\.py$)", "", original)  # added when a name is uploaded again
    return Owner(student, name, CANVAS, bool(match["late"] or match["early"]), attachment, original)
