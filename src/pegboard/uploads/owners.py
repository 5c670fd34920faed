"""Tells whose each file in a zip or a folder is: by its LMS name, its folder or its own name."""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ..repair.reading import Unreadable
from .classrooms import github_owners, google_owner
from .entries import Entry
from .file_names import RECEIPTS, is_document, is_nameless, is_script, personal_part, stem
from .lms_names import Owner, lms_owners
from .student_ids import safe_name

Folder = tuple[str, ...]
UNNAMED = "untitled"


def loose_owner(entry: Entry) -> Owner:
    return Owner(safe_name(stem(entry.name) or UNNAMED))


def owners(entries: Sequence[Entry], assignment: str, container: str) -> list[tuple[Owner, Entry]]:
    """Return each entry that a student handed in, with its owner.

    `container` is the name of the zip or folder that holds them all, if there is one.
    """
    from_lms = lms_owners(entries, assignment)
    found = [(owner, entry) for entry, owner in from_lms.items()]
    from_github = github_owners([e for e in entries if e not in from_lms], assignment, container)
    found += [(owner, entry) for entry, owner in from_github.items() if entry.is_work]
    rest = [
        entry
        for entry in entries
        if entry not in from_lms and entry not in from_github
        if entry.is_work or entry.name in RECEIPTS or (is_document(entry.name) and not from_lms)
    ]
    importers = _importers(rest)
    rest = [entry for entry in rest if entry not in importers]
    shared = _shared_folders(rest)
    by_entry = _nbgrader_owners([each for each in rest if _is_nbgraders(each, assignment)], shared)
    plain = [entry for entry in rest if entry not in by_entry and entry.name not in RECEIPTS]
    enclosing = rest[0].parts[shared - 1] if shared else container
    for entry, owner in _plain_owners(plain, assignment, shared, enclosing).items():
        from_google = google_owner(entry, assignment) if owner == loose_owner(entry) else None
        by_entry[entry] = from_google or owner
    found += [(owner, entry) for entry, owner in by_entry.items()]
    for module, users in importers.items():
        found += [(owner, module) for owner in dict.fromkeys(by_entry[each] for each in users)]
    return found


def _importers(entries: Sequence[Entry]) -> dict[Entry, list[Entry]]:
    """Map each .py file to the files beside it that import it. It is theirs, whatever its name."""
    modules = defaultdict[Folder, dict[bytes, Entry]](dict)
    for entry in entries:
        if is_script(entry.name) and stem(entry.name) not in {*sys.stdlib_module_names, "pegboard"}:
            modules[entry.folder][stem(entry.name).encode()] = entry
    found = defaultdict(list)
    for entry in entries:
        if entry.is_work and (beside := modules.get(entry.folder)):
            with suppress(Unreadable):
                names = re.findall(rb"import +(\w+)|from +(\w+) +import", entry.read())
                for name in {b"".join(pair) for pair in names} & beside.keys():
                    found[beside[name]].append(entry)
    # What only another module imports goes with that module's users.
    for users in found.values():
        for user in users:
            users.extend(each for each in found.get(user, ()) if each not in users)
    ends = {module: [each for each in found[module] if each not in found] for module in found}
    return {module: users for module, users in ends.items() if users}


def _shared_folders(entries: Sequence[Entry]) -> int:
    """Count the folders that enclose all the entries."""
    levels = [set(level) for level in zip(*(each.folder for each in entries), strict=False)]
    return next((depth for depth, names in enumerate(levels) if len(names) > 1), len(levels))


def _is_nbgraders(entry: Entry, assignment: str) -> bool:
    """Tell `STUDENT/ASSIGNMENT/file` from `uploads/ASSIGNMENT/STUDENT.ipynb`."""
    in_place = len(entry.parts) > 2 and entry.parts[-2] == assignment
    return in_place and (entry.name in RECEIPTS or not personal_part(stem(entry.name), assignment))


def _nbgrader_owners(entries: Sequence[Entry], shared: int) -> dict[Entry, Owner]:
    """Name each student for their folder and, if two share that name, for the folders above."""
    counts = Counter(folder[-2] for folder in {each.folder for each in entries})

    def name(folder: Folder) -> str:
        return "-".join(folder[shared:-1]) if counts[folder[-2]] > 1 else folder[-2]

    return {entry: Owner(safe_name(name(entry.folder))) for entry in entries}


def _plain_owners(
    entries: Sequence[Entry], assignment: str, shared: int, enclosing: str
) -> dict[Entry, Owner]:
    """Take a folder for one student, unless it holds notebooks named for different people."""
    work = [each for each in entries if each.is_work]
    with_notebooks = {each.folder for each in work if not is_script(each.name)}
    people = defaultdict[Folder, set[str]](set)  # the personal names in each folder
    for entry in work:
        above = {entry.folder[:end] for end in range(shared + 1, len(entry.folder))}
        if not (is_script(entry.name) and with_notebooks & {entry.folder, *above}):
            people[entry.folder].add(personal_part(stem(entry.name), assignment))
    groups = {folder for folder, names in people.items() if len(names - {""}) > 1}
    mostly_groups = bool(groups) and len(groups) * 2 >= len(people)
    below = Counter(folder[:end] for folder in people for end in range(len(folder)))
    places = defaultdict(set)
    for entry in entries:
        places[loose_owner(entry)].add(entry.folder)
    # `ada/NAME.ipynb`, given alone. A browser numbers different people's files: `(1)`.
    stems = [stem(each.name) for each in work if not is_script(each.name)]
    stems = stems or [stem(each.name) for each in work]
    is_one_student = (
        bool(stems)
        and all(len(each.folder) == shared for each in work)
        and all(is_nameless(each, assignment) for each in stems)
        and (len(stems) == 1 or not any(re.search(r"\(\d+\)", each) for each in stems))
        and not is_nameless(enclosing, assignment)
    )

    def owner(entry: Entry) -> Owner:
        folders, by_name = entry.folder[shared:], loose_owner(entry)
        if is_one_student:
            return Owner(safe_name(enclosing))
        if not folders:
            return by_name
        is_personal = bool(personal_part(stem(entry.name), assignment))
        is_alone = entry.folder not in with_notebooks or not is_script(entry.name)
        if entry.folder in groups or (mostly_groups and is_personal and is_alone):
            is_unique = len(places[by_name]) == 1
            return by_name if is_unique else Owner(safe_name("-".join([*folders, by_name.student])))
        # `section/student/notebook`: a folder with work in several folders is no student.
        depths = range(1, len(folders))
        depth = next((n for n in depths if below[entry.folder[: shared + n]] < 2), len(folders))
        return Owner(safe_name("-".join(folders[:depth])))

    return {entry: owner(entry) for entry in entries}
