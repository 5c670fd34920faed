"""Writes what may be public: the released notebooks and an index, and nothing from `source/`."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from ..course.conventions import notebook_filename
from ..course.folder import CONFIG_FILE, Course
from ..support.errors import PegboardError, holds_a_course
from ..support.files import write_whole
from .build import built_for_the_public, public_names
from .colab import badge

_MARKER = "<!-- Written by `pegboard publish`. -->"


def publish(course: Course, folder: Path, warn: Callable[[str], None]) -> None:
    """Write the notebooks and a README into `folder`, laid out as the Colab badges expect."""
    index = folder / "README.md"
    if (folder / CONFIG_FILE).exists() or (folder / "source").exists():
        raise holds_a_course(folder)
    if index.exists() and _MARKER not in index.read_text(encoding="utf-8", errors="replace"):
        raise PegboardError(f"{index} is not ours to replace. Move it, or choose another folder.")
    repository, branch = course.repository
    rows = []
    for name in public_names(course, warn):
        assignment = course.assignment(name)
        path = f"release/{name}/{notebook_filename(name)}"
        with built_for_the_public(course, name, warn) as released:
            shutil.copytree(released, folder / "release" / name, dirs_exist_ok=True)
        colab = f" {badge(name, repository, branch)} |" if repository else ""
        rows.append(f"| [{assignment.title}]({quote(path)}){_needed_files(course, name)} |{colab}")
    write_whole(index, _index(course.title, rows, bool(repository)).encode())
    if not repository:
        warn(
            f"No repository is set in {CONFIG_FILE}, so the notebooks explain how to upload them"
            " to Colab instead of opening there."
        )


def _needed_files(course: Course, name: str) -> str:
    """Return links to the data files that a student must download too, or ''."""
    links = []
    for path in course.data_files(name):
        links.append(f"[{path.name}]({quote(f'release/{name}/{path.name}')})")
    return f", which needs {', '.join(links)} beside it" if links else ""


def _index(title: str, rows: list[str], badges: bool) -> str:
    """Return the README, with these rows in its table of notebooks."""
    how = (
        "Open a notebook in Colab, or download it for JupyterLab."
        if badges
        else "Download a notebook, and open it in JupyterLab, or in Colab with"
        " **File > Upload notebook**."
    )
    header = "| Notebook | Colab |\n|---|---|" if badges else "| Notebook |\n|---|"
    return "\n".join([_MARKER, f"# {title}", "", how, "", header, *rows, ""])
