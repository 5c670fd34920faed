"""A course folder: its settings and where its files are.

`Course.open` reads `nbgrader_config.py` without importing nbgrader, which takes seconds.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from ..support.errors import PegboardError
from .assignment import Assignment
from .cells import Cell
from .conventions import graded_notebooks, notebook_filename
from .markers import Markers

CONFIG_FILE = "nbgrader_config.py"
_NBGRADERS_TIMEOUT = 30  # seconds


def repository_in(config: Config) -> tuple[str, str]:
    """Return the repository and the branch that the Colab badges open."""
    return config.Pegboard.get("repository", ""), config.Pegboard.get("branch", "main")


@dataclass(frozen=True)
class Course:
    root: Path
    config: Config

    @classmethod
    def open(cls, folder: Path) -> Course:
        """Load the course whose `nbgrader_config.py` is in `folder`."""
        folder = folder.resolve()
        if not (folder / CONFIG_FILE).is_file():
            raise PegboardError(
                f"{folder} is not a course folder: it has no {CONFIG_FILE}."
                " Change to your course's folder, or make one with `pegboard init DIR`."
            )
        try:
            config = PyFileConfigLoader(CONFIG_FILE, path=str(folder)).load_config()
        except Exception as error:
            raise PegboardError(
                f"{folder / CONFIG_FILE} cannot be run ({type(error).__name__}: {error})."
                " Correct that line."
            ) from None
        root = (folder / config.CourseDirectory.get("root", ".")).resolve()
        config.CourseDirectory.root = str(root)
        for setting in ("header", "footer"):  # so that a copy of the course finds them too
            if path := config.IncludeHeaderFooter.get(setting):
                config.IncludeHeaderFooter[setting] = str(folder / path)
        return cls(root, config)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the plain settings for a worker, since a plugin cannot be pickled."""
        config = Config(
            CourseDirectory=self.config.CourseDirectory,
            Pegboard=self.config.Pegboard,
            ClearSolutions=self.config.ClearSolutions,
            ClearHiddenTests=self.config.ClearHiddenTests,
            IncludeHeaderFooter=self.config.IncludeHeaderFooter,
        )
        config.Execute.timeout = self.seconds_for_a_cell
        config.Exchange.timezone = self.timezone
        return Course, (self.root, config)

    def folder(self, step: str) -> Path:
        """Return the folder of a step: source, release, submitted, autograded or feedback."""
        return self.root / str(self.config.CourseDirectory.get(f"{step}_directory", step))

    def student_folder(self, step: str, student: str, assignment: str) -> Path:
        return self.folder(step) / student / assignment

    def graded_notebook(self, student: str, assignment: str, filename: str = "") -> Path:
        """Return a notebook's path in autograded/. By default it has the assignment's name."""
        folder = self.student_folder("autograded", student, assignment)
        return folder / (filename or notebook_filename(assignment))

    def data_files(self, name: str) -> list[Path]:
        """Return the files that come with an assignment's notebooks, and that its code may open."""
        ignored = ["*.ipynb", ".*", "__pycache__", *self.config.CourseDirectory.get("ignore", ())]
        files = []
        for path in sorted(self.source_folder(name).iterdir()):
            if not any(fnmatch(path.name, pattern) for pattern in ignored):
                files.append(path)
        return files

    @property
    def seconds_for_a_cell(self) -> float | None:
        """nbgrader's time limit for a cell of an ordinary notebook, or None if there is none."""
        seconds = self.config.ExecutePreprocessor.get("timeout", _NBGRADERS_TIMEOUT)
        seconds = self.config.Execute.get("timeout", seconds)
        return float(seconds) if seconds and seconds > 0 else None

    @property
    def markers(self) -> Markers:
        """The lines that mark solutions and hidden tests in this course's notebooks."""
        return Markers.from_config(self.config)

    @property
    def timezone(self) -> str:
        return str(self.config.Exchange.get("timezone", "UTC"))

    @property
    def gradebook(self) -> Path:
        """The path of the SQLite file that holds the marks."""
        url = str(self.config.CourseDirectory.get("db_url", "sqlite:///gradebook.db"))
        if not url.startswith("sqlite:///"):
            raise PegboardError(
                f"{CONFIG_FILE} sets a db_url that is not SQLite, which only nbgrader's own"
                " commands can use. Remove that line, or use `nbgrader autograde`."
            )
        return self.root / url.removeprefix("sqlite:///")

    @property
    def title(self) -> str:
        return str(
            self.config.Pegboard.get("title") or self.config.CourseDirectory.get("course_id")
        )

    @property
    def repository(self) -> tuple[str, str]:
        return repository_in(self.config)

    def assignment_names(self) -> list[str]:
        """Return the names in the order in which they are taught, then any others."""
        notebooks = self.folder("source").glob("[!.]*/[!.]*.ipynb")
        names = sorted({path.parent.name for path in notebooks})
        order = self.config.Pegboard.get("order", [])
        return sorted(names, key=lambda name: order.index(name) if name in order else len(order))

    def source_folder(self, name: str) -> Path:
        return self.folder("source") / name

    def source_path(self, name: str) -> Path:
        """Return the path of the source notebook that is named like its assignment."""
        return self.source_folder(name) / notebook_filename(name)

    def source_paths(self, name: str) -> list[Path]:
        """Return every notebook of an assignment, also those that carry no points."""
        return sorted(self.source_folder(name).glob("[!.]*.ipynb"))

    def assignment(self, name: str) -> Assignment:
        """Read an assignment's source notebooks. If there are none, the error lists the choices."""
        names = self.assignment_names()
        if name not in names:
            choice = (
                f"Choose one of: {', '.join(names)}." if names else "Add source/NAME/NAME.ipynb."
            )
            raise PegboardError(f"There is no assignment named {name!r} in source/. {choice}")
        notebooks = {}
        for path in self.source_paths(name):
            notebooks[path.stem] = self.source_notebook(name, path)
        has_points = {stem: bool(notebook.max_scores) for stem, notebook in notebooks.items()}
        return Assignment.joined([notebooks[stem] for stem in graded_notebooks(name, has_points)])

    def source_notebook(self, name: str, path: Path) -> Assignment:
        """Read one notebook of an assignment, between the course's header and footer if any."""
        source = Assignment.read(path, self.markers)
        header, footer = self._cells_of("header"), self._cells_of("footer")
        notebook = {**source.notebook, "cells": [*header, *source.cells, *footer]}
        return replace(source, name=name, notebook=notebook, header_cells=len(header))

    def _cells_of(self, setting: str) -> list[Cell]:
        path = self.config.IncludeHeaderFooter.get(setting)
        return Assignment.read(self.root / path).cells if path else []
