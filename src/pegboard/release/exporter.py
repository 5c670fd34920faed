"""Makes `nbgrader generate_assignment`, and so the formgrader's Generate, safe to fail."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook


class SafeExporter(NotebookExporter):
    """Wraps the whole conversion, so that a failure leaves the release and the gradebook whole.

    It is an exporter only because nbgrader makes that before it changes anything, and has no hook
    that runs so early.
    """

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)  # type: ignore[no-untyped-call]
        course = parent.coursedir
        convert = type(parent).convert_notebooks

        def convert_safely() -> None:
            if not parent.no_database:
                _create_gradebook(course.db_url, course.course_id)
            with _restored_on_failure(Path(course.root, course.release_directory)):
                convert(parent)

        parent.convert_notebooks = convert_safely


def _create_gradebook(url: str, course_id: str) -> None:
    """Make a new gradebook whole, or not at all. nbgrader never finishes a half-made one."""
    path = Path(url.removeprefix("sqlite:///"))
    if not url.startswith("sqlite:///") or (path.exists() and path.stat().st_size):
        return
    with tempfile.TemporaryDirectory(prefix=".pegboard-", dir=path.parent) as aside:
        new = Path(aside, path.name)
        Gradebook(f"sqlite:///{new}", course_id).close()
        new.replace(path)


@contextmanager
def _restored_on_failure(release: Path) -> Iterator[None]:
    """Put back each assignment's folder that a failure has deleted."""
    with tempfile.TemporaryDirectory(prefix="pegboard-") as aside:
        backups = []
        for folder in release.glob("*/"):
            backups.append(shutil.copytree(folder, Path(aside, folder.name)))
        try:
            yield
        except BaseException:
            for backup in backups:
                if not (release / backup.name).exists():
                    shutil.copytree(backup, release / backup.name)
            raise
