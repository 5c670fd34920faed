"""Lists the files that could be a student's work, in the order in which they are tried."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..gradebook.notes import Note
from ..repair.reading import Unreadable
from .entries import Entry, file_entry, zip_entries
from .file_names import is_script, stem
from .store import Upload, UploadStore, recency

_MOST_FILES_IN_A_ZIP = 20


@dataclass(frozen=True, eq=False)
class Candidate:
    entry: Entry
    upload: Upload  # the file itself, or the zip that holds it
    own_name: str  # as the student called it

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def path(self) -> tuple[str, ...]:
        """Return the folders that it stood in when it was handed in, and its name."""
        folders = self.upload.folder.split("/") if self.upload.folder else []
        return (*folders, *self.entry.parts)

    @property
    def is_module(self) -> bool:
        return self.own_name.endswith(".py") and stem(self.own_name).isidentifier()


def candidates(
    store: UploadStore, assignment: str, note: Callable[[Note], None]
) -> list[Candidate]:
    """Return what was placed by hand, then the uploads. The latest zip gives its files."""
    by_hand = sorted(
        store.placed_by_hand(),
        key=lambda each: (each.parts == (f"{assignment}.ipynb",), recency(each.name, each.time)),
        reverse=True,
    )
    last_run = max((upload.run for upload in store.uploads), default=0)
    # Run 0 would hide the modules of the upload that a hand-placed notebook corrects.
    found = [Candidate(each, Upload(each.name, run=last_run), each.name) for each in by_hand]
    for upload in store.latest_first():
        own_name = upload.owner.get("original") or upload.filename
        found.append(Candidate(_entry_of(store, upload), upload, own_name))
    # A PDF from an LMS, with nothing beside it, is an attempt that failed.
    found = [each for each in found if each.entry.is_work or each.upload.lms] or found
    once = {(each.name, each.upload.content or each.entry): each for each in reversed(found)}
    found = list(_unzipped([each for each in found if each in once.values()], note))
    # Of the files that came together, a notebook goes before the .py files.
    attempts = [each.upload.attempt for each in found]
    return sorted(found, key=lambda e: (attempts.index(e.upload.attempt), is_script(e.name)))


def modules_beside(graded: Candidate, found: list[Candidate]) -> dict[str, Candidate]:
    """Return the .py files that came with the graded file or after it: the latest of each name."""
    modules: dict[str, Candidate] = {}
    for each in found:
        is_beside = each.upload is not graded.upload or each.entry.folder == graded.entry.folder
        is_current = each.upload.run >= graded.upload.run
        if each.is_module and each.own_name != graded.own_name and is_beside and is_current:
            modules.setdefault(each.own_name, each)
    return modules


def _entry_of(store: UploadStore, upload: Upload) -> Entry:
    if upload.content and (path := store.path_of(upload)).exists():
        return replace(file_entry(path, (upload.filename,)), time=upload.time)
    if upload.refused:
        return _refused(upload.filename, Unreadable(upload.refused, upload.advice))
    return _refused(upload.filename, Unreadable("is gone from submitted/.", "Ask for it again."))


def _unzipped(found: list[Candidate], note: Callable[[Note], None]) -> Iterator[Candidate]:
    opened = False
    for each in found:
        if not each.name.lower().endswith(".zip"):
            yield each
        elif opened:
            second = Unreadable("is a second zip, and one is the limit.")
            yield replace(each, entry=_refused(each.name, second))
        else:
            opened = True
            try:
                inner = _inside(each.entry, note)
            except Unreadable as error:
                yield replace(each, entry=_refused(each.name, error))
            else:
                yield from (Candidate(entry, each.upload, entry.name) for entry in inner)


def _inside(entry: Entry, note: Callable[[Note], None]) -> list[Entry]:
    entries = zip_entries(io.BytesIO(entry.read()), lambda warning: note(Note(warning)))
    work = [each for each in entries if each.is_work]
    files = [each for each in work if not each.name.lower().endswith(".zip")]
    if not files:
        nested = "another zip, and the limit is one nested zip for each student"
        raise Unreadable(f"holds {nested if work else 'no notebook'}.", "Ask for the .ipynb file.")
    files.sort(key=lambda each: recency(each.name, each.time), reverse=True)
    files = files[:_MOST_FILES_IN_A_ZIP]
    if left := [each.name for each in work if each not in files]:
        note(Note(f"These files in {entry.name} were not opened: {', '.join(left)}."))
    return files


def _refused(filename: str, error: Unreadable) -> Entry:
    def refuse() -> Any:
        raise error

    return Entry((filename,), 0, refuse)
