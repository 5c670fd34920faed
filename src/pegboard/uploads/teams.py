"""Reads Microsoft Teams' layout: `Submitted files/NAME/TITLE/Version N/FILE`.

One download holds every assignment of the class, each under its own TITLE.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..course.folder import Course
from ..repair.reading import Unreadable, read_cells
from ..repair.recognize import assignment_of
from ..support.errors import PegboardError
from ..support.tables import plain
from .entries import Entry
from .lms_names import TEAMS, Owner
from .student_ids import safe_name

_SUBMITTED = "Submitted files"
_SAMPLE = 9  # how many files are read to tell which assignment a title is
_VERSION = re.compile(r"Vers\w+ (\d+)")


@dataclass(frozen=True)
class _Place:
    """Where a file stands in the download."""

    student: str
    title: str
    version: int  # 0 if there is no folder for it


def teams_uploads(
    course: Course,
    assignment: str,
    entries: Sequence[Entry],
    enclosing: tuple[str, ...],
    warn: Callable[[str], None],
) -> list[tuple[Owner, Entry]]:
    """Return this assignment's files with their owners, or nothing if the layout is another.

    `enclosing` is the path of the zip or folder, which may itself be a part of the layout.
    """
    own_titles = {plain(assignment), plain(course.assignment(assignment).title)}
    places = _places(entries, enclosing, own_titles)
    if not _looks_like_teams(places):
        return []
    titles = _titles_of(course, assignment, places, own_titles)
    others: dict[str, None] = {}
    uploads = []
    for entry in entries:
        place = places.get(entry)
        if place and place.title in titles:
            uploads.append(
                (Owner(safe_name(place.student), lms=TEAMS, attachment=place.version), entry)
            )
        elif place:
            others[place.title] = None
        elif "Working files" in entry.folder:
            others["Working files"] = None
        else:
            others["/".join(entry.parts)] = None
    if others:
        warn(f"Left out, as not handed in for {', '.join(sorted(titles))}: {', '.join(others)}")
    return uploads


def _places(
    entries: Sequence[Entry], enclosing: tuple[str, ...], own_titles: set[str]
) -> dict[Entry, _Place]:
    """Return the place of each file that stands under a student and a title."""
    folders = {entry: (*enclosing, *entry.folder) for entry in entries}
    root = _root(list(folders.values()), own_titles)
    places = {}
    for entry, folder in folders.items():
        if root is None or folder[: len(root)] != root or len(folder) < len(root) + 2:
            continue
        student, title, *below = folder[len(root) :]
        version = _VERSION.fullmatch(below[0]) if below else None
        places[entry] = _Place(student, title, int(version[1]) if version else 0)
    return places


def _root(folders: list[tuple[str, ...]], own_titles: set[str]) -> tuple[str, ...] | None:
    """Return the folder that holds the students, even if it was renamed or translated."""
    for folder in folders:
        if _SUBMITTED in folder:
            return folder[: folder.index(_SUBMITTED) + 1]
    for folder in folders:
        for depth in range(2, len(folder)):
            if _VERSION.fullmatch(folder[depth]) and plain(folder[depth - 1]) in own_titles:
                return folder[: depth - 2]
    return None


def _looks_like_teams(places: dict[Entry, _Place]) -> bool:
    """Tell Teams from an instructor's own `Submitted files/SECTION/STUDENT/`."""
    students_by_title = defaultdict(set)
    for place in places.values():
        students_by_title[place.title].add(place.student)
    if any(place.version for place in places.values()):
        return True
    shared_titles = [title for title, students in students_by_title.items() if len(students) > 1]
    return 2 * len(shared_titles) > len(students_by_title)


def _titles_of(
    course: Course, assignment: str, places: dict[Entry, _Place], own_titles: set[str]
) -> set[str]:
    """Return the titles that the assignment has in Teams.

    If no title is the assignment's own, the files under each are read to tell which it is.
    """
    files_by_title = defaultdict(list)
    for entry, place in places.items():
        files_by_title[place.title].append(entry)
    if len(files_by_title) == 1:
        return set(files_by_title)
    if named := {title for title in files_by_title if plain(title) in own_titles}:
        return named
    fits = set()
    for title, files in files_by_title.items():
        if _is_work_for(course, assignment, files):
            fits.add(title)
    if len(fits) != 1:
        raise PegboardError(
            f"{'Several' if fits else 'None'} of these assignments in Teams hold work for"
            f" {assignment}: {', '.join(sorted(fits or files_by_title))}. Grade a copy of the"
            " download that has only the right one."
        )
    return fits


def _is_work_for(course: Course, assignment: str, files: list[Entry]) -> bool:
    """Tell whether most of the notebooks that can be read are work for this assignment."""
    kinds: Counter[str | None] = Counter()
    work = [entry for entry in files if entry.is_work]
    for entry in work[:_SAMPLE]:
        with suppress(Unreadable, RecursionError):
            kinds[assignment_of(read_cells(entry.read()), assignment, course)] += 1
    return bool(kinds[assignment]) and 2 * kinds[assignment] >= kinds.total()
