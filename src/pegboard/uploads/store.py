"""Keeps a student's uploads for one assignment, byte for byte, inside their `submitted/` folder."""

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
    filename: str  # as it stood in the zip or folder
    content: str = ""  # a digest, which names the file that holds it
    refused: str = ""  # why there is no content
    time: float = 0
    run: int = 0  # counts the times that new uploads arrived for this student
    origin: str = ""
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
        """Return what the files that were handed in together have in common."""
        # Only these put several attempts into one download.
        time = self.owner["attachment"] if self.lms in (BLACKBOARD, BRIGHTSPACE, TEAMS) else 0
        return self.run, self.origin, time


class UploadStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = folder / PRIVATE_FOLDER / "uploads.json"
        self._clean_copies = folder / PRIVATE_FOLDER / "clean-copies.txt"
        self.uploads: list[Upload] = []
        self.fault: Note | None = None  # why nothing here can be read or added
        try:
            stored = json.loads(self.index.read_bytes())["uploads"] if self.index.exists() else []
            self.uploads = [Upload(**each) for each in stored]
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
        return self._clean_copies.read_text().split() if self._clean_copies.exists() else []

    def placed_by_hand(self) -> list[Entry]:
        """Return what `nbgrader collect` or a person has put into the folder itself."""
        ours = self._clean_digests()
        entries = (entry for entry in folder_entries(self.folder) if entry.name not in RECEIPTS)
        return [entry for entry in entries if not ours or content_of(entry) not in ours]

    def add(self, handed_in: list[tuple[Owner, Entry, str]]) -> bool:
        """Keep the uploads, and tell whether any was new.

        What was placed by hand is older than they are, and is kept too.
        """
        if self.fault:
            return False
        by_hand = self.placed_by_hand() if self.folder.exists() else []
        count = len(self.uploads)
        # A correction to the file that the instructor chose is their choice too.
        instructor = Owner("", chosen=any(each.chosen for each in self.uploads))
        moved = self._keep([(instructor, entry, "") for entry in by_hand], every_file=True)
        count_with_moved = len(self.uploads)
        self._keep(handed_in, every_file=False)
        if len(self.uploads) > count:
            write_whole(self.index, json.dumps({"uploads": [*map(asdict, self.uploads)]}).encode())
        for entry, upload in moved.items():  # a move, which keeps even a file too large to read
            self.folder.joinpath(*entry.parts).replace(self.path_of(upload))
        return len(self.uploads) > count_with_moved

    def _keep(self, batch: list[tuple[Owner, Entry, str]], every_file: bool) -> dict[Entry, Upload]:
        run = max((upload.run for upload in self.uploads), default=0) + 1
        found = {
            entry: Upload(
                entry.name,
                time=entry.time,
                run=run,
                origin=origin,
                owner=asdict(owner),
                folder="/".join(entry.folder),
            )
            for owner, entry, origin in batch
        }
        # A PDF or an HTML copy matters only where there is nothing else.
        with_work = {upload.attempt for entry, upload in found.items() if entry.is_work}
        if not every_file:
            found = {e: up for e, up in found.items() if e.is_work or up.attempt not in with_work}
        for entry, upload in found.items():
            try:
                data = entry.read()
            except Unreadable as error:
                upload.refused, upload.advice = error.cause, error.advice
                continue
            upload.content = digest(data)
            if not self.path_of(upload).exists():
                write_whole(self.path_of(upload), data)
        new = [upload for upload in found.values() if not self._has(upload)]
        # An unchanged module belongs to the new notebook too.
        renewed = {upload.attempt for upload in new if not is_script(upload.filename)}
        self.uploads += [
            upload
            for upload in found.values()
            if upload in new or (is_script(upload.filename) and upload.attempt in renewed)
        ]
        return found

    def _has(self, upload: Upload) -> bool:
        """Tell whether an upload is known. A loose file saved again with an older text is new."""
        same = [each for each in self.uploads if _identity(each) == _identity(upload)]
        return (
            bool(same)
            and not upload.chosen
            and (
                bool(upload.lms)
                or upload.time in (each.time for each in same)
                or same[-1].run == upload.run - 1
            )
        )

    def latest_first(self) -> list[Upload]:
        """Sort the uploads by their claim to count: the instructor's choice, then the latest.

        An LMS tells which upload is the latest, so its zips may be graded in any order.
        """
        systems = {upload.lms for upload in self.uploads if not upload.chosen}

        def order(upload: Upload) -> tuple[float, ...]:
            by_lms = upload.time if upload.lms == MOODLE else upload.owner.get("attachment", 0)
            first = by_lms if len(systems) == 1 and not upload.chosen else 0
            return upload.chosen, first, upload.run, by_lms, *recency(upload.filename, upload.time)

        return sorted(self.uploads, key=order)[::-1]

    def put_clean_copies(self, files: Mapping[str, bytes]) -> None:
        """Write the files that stock nbgrader grades, and remember that they are no uploads."""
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
    """Return the digest of an entry, or nothing if it cannot be read."""
    try:
        return digest(entry.read())
    except Unreadable:
        return ""


def copy_receipts(submitted: Path, target: Path) -> None:
    for name in RECEIPTS:
        if (submitted / name).is_file():
            write_whole(target / name, (submitted / name).read_bytes())


def recency(filename: str, time: float) -> tuple[float, ...]:
    """Sort files handed in together: a notebook over a copy, then by time, then by `(2)`.

    Last, `hw2` goes over `hw2_backup`.
    """
    return ".ipynb" in filename.lower(), time, copy_number(filename), -len(filename)


def copy_number(filename: str) -> int:
    """Return the number that a browser or an LMS adds to a repeated name, as in `(2)`, or 0."""
    number = re.search(r"[(-](\d{1,3})\)?\.", filename)
    return int(number[1]) if number else 0


def _identity(upload: Upload) -> tuple[object, ...]:
    return upload.filename, upload.content, upload.refused, upload.attempt[-1]
