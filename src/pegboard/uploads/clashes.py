"""Finds uploads that would replace others, when nothing but a name makes them one student's."""

from __future__ import annotations

from typing import NamedTuple

from .entries import Entry
from .file_names import is_script, mentions_the_task
from .lms_names import Owner
from .store import UploadStore, content_of


class _File(NamedTuple):
    content: str  # its hash
    origin: str  # the zip or folder that it came from


def would_replace_another(
    store: UploadStore, assignment: str, uploads: list[tuple[Owner, Entry, str]]
) -> bool:
    """Tell whether one id's uploads, each given with its origin, may be different people's.

    Anyone may have used a name that mentions the assignment, whatever else it says in whatever
    language. Any other name is trusted in a class's zip or folder. On a bare file it is trusted
    only where that file stood before, which means that it was saved again.
    """
    stored = [_File(upload.content, upload.origin) for upload in store.uploads]
    stored_contents = {file.content for file in stored}
    has_a_notebook = any(entry.is_work and not is_script(entry.name) for _, entry, _ in uploads)
    given: list[_File] = []
    for owner, entry, origin in uploads:
        is_anyone_s = mentions_the_task(owner.student, assignment) and not owner.lms
        is_a_module = is_script(entry.name) and has_a_notebook
        if is_a_module or not entry.is_work or not (is_anyone_s or owner.is_bare):
            continue
        file = _File(content_of(entry), origin)
        # Files that came together are compared when they are graded.
        others = [other for other in given if other.origin != origin]
        if file.content not in stored_contents:
            others += stored
        replaced = {other.origin for other in others if other.content != file.content}
        if replaced and (is_anyone_s or origin not in replaced):
            return True
        given.append(file)
    return False
