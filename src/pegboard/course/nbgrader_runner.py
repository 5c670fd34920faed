"""Runs one of nbgrader's own converters on a course, quietly."""

from __future__ import annotations

import copy
import logging
import re
import warnings
from pathlib import Path
from typing import Any

from ..support.errors import PegboardError
from .assignment import Assignment
from .folder import Course

Resources = dict[str, Any]  # what nbgrader hands from one preprocessor to the next


class ConverterFailed(Exception):
    """nbgrader gave up. The message is the first error that it logged, on one line."""


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())

    def cause(self) -> str:
        tracebacks = [message for message in self.messages if "Traceback" in message]
        if tracebacks:
            return tracebacks[0].strip().rpartition("\n")[2].split("PegboardError: ")[-1]
        return " ".join("".join(self.messages[:1]).split())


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
    errors = _Errors()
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
    """Return the source of a preprocessor's notebook, the course's folder and the notebook's."""
    from nbgrader.coursedir import CourseDirectory

    course, names = CourseDirectory(config=step.config), resources["nbgrader"]
    folder = Path(course.format_path(course.source_directory, ".", names["assignment"]))
    return Assignment.read(folder / f"{names['notebook']}.ipynb"), Path(course.root), folder
