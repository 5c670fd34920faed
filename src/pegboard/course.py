"""A course folder: its settings and where its files are. Reading it does not import nbgrader."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from .assignment import Assignment
from .errors import PegboardError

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

    def folder(self, step: str) -> Path:
        """Return the folder of a step: source, release, submitted, autograded or feedback."""
        return self.root / str(self.config.CourseDirectory.get(f"{step}_directory", step))

    def student_folder(self, step: str, student: str, assignment: str) -> Path:
        return self.folder(step) / student / assignment

    @property
    def gradebook(self) -> Path:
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
        names = sorted(path.name for path in folders if (path / f"{path.name}.ipynb").is_file())
        order = self.config.Pegboard.get("order", [])
        return sorted(names, key=lambda name: order.index(name) if name in order else len(order))

    def source_path(self, name: str) -> Path:
        return self.folder("source") / name / f"{name}.ipynb"

    def assignment(self, name: str) -> Assignment:
        names = self.assignment_names()
        if name not in names:
            choice = (
                f"Choose one of: {', '.join(names)}." if names else "Add source/NAME/NAME.ipynb."
            )
            raise PegboardError(f"There is no assignment named {name!r} in source/. {choice}")
        return Assignment.read(self.source_path(name))
