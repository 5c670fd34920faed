"""Works out whose each file in a zip or a folder is.

`owners` tries, in order: the name that an LMS gave the file, a GitHub Classroom repository,
nbgrader's `STUDENT/ASSIGNMENT/` layout, and last the plain name of its folder or of the file.
"""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ..repair.reading import Unreadable
from .classrooms import github_owners, google_owner
from .entries import Entry
from .file_names import (
    RECEIPTS,
    TaskNames,
    is_document,
    is_nameless,
    is_script,
    personal_part,
    stem,
)
from .lms_names import Owner, lms_owners
from .student_ids import safe_name

Folder = tuple[str, ...]
UNNAMED = "untitled"
_IMPORT = re.compile(rb"import +(\w+)|from +(\w+) +import")


def loose_owner(entry: Entry) -> Owner:
    """Return the owner that a file's own name gives: `ada.ipynb` is `ada`'s."""
    return Owner(safe_name(stem(entry.name) or UNNAMED))


def owners(entries: Sequence[Entry], task: TaskNames, container: str) -> list[tuple[Owner, Entry]]:
    """Return each entry that a student handed in, with its owner.

    `container` is the name of the zip or folder that holds them all, if there is one.
    """
    from_lms = lms_owners(entries, task)
    owned = [(owner, entry) for entry, owner in from_lms.items()]

    rest = [entry for entry in entries if entry not in from_lms]
    from_github = github_owners(rest, task, container)
    owned += [(owner, entry) for entry, owner in from_github.items() if entry.is_work]

    unnamed = []
    for entry in rest:
        may_replace_notebook = is_document(entry.name) and not from_lms
        is_wanted = entry.name in RECEIPTS or may_replace_notebook or entry.is_work
        if is_wanted and entry not in from_github:
            unnamed.append(entry)
    importers = _importers(unnamed)
    main_files = [entry for entry in unnamed if entry not in importers]
    owner_of = _owners_by_layout(main_files, task, container)
    owned += [(owner, entry) for entry, owner in owner_of.items()]

    # A module belongs to everyone who imports it, whatever its name.
    for module, users in importers.items():
        for owner in dict.fromkeys(owner_of[user] for user in users):
            owned.append((owner, module))
    return owned


def _owners_by_layout(entries: list[Entry], task: TaskNames, container: str) -> dict[Entry, Owner]:
    """Return the owners of files that only their folders and their own names identify."""
    shared = _shared_folders(entries)
    collected = [entry for entry in entries if _is_nbgraders(entry, task)]
    owner_of = _nbgrader_owners(collected, shared)
    plain = [entry for entry in entries if entry not in owner_of and entry.name not in RECEIPTS]
    enclosing = entries[0].parts[shared - 1] if shared else container
    for entry, owner in _plain_owners(plain, task, shared, enclosing).items():
        if owner == loose_owner(entry):
            owner = google_owner(entry, task) or owner
        owner_of[entry] = owner
    return owner_of


def _importers(entries: Sequence[Entry]) -> dict[Entry, list[Entry]]:
    """Map each .py file to the notebooks and scripts beside it that import it, even indirectly."""
    importers = _direct_importers(entries)
    for users in importers.values():
        for user in users:  # the list grows, so a chain of imports is followed to its end
            for indirect_user in importers.get(user, []):
                if indirect_user not in users:
                    users.append(indirect_user)
    main_importers = {}
    for module, users in importers.items():
        main_files = [user for user in users if user not in importers]
        if main_files:
            main_importers[module] = main_files
    return main_importers


def _direct_importers(entries: Sequence[Entry]) -> dict[Entry, list[Entry]]:
    """Map each .py file to the files in its folder that name it in an import."""
    modules: dict[Folder, dict[bytes, Entry]] = defaultdict(dict)
    for entry in entries:
        if is_script(entry.name) and stem(entry.name) not in {*sys.stdlib_module_names, "pegboard"}:
            modules[entry.folder][stem(entry.name).encode()] = entry
    importers = defaultdict(list)
    for entry in entries:
        beside = modules.get(entry.folder)
        if not beside or not entry.is_work:
            continue
        with suppress(Unreadable):
            imported = {match[1] or match[2] for match in _IMPORT.finditer(entry.read())}
            for name in imported & beside.keys():
                importers[beside[name]].append(entry)
    return importers


