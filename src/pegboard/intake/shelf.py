"""A student's uploads for one assignment, kept byte for byte inside their `submitted/` folder."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..config import PRIVATE_FOLDER
from ..files import digest, write_whole
from .entries import Entry, folder_entries
from .owners import CANVAS, MOODLE, RECEIPTS, Owner
from .reading import Unreadable


@dataclass
class Upload:
    filename: str  # as it stood in the zip or folder
    content: str = ""  # a digest, which names the file that holds it
    refused: str = ""  # why there is no content
    time: float = 0
    run: int = 0  # counts the times that new uploads arrived for this student
    origin: str = ""
    owner: dict[str, Any] = field(default_factory=dict)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = folder / PRIVATE_FOLDER / "uploads.json"
        self._clean_copies = folder / PRIVATE_FOLDER / "clean-copies.txt"
        self.uploads: list[Upload] = []
        self.fault = ""  # why nothing here can be read or added
        try:
            stored = json.loads(self.index.read_bytes())["uploads"] if self.index.exists() else []
            self.uploads = [Upload(**each) for each in stored]
        except (ValueError, KeyError, TypeError):
            self.fault = (
                f"The list of this student's uploads is damaged. Grade it again once you have"
                f" restored {self.index} or moved {folder} away."
            )

    def path_of(self, upload: Upload) -> Path:
        """Return where an upload is kept. The name is short, for Windows' limit on paths."""
        store = self.folder / PRIVATE_FOLDER
        extension = re.search(r"(\.[A-Za-z0-9]{1,5})?\Z", upload.filename)
        path = store / f"{upload.content[:12]}{extension[0].lower() if extension else ''}"
        # Release 0.1.0 kept it under its own name, in a folder named for the digest.
        return next(store.glob(f"{upload.content}/[!.]*"), path)

    def _clean_digests(self) -> list[str]:
        return self._clean_copies.read_text().split() if self._clean_copies.exists() else []

    def placed_by_hand(self) -> list[Entry]:
        """Return what `nbgrader collect` or a person has put into the folder itself."""
        ours = self._clean_digests()
        found = []
        for entry in folder_entries(self.folder):
            try:
                is_ours = bool(ours) and digest(entry.read()) in ours
            except Unreadable:
                is_ours = False
            if not is_ours and entry.parts[-1] not in RECEIPTS:
                found.append(entry)
        return found

    def add(self, handed_in: list[tuple[Owner, Entry, str]]) -> None:
        """Keep new uploads. What was placed by hand is older than they are, and is kept too."""
        if self.fault:
            return
        by_hand = self.placed_by_hand() if self.folder.exists() else []
        count = len(self.uploads)
        for batch in ([(Owner(""), entry, "") for entry in by_hand], handed_in):
            run = max((upload.run for upload in self.uploads), default=0) + 1
            for owner, entry, origin in batch:
                self._keep(
                    entry, Upload(entry.parts[-1], "", "", entry.time, run, origin, asdict(owner))
                )
        if len(self.uploads) > count:
            write_whole(self.index, json.dumps({"uploads": [*map(asdict, self.uploads)]}).encode())
        kept = {upload.filename for upload in self.uploads if upload.content}
        for entry in by_hand:
            if entry.parts[-1] in kept:
                self.folder.joinpath(*entry.parts).unlink(missing_ok=True)

    def _keep(self, entry: Entry, upload: Upload) -> None:
        try:
            data = entry.read()
            upload.content = digest(data)
        except Unreadable as error:
            data, upload.refused = b"", str(error)
        same = [each for each in self.uploads if _identity(each) == _identity(upload)]
        # Seen before. But a loose file that is saved again with an older text is a new upload.
        if same and (
            upload.owner["lms"]
            or upload.time in (each.time for each in same)
            or self.latest_first()[0] in same
        ):
            return
        if upload.content:
            write_whole(self.path_of(upload), data)
        self.uploads.append(upload)

    def latest_first(self) -> list[Upload]:
        """An LMS tells which upload is the latest, so its zips may be graded in any order."""
        systems = {upload.owner.get("lms") for upload in self.uploads}

        def order(upload: Upload) -> tuple[float, ...]:
            attachment = upload.owner.get("attachment", 0)
            by_lms = (
                attachment if systems == {CANVAS} else upload.time if systems == {MOODLE} else 0
            )
            return by_lms, upload.run, *recency(upload.filename, upload.time)

        return sorted(self.uploads, key=order)[::-1]

    def put_clean_copy(self, name: str, content: bytes) -> None:
        """Write the notebook that stock nbgrader grades, and remember that it is no upload."""
        earlier = self._clean_digests()
        write_whole(self._clean_copies, "\n".join([*earlier[-5:], digest(content)]).encode())
        write_whole(self.folder / f"{name}.ipynb", content)


def copy_receipts(submitted: Path, target: Path) -> None:
    for name in RECEIPTS:
        if (submitted / name).is_file():
            write_whole(target / name, (submitted / name).read_bytes())


def recency(filename: str, time: float) -> tuple[float, ...]:
    """Sort files handed in together: a notebook over a copy, then by time, then by `(2)`."""
    number = re.search(r"[(-](\d{1,3})\)?\.", filename)
    return ".ipynb" in filename.lower(), time, int(number[1]) if number else 0


def _identity(upload: Upload) -> tuple[str, ...]:
    return upload.filename, upload.content, upload.refused
