"""Detects different students' files that have the same name, such as `hw1.ipynb`.

Such files get the same student id, so one would replace the other. `collect.py` refuses them.
"""

from __future__ import annotations

from typing import NamedTuple

from .entries import Entry
from .file_names import TaskNames, is_script, mentions_the_task
from .lms_names import Owner
from .store import UploadStore, content_of


class _File(NamedTuple):
    content: str  # its hash
    origin: str  # the zip or folder that it came from


def would_replace_another(
    store: UploadStore, task: TaskNames, uploads: list[tuple[Owner, Entry, str]]
) -> bool:
    """Tell whether the uploads for one student id may come from different people.

    Each upload is given with its origin. A name that mentions the assignment is never trusted,
    since anyone may have used it. Any other name is trusted in a class's zip or folder. A file that
    is given by itself is trusted only if it comes from the same folder as before, which means that
    it was saved again.
    """
    stored = [_File(upload.content, upload.origin) for upload in store.uploads]
    stored_contents = {file.content for file in stored}
    has_a_notebook = any(entry.is_work and not is_script(entry.name) for _, entry, _ in uploads)
    given: list[_File] = []
    for owner, entry, origin in uploads:
        is_generic_name = mentions_the_task(owner.student, task) and not owner.lms
        is_a_module = is_script(entry.name) and has_a_notebook
        if is_a_module or not entry.is_work or not (is_generic_name or owner.is_bare):
            continue
        file = _File(content_of(entry), origin)
        # Files that came together are compared when they are graded.
        others = [other for other in given if other.origin != origin]
        if file.content not in stored_contents:
            others += stored
        replaced = {other.origin for other in others if other.content != file.content}
        if replaced and (is_generic_name or origin not in replaced):
            return True
        given.append(file)
    return False