def _shared_folders(entries: Sequence[Entry]) -> int:
    """Count the folders that enclose all the entries."""
    count = 0
    for names in zip(*(entry.folder for entry in entries), strict=False):
        if len(set(names)) > 1:
            break
        count += 1
    return count


def _is_nbgraders(entry: Entry, task: TaskNames) -> bool:
    """Tell `STUDENT/ASSIGNMENT/file` from `uploads/ASSIGNMENT/STUDENT.ipynb`."""
    in_place = len(entry.parts) > 2 and entry.parts[-2] == task.assignment
    return in_place and (entry.name in RECEIPTS or not personal_part(stem(entry.name), task))


def _nbgrader_owners(entries: Sequence[Entry], shared: int) -> dict[Entry, Owner]:
    """Name each student for their folder and, if two share that name, for the folders above."""
    counts = Counter(folder[-2] for folder in {entry.folder for entry in entries})

    def name(folder: Folder) -> str:
        return "-".join(folder[shared:-1]) if counts[folder[-2]] > 1 else folder[-2]

    return {entry: Owner(safe_name(name(entry.folder))) for entry in entries}


def _plain_owners(
    entries: Sequence[Entry], task: TaskNames, shared: int, enclosing: str
) -> dict[Entry, Owner]:
    """Take a folder for one student, unless it holds notebooks named for different people.

    The first `shared` folders enclose all the entries, and the last of them is named `enclosing`.
    """
    work = [entry for entry in entries if entry.is_work]
    if _is_one_students_folder(work, task, shared, enclosing):
        return {entry: Owner(safe_name(enclosing)) for entry in entries}

    with_notebooks = {entry.folder for entry in work if not is_script(entry.name)}
    names_in = _personal_names(work, with_notebooks, task, shared)
    # A folder that holds several people's files is a section of the class.
    sections = {folder for folder, names in names_in.items() if len(names - {""}) > 1}
    mostly_sections = bool(sections) and len(sections) * 2 >= len(names_in)
    work_folders_below: Counter[Folder] = Counter()
    for folder in names_in:
        work_folders_below.update(folder[:end] for end in range(len(folder)))
    folders_by_name = defaultdict(set)
    for entry in entries:
        folders_by_name[loose_owner(entry)].add(entry.folder)

    def owner(entry: Entry) -> Owner:
        folders = entry.folder[shared:]
        by_name = loose_owner(entry)
        if not folders:
            return by_name
        is_personal = bool(personal_part(stem(entry.name), task))
        is_module = is_script(entry.name) and entry.folder in with_notebooks
        if entry.folder in sections or (mostly_sections and is_personal and not is_module):
            if len(folders_by_name[by_name]) == 1:
                return by_name
            return Owner(safe_name("-".join([*folders, by_name.student])))
        # `section/student/notebook`: a folder with work in several folders is no student.
        depth = 1
        while depth < len(folders) and work_folders_below[entry.folder[: shared + depth]] > 1:
            depth += 1
        return Owner(safe_name("-".join(folders[:depth])))

    return {entry: owner(entry) for entry in entries}


def _is_one_students_folder(
    work: list[Entry], task: TaskNames, shared: int, enclosing: str
) -> bool:
    """Tell whether the files are all one student's, as when `ada/NAME.ipynb` is given alone."""
    if not work or is_nameless(enclosing, task):
        return False
    if any(len(entry.folder) != shared for entry in work):
        return False
    notebooks = [entry for entry in work if not is_script(entry.name)]
    names = [stem(entry.name) for entry in notebooks or work]
    # A browser numbers different people's files of the same name: `(1)`.
    if len(names) > 1 and any(re.search(r"\(\d+\)", name) for name in names):
        return False
    return all(is_nameless(name, task) for name in names)


def _personal_names(
    work: list[Entry], with_notebooks: set[Folder], task: TaskNames, shared: int
) -> dict[Folder, set[str]]:
    """Map each folder to the people its files are named for. A notebook's modules are skipped."""
    names = defaultdict(set)
    for entry in work:
        above = {entry.folder[:end] for end in range(shared + 1, len(entry.folder))}
        is_module = is_script(entry.name) and with_notebooks & {entry.folder, *above}
        if not is_module:
            names[entry.folder].add(personal_part(stem(entry.name), task))
    return names
