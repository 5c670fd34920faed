"""A course folder: its settings and where its files are.

`Course.open` reads `nbgrader_config.py` without importing nbgrader, which takes seconds.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from ..support.errors import PegboardError
from .assignment import Assignment
from .conventions import notebook_filename
from .markers import Markers

CONFIG_FILE = "nbgrader_config.py"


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
        return cls(root, config)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the plain settings for a worker, since a plugin cannot be pickled."""
        config = Config(
            CourseDirectory=self.config.CourseDirectory,
            Pegboard=self.config.Pegboard,
            ClearSolutions=self.config.ClearSolutions,
            ClearHiddenTests=self.config.ClearHiddenTests,
        )
        config.Exchange.timezone = self.timezone
        return Course, (self.root, config)

    def folder(self, step: str) -> Path:
        """Return the folder of a step: source, release, submitted, autograded or feedback."""
        return self.root / str(self.config.CourseDirectory.get(f"{step}_directory", step))

    def student_folder(self, step: str, student: str, assignment: str) -> Path:
        return self.folder(step) / student / assignment

    def graded_notebook(self, student: str, assignment: str) -> Path:
        return self.student_folder("autograded", student, assignment) / notebook_filename(
            assignment
        )

    def data_files(self, name: str) -> list[Path]:
        """Return the files that come with an assignment's notebook, and that its code may open."""
        files = []
        for path in sorted(self.source_path(name).parent.iterdir()):
            if path.suffix != ".ipynb" and not path.name.startswith((".", "_")):
                files.append(path)
        return files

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
        folders = self.folder("source").glob("*/")
        names = sorted(path.name for path in folders if _has_one_notebook(path))
        order = self.config.Pegboard.get("order", [])
        return sorted(names, key=lambda name: order.index(name) if name in order else len(order))

    def left_to_nbgrader(self) -> dict[str, str]:
        """Map each assignment that Pegboard cannot grade to a message that explains why."""
        messages = {}
        for folder in sorted(self.folder("source").glob("[!.]*/")):
            notebooks = sorted(path.name for path in folder.glob("*.ipynb"))
            if notebooks and not _has_one_notebook(folder):
                name = folder.name
                messages[name] = (
                    f"source/{name} holds {', '.join(notebooks)}, and Pegboard takes one graded"
                    f" notebook, {notebook_filename(name)}. Use `nbgrader generate_assignment"
                    f" {name}` and `nbgrader autograde {name}` for it."
                )
        return messages

    def source_path(self, name: str) -> Path:
        return self.folder("source") / name / notebook_filename(name)

    def assignment(self, name: str) -> Assignment:
        """Read an assignment's source notebook. If there is none, the error lists the choices."""
        names = self.assignment_names()
        if name not in names:
            if name in (others := self.left_to_nbgrader()):
                raise PegboardError(others[name])
            choice = (
                f"Choose one of: {', '.join(names)}." if names else "Add source/NAME/NAME.ipynb."
            )
            raise PegboardError(f"There is no assignment named {name!r} in source/. {choice}")
        return Assignment.read(self.source_path(name), self.markers)


def _has_one_notebook(folder: Path) -> bool:
    """Tell whether `folder` has a notebook of its own name, and no other that carries points."""
    own = folder / notebook_filename(folder.name)
    if not own.is_file():
        return False
    for path in folder.glob("[!.]*.ipynb"):
        if path != own and re.search(rb'"(grade|task)": *true', path.read_bytes()):
            return False
    return True
