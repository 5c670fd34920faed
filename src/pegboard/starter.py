"""Copies the course that comes with the package into a new folder."""

from __future__ import annotations

import shutil
from pathlib import Path

from .course import CONFIG_FILE


def _packaged_course() -> Path:
    """A wheel carries the course inside the package; a checkout has it at its root."""
    inside = Path(__file__).parent / "_course"
    return inside if inside.is_dir() else Path(__file__).parents[2]


def create_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the files that were written, and those that were there already and were kept."""
    origin = _packaged_course()
    written, kept = list[Path](), list[Path]()
    for file in [origin / CONFIG_FILE, *sorted(origin.glob("source/*/*.ipynb"))]:
        target = folder / file.relative_to(origin)
        if target.exists() or target.is_symlink():
            kept.append(target)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
            written.append(target)
    return written, kept
