"""Takes in the paths given to `pegboard grade`, and files each upload under its student."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from ..course.folder import Course
from ..errors import PegboardError, not_found
from ..files import write_whole
from .entries import Entry, file_entry, folder_entries, zip_entries
from .file_names import RECEIPTS, is_nameless, is_script
from .lms_names import Owner, lms_owners
from .owners import loose_owner, owners
from .reading import Unreadable
from .recognize import FEEDBACK, mistaken_for
from .student_ids import safe_name, student_ids
from .upload_store import UploadStore, content_of

HandedIn = dict[str, list[tuple[Owner, Entry, str]]]  # by student; the text is where it came from
Found = list[tuple[Owner, Entry]]
Warn = Callable[[str], None]


def submitted_students(course: Course, assignment: str) -> list[str]:
    folders = course.folder("submitted").glob("*/")
    return sorted(folder.name for folder in folders if (folder / assignment).is_dir())


def take_in(
    course: Course, name: str, paths: Sequence[Path], warn: Warn, student: str | None = None
) -> list[str]:
    """File the uploads under submitted/, and return their students.

    With `student`, all the files are theirs, and count over their other uploads.
    """
    if student is not None and (not student.strip() or safe_name(student) != student):
        raise PegboardError(
            f"--student {student!r} cannot name a folder. Give the id that `pegboard grade` prints."
        )
    submitted = course.folder("submitted").resolve()
    students = set() if paths else set(submitted_students(course, name))
    uploads = []
    for path in paths:
        if not path.exists():
            raise not_found(path)
        if course.root.is_relative_to(path.resolve()):
            raise PegboardError(f"{path} holds the course itself. Name the folder of the uploads.")
        if student is None and path.resolve().is_relative_to(submitted):
            inside = path.resolve().relative_to(submitted).parts[:1]
            students |= {s for s in submitted_students(course, name) if inside in ((), (s,))}
        else:
            uploads.append(path)
    with ExitStack() as open_zips:
        handed_in = _find_uploads(course, name, uploads, student, open_zips, warn)
        store_uploads(course, name, handed_in)
    if not (students or handed_in):
        raise PegboardError(
            f"There is nothing for {name} in {submitted}. Name a zip or a folder:"
            f" pegboard grade {name} submissions.zip"
        )
    return sorted({*students, *handed_in})


def _find_uploads(
    course: Course,
    name: str,
    paths: Sequence[Path],
    student: str | None,
    open_zips: ExitStack,
    warn: Warn,
) -> HandedIn:
    """List the uploads, or refuse, before anything is written."""
    sources: list[tuple[Path, Found]] = []
    loose = defaultdict(list)
    for path in paths:
        if not path.is_dir() and path.suffix.lower() != ".zip":
            loose[path.resolve().parent].append(file_entry(path))
        elif (
            student is None and not path.is_dir() and lms_owners([entry := file_entry(path)], name)
        ):
            loose[path.resolve().parent].append(entry)  # one student's zip, out of a download
        else:
            sources.append((path, _uploads_in(course, name, path, student, open_zips, warn)))
    for folder, entries in loose.items():
        found = owners(entries, name, "")
        known = {entry for _, entry in found}
        sources.append((folder, found + [(loose_owner(e), e) for e in entries if e not in known]))
    handed_in: HandedIn = defaultdict(list)
    for path, found in sources:
        for owner, entry in found:
            if student is not None:
                owner = _chosen(owner, student)
            handed_in[owner.student].append((owner, entry, str(path.resolve())))
    ids = student_ids(course, handed_in)
    handed_in = {ids[each]: uploads for each, uploads in handed_in.items()}
    return handed_in if student else _without_clashes(course, name, handed_in, warn)


def _chosen(owner: Owner, student: str) -> Owner:
    """Give an upload to `student`. What an LMS's name tells is kept only if it is theirs."""
    if owner.student == student:
        return replace(owner, chosen=True)
    return Owner(student, original=owner.original, chosen=True)


def _uploads_in(
    course: Course, name: str, path: Path, student: str | None, open_zips: ExitStack, warn: Warn
) -> Found:
    """Return the uploads in a zip or a folder, and name the files that are nobody's."""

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
    if any(name in entry.folder[1:] for entry in entries):  # collected, with other assignments
        others = set(course.assignment_names()) - {name}
        entries = [e for e in entries if name in e.folder[1:] or others.isdisjoint(e.folder[1:])]
    found = owners(entries, name, container)
    if not found:
        raise PegboardError(
            f"{path} holds no notebook and no .py file. Check that it is the right one."
        )
    people = {owner.student for owner, _ in found if owner.lms}
    if student is not None and len(people) > 1:
        raise PegboardError(
            f"{path} holds the uploads of {len(people)} students. Give --student one's files only."
        )
    # One file alone may be its student's mistake, which must not stop the other paths.
    if other := mistaken_for([entry for _, entry in found], name, course, 1 if people else 2):
        holds = "Pegboard's own feedback" if other == FEEDBACK else f"work for {other}"
        raise PegboardError(
            f"{path} holds {holds}. Name the download that has the work for {name}."
        )
    known = {entry for _, entry in found}
    if left := ["/".join(e.parts) for e in entries if e not in known and e.name != "index.html"]:
        warn_here(f"Left out, as neither notebooks nor code: {', '.join(left)}")
    return found


def _without_clashes(course: Course, name: str, handed_in: HandedIn, warn: Warn) -> HandedIn:
    """Refuse different files that only the assignment's own file name would make one student."""
    kept, refusals = {}, []
    for student, uploads in handed_in.items():
        owner, entry, origin = uploads[0]
        if is_nameless(student, name) and owner == loose_owner(entry):
            stored = UploadStore(course.student_folder("submitted", student, name)).uploads
            versions = defaultdict(set)
            for filename, content in [
                *((each.filename, each.content) for each in stored),
                *((each.name, content_of(each)) for _, each, _ in uploads if each.is_work),
            ]:
                versions[is_script(filename) and filename].add(content)
            if any(len(contents) > 1 for contents in versions.values()):
                refusals.append(
                    f"{Path(origin, *entry.parts)} does not say whose it is, and another file has"
                    f" that name. Grade each with: pegboard grade {name} --student ID FILE"
                )
                continue
        kept[student] = uploads
    last = refusals.pop() if refusals and not kept else ""
    for line in refusals:
        warn(line)
    if last:
        raise PegboardError(last)
    return kept


def store_uploads(course: Course, name: str, handed_in: HandedIn) -> None:
    """Store the uploads in their students' folders."""
    for student, uploads in handed_in.items():
        folder = course.student_folder("submitted", student, name)
        stamps = [entry for _, entry, _ in uploads if entry.name in RECEIPTS]
        if files := [each for each in uploads if each[1] not in stamps]:
            UploadStore(folder).add(files)
        for stamp in stamps:
            with suppress(Unreadable):
                write_whole(folder / stamp.name, stamp.read())
