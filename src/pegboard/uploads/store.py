"""Keeps a student's uploads for one assignment, byte for byte, inside their `submitted/` folder.

The files are kept in `.pegboard/`, each named for its hash, and `.pegboard/uploads.json` lists
them. The folder itself holds a clean copy for stock nbgrader, and whatever a person put there.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..course.conventions import PRIVATE_FOLDER
from ..gradebook.notes import Note
from ..repair.reading import Unreadable
from ..support.files import digest, write_whole
from .entries import Entry, folder_entries
from .file_names import RECEIPTS, is_script
from .lms_names import BLACKBOARD, BRIGHTSPACE, MOODLE, TEAMS, Owner


@dataclass
class Upload:
    """One file that was handed in, as `uploads.json` records it."""

    filename: str  # as it stood in the zip or folder
    content: str = ""  # the file's hash, which names the file that holds it
    refused: str = ""  # why there is no content
    time: float = 0
    run: int = 0  # counts the times that new uploads arrived for this student
    origin: str = ""  # the path of the zip or folder that it came from
    owner: dict[str, Any] = field(default_factory=dict)  # the fields of an Owner
    advice: str = ""  # what the instructor can do about a refusal
    folder: str = ""  # where it stood in the zip or folder

    def __post_init__(self) -> None:
        if self.refused and not self.advice:  # release 0.1.0 stored the two as one text
            self.refused, ask, rest = self.refused.partition(" Ask for ")
            self.advice = (ask + rest).strip()

    @property
    def lms(self) -> str:
        return str(self.owner.get("lms", ""))

    @property
    def chosen(self) -> bool:
        return bool(self.owner.get("chosen"))

    @property
    def attempt(self) -> tuple[int, str, int]:
        """Return a key that is equal for files that were handed in together."""
        # Only these put several attempts into one download.
        time = self.owner["attachment"] if self.lms in (BLACKBOARD, BRIGHTSPACE, TEAMS) else 0
        return self.run, self.origin, time


class UploadStore:
    """The uploads of one student for one assignment."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = folder / PRIVATE_FOLDER / "uploads.json"
        self._clean_copies = folder / PRIVATE_FOLDER / "clean-copies.txt"
        self.uploads: list[Upload] = []
        self.fault: Note | None = None  # why nothing here can be read or added
        try:
            stored = json.loads(self.index.read_bytes())["uploads"] if self.index.exists() else []
            self.uploads = [Upload(**fields) for fields in stored]
        except (ValueError, KeyError, TypeError):
            self.fault = Note(
                "The list of this student's uploads is damaged.",
                f"Grade it again once you have restored {self.index} or moved {folder} away.",
            )

    def path_of(self, upload: Upload) -> Path:
        """Return where an upload is kept. The name is short, for Windows' limit on paths."""
        store = self.folder / PRIVATE_FOLDER
        key = upload.content or digest(upload.filename, str(upload.time))
        extension = re.search(r"\.[a-z0-9]{1,5}\Z", upload.filename.lower())
        path = store / f"{key[:12]}{extension[0] if extension else ''}"
        # Release 0.1.0 kept it under its own name, in a folder named for the digest.
        return next(store.glob(f"{key}/[!.]*"), path)

    def _clean_digests(self) -> list[str]:
        """Return the hashes of the clean copies that Pegboard has written into the folder."""
        return self._clean_copies.read_text().split() if self._clean_copies.exists() else []

    def placed_by_hand(self) -> list[Entry]:
        """Return what `nbgrader collect` or a person has put into the folder itself."""
        clean_copies = self._clean_digests()
        entries = [entry for entry in folder_entries(self.folder) if entry.name not in RECEIPTS]
        if not clean_copies:
            return entries
        return [entry for entry in entries if content_of(entry) not in clean_copies]

    def add(self, handed_in: list[tuple[Owner, Entry, str]]) -> bool:
        """Store the uploads, and tell whether any was new.

        Files that were placed in the folder by hand are moved into the store first, as older
        uploads.
        """
        if self.fault:
            return False
        by_hand = self.placed_by_hand() if self.folder.exists() else []
        count = len(self.uploads)
        # A correction to the file that the instructor chose is their choice too.
        instructor = Owner("", chosen=any(upload.chosen for upload in self.uploads))
        moved = self._keep([(instructor, entry, "") for entry in by_hand], every_file=True)
        count_with_moved = len(self.uploads)
        self._keep(handed_in, every_file=False)
        if len(self.uploads) > count:
            records = [asdict(upload) for upload in self.uploads]
            write_whole(self.index, json.dumps({"uploads": records}).encode())
        for entry, upload in moved.items():  # a move, which keeps even a file too large to read
            self.folder.joinpath(*entry.parts).replace(self.path_of(upload))
        return len(self.uploads) > count_with_moved

    def _keep(self, batch: list[tuple[Owner, Entry, str]], every_file: bool) -> dict[Entry, Upload]:
        """Write a batch's files, add the new ones to `uploads`, and return each entry's record."""
        run = max((upload.run for upload in self.uploads), default=0) + 1
        records = {}
        for owner, entry, origin in batch:
            records[entry] = Upload(
                entry.name,
                time=entry.time,
                run=run,
                origin=origin,
                owner=asdict(owner),
                folder="/".join(entry.folder),
            )
        if not every_file:
            # A PDF or an HTML copy matters only where there is nothing else.
            with_work = {upload.attempt for entry, upload in records.items() if entry.is_work}
            for entry, upload in list(records.items()):
                if not entry.is_work and upload.attempt in with_work:
                    del records[entry]
        for entry, upload in records.items():
            try:
                data = entry.read()
            except Unreadable as error:
                upload.refused, upload.advice = error.cause, error.advice
                continue
            upload.content = digest(data)
            if not self.path_of(upload).exists():
                write_whole(self.path_of(upload), data)
        new = [upload for upload in records.values() if not self._has(upload)]
        # An unchanged module belongs to the new notebook too.
        renewed = {upload.attempt for upload in new if not is_script(upload.filename)}
        for upload in records.values():
            if upload in new or (is_script(upload.filename) and upload.attempt in renewed):
                self.uploads.append(upload)
        return records

    def _has(self, upload: Upload) -> bool:
        """Tell whether an upload is stored already, so that handing it in again changes nothing."""
        same = [stored for stored in self.uploads if _identity(stored) == _identity(upload)]
        if not same or upload.chosen:
            return False
        if upload.lms:
            return True
        # A loose file that was saved again with an older text is new: the student went back to it.
        is_same_save = any(stored.time == upload.time for stored in same)
        is_still_the_latest = same[-1].run == upload.run - 1
        return is_same_save or is_still_the_latest

    def latest_first(self) -> list[Upload]:
        """Return the uploads in order of priority: the instructor's choice, then the latest.

        An LMS tells which upload is the latest, so its zips may be graded in any order.
        """
        systems = {upload.lms for upload in self.uploads if not upload.chosen}

        def order(upload: Upload) -> tuple[float, ...]:
            lms_time = upload.time if upload.lms == MOODLE else upload.owner.get("attachment", 0)
            # The times of two different systems cannot be compared.
            comparable_time = lms_time if len(systems) == 1 and not upload.chosen else 0
            return (
                upload.chosen,
                comparable_time,
                upload.run,
                lms_time,
                *recency(upload.filename, upload.time),
            )

        return sorted(self.uploads, key=order)[::-1]

    def put_clean_copies(self, files: Mapping[str, bytes]) -> None:
        """Write the files that stock nbgrader grades, and record their hashes.

        The hashes tell these copies from files that a person placed, which are never overwritten.
        """
        earlier = self._clean_digests()
        by_hand = {entry.parts for entry in self.placed_by_hand()}
        files = {name: content for name, content in files.items() if (name,) not in by_hand}
        digests = dict.fromkeys([*earlier, *map(digest, files.values())])
        write_whole(self._clean_copies, "\n".join(digests).encode())
        for path in self.folder.glob("*.py"):
            if path.name not in files and (path.name,) not in by_hand and not path.is_symlink():
                path.unlink()
        for name, content in files.items():
            write_whole(self.folder / name, content)


def content_of(entry: Entry) -> str:
    """Return the hash of an entry's content, or "" if it cannot be read."""
    try:
        return digest(entry.read())
    except Unreadable:
        return ""


def copy_receipts(submitted: Path, target: Path) -> None:
    """Copy the timestamp and the secret that nbgrader's exchange added to a submission."""
    for name in RECEIPTS:
        if (submitted / name).is_file():
            write_whole(target / name, (submitted / name).read_bytes())


def recency(filename: str, time: float) -> tuple[float, ...]:
    """Return a sort key for files handed in together. The highest is tried first.

    A notebook beats any other file. Then the later time wins, then the higher number as in `(2)`,
    and last the shorter name: `hw2` beats `hw2_backup`.
    """
    return ".ipynb" in filename.lower(), time, copy_number(filename), -len(filename)


def copy_number(filename: str) -> int:
    """Return the number that a browser or an LMS adds to a repeated name, as in `(2)`, or 0."""
    number = re.search(r"[(-](\d{1,3})\)?\.", filename)
    return int(number[1]) if number else 0


def _identity(upload: Upload) -> tuple[object, ...]:
    """Return a key that is equal for two uploads of the same file."""
    return upload.filename, upload.content, upload.refused, upload.attempt[-1]
