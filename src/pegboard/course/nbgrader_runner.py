"""Runs nbgrader's own converters, such as `Autograde`, inside this process.

`convert` keeps nbgrader's log off the screen, and turns a failure into one exception.
"""

from __future__ import annotations

import copy
import logging
import re
import warnings
from pathlib import Path
from typing import Any

from ..support.errors import PegboardError
from .assignment import Assignment
from .conventions import notebook_filename
from .folder import Course

Resources = dict[str, Any]  # what nbgrader hands from one preprocessor to the next


class ConverterFailed(Exception):
    """nbgrader gave up. The message is the first error that it logged, on one line."""


class _ErrorLog(logging.Handler):
    """Collects the errors that nbgrader logs."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())

    def cause(self) -> str:
        """Return the last line of the first traceback, or else the first message, on one line."""
        for message in self.messages:
            if "Traceback" in message:
                last_line = message.strip().split("\n")[-1]
                return last_line.split("PegboardError: ")[-1]
        if self.messages:
            return " ".join(self.messages[0].split())
        return ""


def convert(course: Course, converter: str, **directory_settings: Any) -> None:
    """Run e.g. `Autograde`, with `directory_settings` laid over the course's CourseDirectory."""
    if re.search(r"\[.+\]", str(course.root)):
        raise PegboardError(
            f"nbgrader cannot work in {course.root}, since it takes [ ] in a path for a pattern."
            " Rename that folder."
        )
    from nbgrader import converters  # takes seconds, so only when it is needed
    from nbgrader.coursedir import CourseDirectory
    from traitlets.config import LoggingConfigurable

    config = copy.deepcopy(course.config)
    config.CourseDirectory.update(directory_settings)
    config[converter].force = True
    errors = _ErrorLog()
    log = logging.Logger("nbgrader")
    log.addHandler(errors)
    parent = LoggingConfigurable(config=config, log=log)
    parent.logfile = None  # type: ignore[attr-defined]
    try:
        with warnings.catch_warnings(action="ignore"):  # SQLAlchemy's, about nbgrader's own code
            getattr(converters, converter)(CourseDirectory(parent=parent), parent=parent).start()
    except converters.NbGraderException as error:
        raise ConverterFailed(errors.cause() or str(error)) from None


def source_of(step: Any, resources: Resources) -> tuple[Assignment, Path, Path]:
    """Return a preprocessor's assignment, the course's root, its source folder."""
    from nbgrader.coursedir import CourseDirectory

    course = CourseDirectory(config=step.config)
    names = resources["nbgrader"]
    folder = Path(course.format_path(course.source_directory, ".", names["assignment"]))
    path = folder / notebook_filename(names["notebook"])
    source = Course(Path(course.root), step.config).source_notebook(names["assignment"], path)
    return source, Path(course.root), folder
