"""Stores the files given to `pegboard grade` in each student's folder under `submitted/`.

`take_in` is the entry point. It first lists every upload with its owner, and only then writes, so a
download that is refused leaves nothing behind.
"""

from __future__ import annotations

import shlex
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from ..course.conventions import notebook_filename
from ..course.folder import Course
from ..gradebook.students import REMOVED, left_out_students, readmit
from ..repair.reading import Unreadable
from ..repair.recognize import FEEDBACK
from ..support.errors import PegboardError, not_found
from ..support.files import write_whole
from .clashes import would_replace_another
from .entries import Entry, file_entry, folder_entries, zip_entries
from .file_names import RECEIPTS, TaskNames
from .lms_names import GOOGLE_CLASSROOM, Owner, lms_owners
from .owners import loose_owner, owners
from .store import UploadStore
from .student_ids import safe_name, student_ids
from .teams import teams_uploads
from .wrong_download import mistaken_for

HandedIn = dict[str, list[tuple[Owner, Entry, str]]]  # by student; the text is where it came from
OwnedFiles = list[tuple[Owner, Entry]]
Warn = Callable[[str], None]


def submitted_students(course: Course, assignment: str) -> list[str]:
    """Return who has a folder in submitted/, unless the instructor has left them out."""
    left_out = left_out_students(course)
    return [student for student in _with_a_folder(course, assignment) if student not in left_out]


def _with_a_folder(course: Course, assignment: str) -> list[str]:
    """Return the students who have a folder for the assignment in submitted/."""
    folders = course.folder("submitted").glob("*/")
    return sorted(folder.name for folder in folders if (folder / assignment).is_dir())


def take_in(
    course: Course, name: str, paths: Sequence[Path], warn: Warn, student: str | None = None
) -> list[str]:
    """Store the uploads for the assignment `name`, and return the students to grade.

    With no paths, these are all who have a submission. With `student`, all the files are that
    student's, and take priority over their other uploads.
    """
    if student is not None and (not student.strip() or safe_name(student) != student):
        raise PegboardError(
            f"--student {student!r} cannot name a folder. Give the id that `pegboard grade` prints."
        )
    submitted = course.folder("submitted").resolve()
    students = set() if paths else set(_with_a_folder(course, name))
    uploads = []
    for path in paths:
        if not path.exists():
            raise not_found(path)
        if course.root.is_relative_to(path.resolve()):
            raise PegboardError(f"{path} holds the course itself. Name the folder of the uploads.")
        if student is None and path.resolve().is_relative_to(submitted):
            students.update(_students_under(course, name, path.resolve().relative_to(submitted)))
        else:
            uploads.append(path)
    with ExitStack() as open_zips:
        handed_in = _find_uploads(course, name, uploads, student, open_zips, warn)
        with_new_uploads = store_uploads(course, name, handed_in)
    if not (students or handed_in):
        raise PegboardError(
            f"There is nothing for {name} in {submitted}. Name a zip or a folder:"
            f" pegboard grade {name} submissions.zip"
        )
    return _without_left_out(course, sorted({*students, *handed_in}), with_new_uploads, warn)


def _students_under(course: Course, name: str, relative_path: Path) -> list[str]:
    """Return the students that a path within submitted/ means: one, or all for the top folder."""
    students = _with_a_folder(course, name)
    if not relative_path.parts:
        return students
    return [student for student in students if student == relative_path.parts[0]]


def _without_left_out(
    course: Course, students: list[str], with_new_uploads: set[str], warn: Warn
) -> list[str]:
    """Drop the students whom the instructor left out, and warn of each.

    A student who was removed from the course is put back if they have a new upload.
    """
    left_out = left_out_students(course)
    kept, refusals = [], []
    for student in students:
        reason = left_out.get(student)
        if reason == REMOVED and student in with_new_uploads:
            readmit(course, student)
            warn(f"{student} was {reason}, and is back in it because of a new upload.")
            kept.append(student)
        elif reason == REMOVED:
            refusals.append(
                f"{student} was {reason}, and is not graded. To undo that, run: nbgrader db"
                f" student add {shlex.quote(student)}"
            )
        elif reason:
            refusals.append(f"{student} is {reason}, and is not graded.")
        else:
            kept.append(student)
    _report(refusals, warn, is_anything_left=bool(kept))
    return kept


