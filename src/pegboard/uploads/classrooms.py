"""Reads whose a file is in a download from Google Classroom or GitHub Classroom."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from ..course.conventions import notebook_filename
from .entries import Entry
from .file_names import TaskNames, is_nameless, mentions_the_task, personal_part, stem
from .lms_names import GOOGLE_CLASSROOM, Owner
from .student_ids import safe_name

Folder = tuple[str, ...]
_CLONES = "-submissions"  # how `gh classroom clone student-repos` ends the name of its folder


def google_owner(entry: Entry, task: TaskNames) -> Owner | None:
    """Return the owner of `NAME - ASSIGNMENT.ipynb`. Drive adds `(1)` to a repeated name."""
    name, _, original = stem(entry.name).partition(" - ")
    is_a_person = not re.search(r"\d", name) and not mentions_the_task(name, task)
    if not (original and is_a_person and personal_part(name, task)):
        return None
    if not is_nameless(original, task):
        return None
    return Owner(safe_name(name), lms=GOOGLE_CLASSROOM, whole_name=safe_name(stem(entry.name)))


def github_owners(entries: Sequence[Entry], task: TaskNames, container: str) -> dict[Entry, Owner]:
    """Return the owner of each file in a repository, which is a folder named `SLUG-USER`.

    `container` is the name of the zip or folder that holds the entries.
    """
    # Repositories are grouped by their parent folder, and each group is judged as a whole.
    repositories: dict[Folder, dict[Folder, list[Entry]]] = defaultdict(dict)
    users = {}
    for entry in entries:
        path = (container, *entry.folder)
        for depth, folder in enumerate(path):
            above = path[:depth]
            if user := _user(folder, above[-1] if above else "", task):
                repository = path[: depth + 1]
                users[repository] = user
                repositories[above].setdefault(repository, []).append(entry)
                break
    owners: dict[Entry, Owner] = {}
    for siblings in repositories.values():
        if _are_repositories(siblings, task):
            for repository, files in siblings.items():
                owner = Owner(safe_name(users[repository]), whole_name=safe_name(repository[-1]))
                owners |= dict.fromkeys(files, owner)
    return owners


def _user(folder: str, parent: str, task: TaskNames) -> str:
    """Return what follows the assignment's slug in a folder's name, or '' without a slug."""
    slugs = [task.assignment, task.assignment.replace("_", "-")]
    if parent.endswith(_CLONES):
        slugs.insert(0, parent.removesuffix(_CLONES))
    for slug in slugs:
        if folder.startswith(f"{slug}-") and not folder.endswith(_CLONES):
            user = folder.removeprefix(f"{slug}-")
            return user if personal_part(user, task) else ""
    return ""


def _are_repositories(siblings: dict[Folder, list[Entry]], task: TaskNames) -> bool:
    """Tell repositories from an instructor's own folders, such as `ASSIGNMENT-monday`.

    At least half must hold a notebook under its released name. A single folder needs one more
    sign: it was cloned by `gh`, has a README, or holds no more notebooks than the task has.
    """
    names_at_the_top = []
    for repository, files in siblings.items():
        top = {entry.name for entry in files if len(entry.parts) == len(repository)}
        names_at_the_top.append(top)
    released = {notebook_filename(notebook) for notebook in task.notebooks}
    with_the_notebook = sum(not released.isdisjoint(names) for names in names_at_the_top)
    if 2 * with_the_notebook < len(siblings):
        return False
    if len(siblings) > 1:
        return True
    repository, files = next(iter(siblings.items()))
    is_a_clone = len(repository) > 1 and repository[-2].endswith(_CLONES)
    notebooks = [entry for entry in files if entry.name.endswith(".ipynb")]
    return is_a_clone or "README.md" in names_at_the_top[0] or len(notebooks) <= len(released)
