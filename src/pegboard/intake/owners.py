"""Tells whose each file is, from its path: Canvas, Moodle, nbgrader's layout or plain names."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .entries import Entry
from .student_ids import safe_name

CANVAS, MOODLE = "canvas", "moodle"
TIMESTAMP = "timestamp.txt"
# What nbgrader's exchange adds to a submission, and needs again to return its feedback.
RECEIPTS = (TIMESTAMP, "submission_secret.txt")

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)")
_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_.+|(?:text|link)\.html)",
    re.DOTALL,
)
_WORK = re.compile(r"\.(ipynb|py|zip)\b[^/]*$", re.IGNORECASE)
_NOT_WORK = re.compile(r"\.(html?|pdf|docx?|url|webloc|rar|7z|gdoc|json)$", re.IGNORECASE)
_EXTENSION = re.compile(r"(\.ipynb)?\.\w{1,6}$", re.IGNORECASE)
_VERSION = re.compile(
    r"copy( of)?|final|draft|old|new|latest|fixed|untitled|helpers?|utils?|main|\bv\d\b"
)


@dataclass(frozen=True)
class Owner:
    student: str
    name: str = ""
    lms: str = ""
    late: bool = False
    attachment: int = 0  # Canvas numbers uploads in the order in which they came


def may_be_work(filename: str) -> bool:
    return bool(_WORK.search(filename))


def loose_owner(entry: Entry) -> Owner:
    return Owner(safe_name(_EXTENSION.sub("", entry.parts[-1])))


def owners(
    entries: Sequence[Entry], assignment: str, others: Sequence[str]
) -> list[tuple[Owner, Entry]]:
    """Return the entries that a student handed in for `assignment`, with their owners."""
    found, plain = [], []
    canvas = _canvas_owners(entries)
    collected = any(assignment in entry.parts[1:-1] for entry in entries)
    for entry in entries:
        folders = entry.parts[1:-1]
        if owner := _moodle_owner(entry) or canvas.get(entry.parts):
            found.append((owner, entry))
        elif assignment in folders and _is_nbgraders(entry, assignment):
            found.append((Owner(safe_name(entry.parts[folders.index(assignment)])), entry))
        elif not (collected and any(other in folders for other in others)):
            plain.append(entry)
    if any(owner.lms for owner, _ in found):
        plain = [entry for entry in plain if may_be_work(entry.parts[-1])]
    plain = [
        each for each in plain if may_be_work(each.parts[-1]) or _NOT_WORK.search(each.parts[-1])
    ]
    return found + _plain_owners(plain, assignment)


def _is_nbgraders(entry: Entry, assignment: str) -> bool:
    """`STUDENT/ASSIGNMENT/file`, and not `uploads/ASSIGNMENT/STUDENT.ipynb`."""
    name = entry.parts[-1]
    return entry.parts[-2] == assignment and (
        name in RECEIPTS or not _personal_part(name, assignment)
    )


def _moodle_owner(entry: Entry) -> Owner | None:
    found = next(filter(None, map(_MOODLE.match, entry.parts)), None)
    return found and Owner(found["id"], found["name"], MOODLE)


def _canvas_owners(entries: Sequence[Entry]) -> dict[tuple[str, ...], Owner]:
    """Names such as `hw_1_2_someone.ipynb` only look like Canvas's, and must not be merged."""
    found = {}
    files = defaultdict(set)
    names = defaultdict(set)
    for entry in entries:
        match = _CANVAS.fullmatch(entry.parts[-1])
        if match and (name := match["name"] or "") == name.lower():
            student, attachment = match["id"] or match["anonymous"], int(match["attachment"] or 0)
            late = bool(match["late"] or match["early"])
            found[entry.parts] = Owner(student, name, CANVAS, late, attachment)
            names[student].add(name)
            files[student, attachment or entry.parts[-1]].add(entry.parts[-1])
    consistent = all(len(each) == 1 for each in (*files.values(), *names.values()))
    work = sum(may_be_work(entry.parts[-1]) for entry in entries)
    return found if consistent and 2 * len(found) > work else {}


def _personal_part(filename: str, assignment: str) -> str:
    """Return what is left of a file's name without the assignment and words such as `copy`."""
    stem = re.sub(r"[\W_]+", " ", re.sub(r"\(\d+\)", "", _EXTENSION.sub("", filename).lower()))
    return "".join(_VERSION.sub("", stem.replace(assignment.replace("_", " "), "")).split())


def _plain_owners(entries: Sequence[Entry], assignment: str) -> list[tuple[Owner, Entry]]:
    """A folder is one student, unless it holds notebooks that are named for different people."""
    shared = 0
    while entries and all(
        len(each.parts) > shared + 1 and each.parts[shared] == entries[0].parts[shared]
        for each in entries
    ):
        shared += 1
    people = defaultdict(set)
    with_notebooks = {each.parts[:-1] for each in entries if ".ipynb" in each.parts[-1].lower()}
    for entry in entries:
        kind = ".ipynb" if entry.parts[:-1] in with_notebooks else ".py"
        if kind in entry.parts[-1].lower():
            people[entry.parts[:-1]].add(_personal_part(entry.parts[-1], assignment))
    groups = {folder for folder, names in people.items() if len(names - {""}) > 1}
    places = defaultdict(set)
    for entry in entries:
        places[loose_owner(entry)].add(entry.parts[:-1])

    def owner(entry: Entry) -> Owner:
        folders, by_name = entry.parts[shared:-1], loose_owner(entry)
        personal = _personal_part(entry.parts[-1], assignment)
        if not folders:
            alone = shared and len(entries) == 1 and not personal
            return Owner(safe_name(entry.parts[shared - 1])) if alone else by_name
        if entry.parts[:-1] not in groups and not (
            len(groups) * 2 >= len(people) and personal and groups
        ):
            return Owner(safe_name("-".join(folders[: 1 + (tops[folders[0]] > 1)])))
        if len(places[by_name]) > 1:
            return Owner(safe_name("-".join([*folders, by_name.student])))
        return by_name

    # `section/student/notebook`: a top folder with notebooks in several folders is no student.
    tops = Counter(folder[shared] for folder in people if len(folder) > shared + 1)
    return [(owner(entry), entry) for entry in entries]