def _report(refusals: list[str], warn: Warn, is_anything_left: bool) -> None:
    """Print each refusal. If there is nothing left to grade, the last one stops the command."""
    if is_anything_left or not refusals:
        for line in refusals:
            warn(line)
        return
    for line in refusals[:-1]:
        warn(line)
    raise PegboardError(refusals[-1])


def _find_uploads(
    course: Course,
    name: str,
    paths: Sequence[Path],
    student: str | None,
    open_zips: ExitStack,
    warn: Warn,
) -> HandedIn:
    """Group the uploads in `paths` by student id. Nothing is written yet."""
    sources = _list_sources(course, name, paths, student, open_zips, warn)
    all_owners = []
    for _, files in sources:
        all_owners += [owner for owner, _ in files]
    earlier_ids = _earlier_ids(course, name, all_owners)
    handed_in: HandedIn = defaultdict(list)
    for path, files in sources:
        for owner, entry in files:
            if student is not None:
                owner = _chosen(owner, student)
                key = student
            else:
                key = earlier_ids.get(owner.student, owner.student)
            handed_in[key].append((owner, entry, str(path.resolve())))
    ids = student_ids(course, handed_in)
    handed_in = {ids[key]: uploads for key, uploads in handed_in.items()}
    return handed_in if student else _without_clashes(course, name, handed_in, warn)


def _list_sources(
    course: Course,
    name: str,
    paths: Sequence[Path],
    student: str | None,
    open_zips: ExitStack,
    warn: Warn,
) -> list[tuple[Path, OwnedFiles]]:
    """Return each zip or folder with its uploads. Single files are grouped by their folder."""
    sources: list[tuple[Path, OwnedFiles]] = []
    single_files = defaultdict(list)
    task = _task_names(course, name)
    for path in paths:
        if _is_single_upload(path, task, student):
            single_files[path.resolve().parent].append(file_entry(path))
        else:
            sources.append((path, _uploads_in(course, name, path, student, open_zips, warn)))
    for folder, entries in single_files.items():
        files = owners(entries, task, "")
        owned = {entry for _, entry in files}
        files += [(loose_owner(entry), entry) for entry in entries if entry not in owned]
        sources.append((folder, [(_as_bare(owner), entry) for owner, entry in files]))
    return sources


def _task_names(course: Course, name: str) -> TaskNames:
    return TaskNames(name, tuple(path.stem for path in course.source_paths(name)))


def _is_single_upload(path: Path, task: TaskNames, student: str | None) -> bool:
    """Tell whether a path is one upload, rather than a zip or folder to look into."""
    if path.is_dir():
        return False
    if path.suffix.lower() != ".zip":
        return True
    # A zip that an LMS has named is one student's, taken out of a download.
    return student is None and bool(lms_owners([file_entry(path)], task))


def _as_bare(owner: Owner) -> Owner:
    """Mark the owner of a file that was given by itself, unless its name has an LMS's id."""
    return replace(owner, is_bare=owner.lms in ("", GOOGLE_CLASSROOM))


def _earlier_ids(course: Course, name: str, all_owners: list[Owner]) -> dict[str, str]:
    """Map a student to the id that the course already has for them, if it differs.

    That id is the whole name of their file or folder, such as `NAME - hw` for `NAME`.
    """
    stored = set(_with_a_folder(course, name))
    earlier_ids = {}
    # The shortest comes last and stays: `NAME - hw` over `NAME - hw(1)`.
    for owner in sorted(all_owners, key=lambda owner: len(owner.whole_name), reverse=True):
        if owner.whole_name in stored and owner.student not in stored:
            earlier_ids[owner.student] = owner.whole_name
    return earlier_ids


def _chosen(owner: Owner, student: str) -> Owner:
    """Make `student` an upload's owner. The LMS's details are kept only if they are theirs."""
    if owner.student == student:
        return replace(owner, chosen=True)
    return Owner(student, original=owner.original, chosen=True)


