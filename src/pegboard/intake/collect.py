"""Takes in the paths given to `pegboard grade`, and files each upload under its student."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from ..course import Course
from ..errors import PegboardError, not_found
from ..files import write_whole
from .entries import Entry, file_entry, folder_entries, zip_entries
from .owners import RECEIPTS, Owner, loose_owner, may_be_work, owners
from .reading import Unreadable
from .recognize import FEEDBACK, mistaken_for
from .shelf import Shelf
from .student_ids import student_ids

HandedIn = dict[str, list[tuple[Owner, Entry, str]]]  # by student; the text is where it came from


def submitted_students(course: Course, assignment: str) -> list[str]:
    folders = course.folder("submitted").glob("*/")
    return sorted(folder.name for folder in folders if (folder / assignment).is_dir())


def take_in(
    course: Course,
    name: str,
    paths: Sequence[Path],
    warn: Callable[[str], None],
    student: str | None = None,
) -> list[str]:
    """File the uploads under submitted/, and return their students."""
    with ExitStack() as files:
        handed_in = find_uploads(course, name, paths, files, warn)
        shelve(course, name, handed_in)
    return list(handed_in)


def find_uploads(
    course: Course, name: str, paths: Sequence[Path], files: ExitStack, warn: Callable[[str], None]
) -> HandedIn:
    """List the uploads, or refuse, before anything is written. `files` keeps the zips open."""
    handed_in: HandedIn = defaultdict(list)
    submitted = course.folder("submitted").resolve()
    for path in paths:
        if not path.exists():
            raise not_found(path)
        if path.resolve().is_relative_to(submitted):
            for student in submitted_students(course, name):
                if path.resolve().relative_to(submitted).parts[:1] in ((), (student,)):
                    handed_in.setdefault(student, [])
            continue
        if course.root.is_relative_to(path.resolve()):
            raise PegboardError(f"{path} holds the course itself. Name the folder of the uploads.")
        found = _uploads_in(path, name, course.assignment_names(), files, warn)
        if not found:
            raise PegboardError(
                f"{path} holds no notebook and no .py file. Check that it is the right one."
            )
        # One file alone may be its student's mistake, which must not stop the other paths.
        enough = 1 if any(owner.lms for owner, _ in found) else 2
        if other := mistaken_for([entry for _, entry in found], name, course, enough):
            holds = "Pegboard's own feedback" if other == FEEDBACK else f"work for {other}"
            raise PegboardError(
                f"{path} holds {holds}. Name the download that has the work for {name}."
            )
        for owner, entry in found:
            handed_in[owner.student].append((owner, entry, str(path.resolve())))
    if not paths:
        handed_in = {student: [] for student in submitted_students(course, name)}
    if not handed_in:
        raise PegboardError(
            f"There is nothing for {name} in {submitted}. Name a zip or a folder:"
            f" pegboard grade {name} submissions.zip"
        )
    ids = student_ids(course, handed_in)
    return {ids[each]: handed_in[each] for each in sorted(handed_in)}


def _uploads_in(
    path: Path, name: str, assignments: list[str], files: ExitStack, warn: Callable[[str], None]
) -> list[tuple[Owner, Entry]]:
    others = [other for other in assignments if other != name]
    if path.is_dir():
        return owners(folder_entries(path), name, others)
    if path.suffix.lower() != ".zip":
        entry = file_entry(path)
        return [(loose_owner(entry), entry)]
    try:
        entries = zip_entries(
            files.enter_context(path.open("rb")), lambda line: warn(f"{path}: {line}")
        )
    except Unreadable as error:
        raise PegboardError(f"{path} {error}") from None
    if len(entries) == 1 == len(entries[0].parts):  # one student's zip of one notebook
        entries = [replace(entries[0], parts=(path.stem, *entries[0].parts))]
    return owners(entries, name, others)


def shelve(course: Course, name: str, handed_in: HandedIn) -> None:
    for student, uploads in handed_in.items():
        folder = course.student_folder("submitted", student, name)
        stamps = [entry for _, entry, _ in uploads if entry.parts[-1] in RECEIPTS]
        uploads = [each for each in uploads if each[1] not in stamps]
        # A PDF or an HTML copy matters only where there is nothing else.
        work = [each for each in uploads if may_be_work(each[1].parts[-1])]
        if uploads:
            Shelf(folder).add(work or uploads)
        for stamp in stamps:
            with suppress(Unreadable):
                write_whole(folder / stamp.parts[-1], stamp.read())
