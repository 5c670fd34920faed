"""Lists the files that could be a student's work, in the order in which they are tried.

`candidates` makes the list from an `UploadStore`, and `choice.py` picks the file to grade.
"""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..course.conventions import notebook_filename
from ..gradebook.notes import Note
from ..repair.reading import Unreadable
from .entries import Entry, file_entry, zip_entries
from .file_names import is_script, stem
from .store import Upload, UploadStore, recency

_MOST_FILES_IN_A_ZIP = 20


@dataclass(frozen=True, eq=False)
class Candidate:
    """A file that may be the one to grade."""

    entry: Entry
    upload: Upload  # the file itself, or the zip that holds it
    own_name: str  # as the student called it

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def path(self) -> tuple[str, ...]:
        """Return the file's path as it was handed in: its folders, then its name."""
        folders = self.upload.folder.split("/") if self.upload.folder else []
        return (*folders, *self.entry.parts)

    @property
    def is_module(self) -> bool:
        """Tell whether this is a .py file that a notebook could import."""
        return self.own_name.endswith(".py") and stem(self.own_name).isidentifier()


def candidates(
    store: UploadStore, assignment: str, note: Callable[[Note], None]
) -> list[Candidate]:
    """Return the files placed in the folder by hand, then the uploads, the latest first.

    The latest zip is replaced by the files in it. `note` is called with each warning.
    """
    files = _placed_by_hand(store, assignment)
    for upload in store.latest_first():
        own_name = upload.owner.get("original") or upload.filename
        files.append(Candidate(_entry_of(store, upload), upload, own_name))
    # A PDF from an LMS, with nothing beside it, is an attempt that failed.
    attempted = [file for file in files if file.entry.is_work or file.upload.lms]
    if attempted:
        files = attempted
    files = list(_unzipped(_without_duplicates(files), note))
    # Of the files that came together, a notebook goes before the .py files.
    attempts = [file.upload.attempt for file in files]
    files.sort(key=lambda file: (attempts.index(file.upload.attempt), is_script(file.name)))
    return files


def _placed_by_hand(store: UploadStore, assignment: str) -> list[Candidate]:
    """Return the files that were put straight into the folder: `NAME.ipynb`, then the latest."""

    def priority(entry: Entry) -> tuple[bool, tuple[float, ...]]:
        is_the_notebook = entry.parts == (notebook_filename(assignment),)
        return is_the_notebook, recency(entry.name, entry.time)

    entries = sorted(store.placed_by_hand(), key=priority, reverse=True)
    # Run 0 would hide the modules of the upload that a hand-placed notebook corrects.
    last_run = max((upload.run for upload in store.uploads), default=0)
    return [Candidate(entry, Upload(entry.name, run=last_run), entry.name) for entry in entries]


def _without_duplicates(files: list[Candidate]) -> list[Candidate]:
    """Keep the first of the files that have the same name and content."""
    unique: dict[tuple[str, str | Entry], Candidate] = {}
    for file in files:
        unique.setdefault((file.name, file.upload.content or file.entry), file)
    return list(unique.values())


def modules_beside(graded: Candidate, files: list[Candidate]) -> dict[str, Candidate]:
    """Return the .py files that came with the graded file or after it: the latest of each name."""
    modules: dict[str, Candidate] = {}
    for file in files:
        is_beside = file.upload is not graded.upload or file.entry.folder == graded.entry.folder
        is_current = file.upload.run >= graded.upload.run
        if file.is_module and file.own_name != graded.own_name and is_beside and is_current:
            modules.setdefault(file.own_name, file)
    return modules


def _entry_of(store: UploadStore, upload: Upload) -> Entry:
    """Return an upload's stored file. If there is none, reading the entry raises the reason."""
    if upload.content and (path := store.path_of(upload)).exists():
        return replace(file_entry(path, (upload.filename,)), time=upload.time)
    if upload.refused:
        return _refused(upload.filename, Unreadable(upload.refused, upload.advice))
    return _refused(upload.filename, Unreadable("is gone from submitted/.", "Ask for it again."))


def _unzipped(files: list[Candidate], note: Callable[[Note], None]) -> Iterator[Candidate]:
    """Yield the files, with the first zip replaced by its contents. Later zips are refused."""
    opened = False
    for file in files:
        if not file.name.lower().endswith(".zip"):
            yield file
        elif opened:
            second = Unreadable("is a second zip, and one is the limit.")
            yield replace(file, entry=_refused(file.name, second))
        else:
            opened = True
            try:
                inner = _inside(file.entry, note)
            except Unreadable as error:
                yield replace(file, entry=_refused(file.name, error))
            else:
                yield from (Candidate(entry, file.upload, entry.name) for entry in inner)


def _inside(entry: Entry, note: Callable[[Note], None]) -> list[Entry]:
    """Return the notebooks and scripts in a student's zip, the latest first."""
    entries = zip_entries(io.BytesIO(entry.read()), lambda warning: note(Note(warning)))
    work = [member for member in entries if member.is_work]
    files = [member for member in work if not member.name.lower().endswith(".zip")]
    if not files:
        nested = "another zip, and the limit is one nested zip for each student"
        raise Unreadable(f"holds {nested if work else 'no notebook'}.", "Ask for the .ipynb file.")
    files.sort(key=lambda member: recency(member.name, member.time), reverse=True)
    files = files[:_MOST_FILES_IN_A_ZIP]
    if left := [member.name for member in work if member not in files]:
        note(Note(f"These files in {entry.name} were not opened: {', '.join(left)}."))
    return files


def _refused(filename: str, error: Unreadable) -> Entry:
    """Return an entry that raises `error` when it is read."""

    def refuse() -> Any:
        raise error

    return Entry((filename,), 0, refuse)