def _uploads_in(
    course: Course, name: str, path: Path, student: str | None, open_zips: ExitStack, warn: Warn
) -> OwnedFiles:
    """Return the uploads in a zip or a folder, and warn of the files that are nobody's."""

    def warn_here(line: str) -> None:
        warn(f"{path}: {line}")

    if path.is_dir():
        entries, container = folder_entries(path, warn_here), path.resolve().name
    else:
        try:
            entries = zip_entries(open_zips.enter_context(path.open("rb")), warn_here)
        except Unreadable as error:
            raise PegboardError(str(error.about(str(path)))) from None
        container = path.stem
    enclosing = (*path.resolve().parent.parts, container) if path.is_dir() else (container,)
    if files := teams_uploads(course, name, entries, enclosing, warn_here):
        entries = [entry for _, entry in files]
    else:
        entries = _without_other_assignments(course, name, entries)
        files = owners(entries, _task_names(course, name), container)
        if path.is_file() and {owner.student for owner, _ in files} == {safe_name(container)}:
            files = [(_as_bare(owner), entry) for owner, entry in files]  # one student's zip
    if not files:
        raise PegboardError(
            f"{path} holds no notebook and no .py file. Check that it is the right one."
        )
    people = {owner.student for owner, _ in files if owner.lms}
    if student is not None and len(people) > 1:
        raise PegboardError(
            f"{path} holds the uploads of {len(people)} students. Give --student one's files only."
        )
    # One file alone may be its student's mistake, which must not stop the other paths.
    if other := mistaken_for(_main_files(files, name), name, course, 1 if people else 2):
        holds = "Pegboard's own feedback" if other == FEEDBACK else f"work for {other}"
        raise PegboardError(
            f"{path} holds {holds}. Name the download that has the work for {name}."
        )
    owned = {entry for _, entry in files}
    left_out = []
    for entry in entries:
        if entry not in owned and entry.name != "index.html":
            left_out.append("/".join(entry.parts))
    if left_out:
        warn_here(f"Left out, as neither notebooks nor code: {', '.join(left_out)}")
    return files


def _main_files(files: OwnedFiles, name: str) -> list[Entry]:
    """Return each student's `NAME.ipynb`, or all their files if they have none of that name."""
    notebook = notebook_filename(name)
    with_the_notebook = {owner.student for owner, entry in files if entry.name == notebook}
    return [
        entry
        for owner, entry in files
        if entry.name == notebook or owner.student not in with_the_notebook
    ]


def _without_other_assignments(course: Course, name: str, entries: list[Entry]) -> list[Entry]:
    """Leave out the other assignments of a folder that nbgrader has collected."""
    if not any(name in entry.folder[1:] for entry in entries):
        return entries
    others = set(course.assignment_names()) - {name}
    return [
        entry
        for entry in entries
        if name in entry.folder[1:] or others.isdisjoint(entry.folder[1:])
    ]


def _without_clashes(course: Course, name: str, handed_in: HandedIn, warn: Warn) -> HandedIn:
    """Drop the ids under which different people may have handed in, and warn of each."""
    kept, refusals = {}, []
    task = _task_names(course, name)
    for student, uploads in handed_in.items():
        store = UploadStore(course.student_folder("submitted", student, name))
        if would_replace_another(store, task, uploads):
            _, entry, origin = uploads[0]
            refusals.append(
                f"{Path(origin, *entry.parts)} does not say whose it is, and another file has"
                f" that name. Grade each with: pegboard grade {name} --student ID FILE"
            )
        else:
            kept[student] = uploads
    _report(refusals, warn, is_anything_left=bool(kept))
    return kept


def store_uploads(course: Course, name: str, handed_in: HandedIn) -> set[str]:
    """Store the uploads in their students' folders, and return who had a new one."""
    with_new_uploads = set()
    for student, uploads in handed_in.items():
        folder = course.student_folder("submitted", student, name)
        receipts = [entry for _, entry, _ in uploads if entry.name in RECEIPTS]
        files = [
            (owner, entry, origin) for owner, entry, origin in uploads if entry not in receipts
        ]
        if files and UploadStore(folder).add(files):
            with_new_uploads.add(student)
        for receipt in receipts:
            with suppress(Unreadable):
                write_whole(folder / receipt.name, receipt.read())
    return with_new_uploads
