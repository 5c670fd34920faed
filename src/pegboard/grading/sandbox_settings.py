"""Chooses the memory, the time and the libraries for an assignment's sandbox."""

from __future__ import annotations

from ..course.assignment import Assignment
from ..course.folder import CONFIG_FILE, Course
from ..sandbox.limits import MEMORY_BYTES, MEMORY_BYTES_WITH_LIBRARIES, SUBMISSION_SECONDS, Settings
from ..support.errors import PegboardError

# By the word that stands in a notebook which uses it.
_SLOW_TO_IMPORT = {
    "numpy": ("numpy", "numpy.random"),
    "pandas": ("numpy.random", "pandas"),
    "matplotlib": ("matplotlib.pyplot",),
    ".plot": ("matplotlib.pyplot",),
    "scipy": ("scipy",),
    "seaborn": ("seaborn",),
    "sympy": ("sympy",),
}


def sandbox_settings(course: Course, notebook: Assignment) -> Settings:
    code = "\n".join(cell["source"] for cell in notebook.cells if cell["cell_type"] == "code")
    libraries: list[str] = []
    for word, modules in _SLOW_TO_IMPORT.items():
        if word in code:
            libraries += modules

    if notebook.uses_pegboard:
        return Settings(_memory(course, has_libraries=bool(libraries)))
    seconds = course.seconds_for_a_cell or SUBMISSION_SECONDS
    return Settings(_memory(course, has_libraries=True), tuple(libraries), seconds)


def _memory(course: Course, has_libraries: bool) -> int:
    """Return the bytes that one process may use."""
    megabytes = course.config.Pegboard.get("memory_mb")
    if megabytes is None:
        return MEMORY_BYTES_WITH_LIBRARIES if has_libraries else MEMORY_BYTES
    if not isinstance(megabytes, int) or megabytes < 256:
        raise PegboardError(
            f"{CONFIG_FILE} sets c.Pegboard.memory_mb to {megabytes!r}. Give a whole number of"
            " megabytes, 256 or more."
        )
    return megabytes * 1_000_000
