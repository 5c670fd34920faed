"""Tells when code that ran for the student fails only because of where it is graded."""

from __future__ import annotations

import difflib
import platform
import re
import subprocess
import sys

from ..gradebook.notes import Note
from ..kit.workspace import Problem, ProblemKind
from ..syntax.statements import as_python

_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)")
_REFUSED = re.compile(r"PermissionError|gaierror|URLError|ConnectionError|.*not permitted")
_NEW_FUNCTION = re.compile(r"(Import|Attribute)Error.*'(batched|binomialvariate|fma|sumprod)'")
_MAY_BE_NEW_SYNTAX = re.compile(r"""(?i)\br?[ft]r?["']|(def|class) \w+\[|^type |^except""")
_NEWEST_GRAMMAR = (3, 14)  # that LibCST reads


def fault_of_the_grader(problem: Problem, own_code: str, cell: str = "") -> Note | None:
    """Return the note about this problem, or None if the fault is the student's.

    The problem may come from a hidden test, so the note repeats only what stands in `own_code`.
    """
    if missing := _NO_MODULE.match(problem.detail):
        return _missing_module(missing[1], own_code)
    if _NEW_FUNCTION.match(problem.detail) or _is_newer_syntax(problem, cell):
        return _doubt(
            f"The code needs a newer Python than the grader's {platform.python_version()}",
            "Grade it again with Pegboard installed under Python 3.13 or later.",
        )
    if _REFUSED.match(problem.detail):
        return _doubt(
            "The grader lets no code use the network, other programs or outside files",
            "Grade it by hand.",
        )
    if problem.kind == ProblemKind.TOO_SLOW_IN_ALL:
        return _doubt(
            "No call was too slow, but together they took longer than grading allows",
            "Grade it by hand.",
        )
    return None


def _missing_module(module: str, own_code: str) -> Note | None:
    # A student's own Python has no Pegboard to import either.
    if module.lstrip("_") == "pegboard" or _is_misspelt(module):
        return None
    if module not in own_code:
        return _doubt("The code needs a library that the grader does not have", "Grade it by hand.")
    return _doubt(
        f"The code imports {module}, which the grader does not have",
        f"Grade it again after `pip install {module}`, if you know that library, or with"
        f" the student's own {module}.py beside the notebook.",
    )


def _doubt(cause: str, advice: str) -> Note:
    return Note(f"{cause}, so the mark may be too low.", advice, needs_person=True)


def _is_misspelt(module: str) -> bool:
    return bool(difflib.get_close_matches(module.lower(), sys.stdlib_module_names, cutoff=0.82))


def _is_newer_syntax(problem: Problem, cell: str) -> bool:
    if sys.version_info >= _NEWEST_GRAMMAR or not problem.is_a(SyntaxError):
        return False
    if not (cell and _MAY_BE_NEW_SYNTAX.search(problem.line)):
        return False
    # In a process of its own, since a parser can crash or hang on deeply nested text.
    program = "import sys, libcst; libcst.parse_module(sys.stdin.buffer.read())"
    command, text = [sys.executable, "-P", "-c", program], as_python(cell).encode()
    try:
        return not subprocess.run(command, input=text, capture_output=True, timeout=30).returncode
    except subprocess.TimeoutExpired:
        return False
