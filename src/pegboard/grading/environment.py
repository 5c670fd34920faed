"""Recognizes failures that the grader may have caused, so that a person looks at them.

Such code ran for the student: it needs a library, a newer Python, or what the sandbox forbids.
"""

from __future__ import annotations

import difflib
import platform
import re
import sys

from ..gradebook.notes import Note
from ..kit.workspace import Problem, ProblemKind

_LONGEST_LINE = 300  # characters, so that no pattern takes long
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)")
_REFUSED = re.compile(r"PermissionError|gaierror|URLError|ConnectionError|.*not permitted")
_NEW_FUNCTION = re.compile(r"(Import|Attribute)Error.*'(batched|binomialvariate|fma|sumprod)'")
# Syntax that came after Python 3.11, with the first version that has it.
_NEW_SYNTAX = {
    r"""(?i)\b(?:fr?|rf)(["']).*\{[^}]*(\1.*\1|\\).*\}""": (3, 12),  # f"{scores["ada"]}"
    r"""(?i)\b(?:fr?|rf)["'][^"']*\{[^}"']*$""": (3, 12),  # a line break inside its braces
    r"^\s*((def|class) \w+\[|type \w+(\[.*\])? *=)": (3, 12),
    r"""(?i)(?<![\w'"\\])(tr?|rt)["'].*\{""": (3, 14),  # t"Hello, {name}"
    r"^\s*except [\w.]+(, *[\w.]+)+ *:": (3, 14),
}


def fault_of_the_grader(problem: Problem, own_code: str) -> Note | None:
    """Return the note about this problem, or None if the fault is the student's.

    The problem may come from a hidden test, so the note repeats only what stands in `own_code`.
    """
    if missing := _NO_MODULE.match(problem.detail):
        return _missing_module(missing[1], own_code)
    if _NEW_FUNCTION.match(problem.detail) or _may_be_newer_syntax(problem):
        return _doubt(
            f"The code may need a newer Python than the grader's {platform.python_version()}",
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


def fault_outside_a_check(problem: Problem, own_code: str, is_ordinary: bool) -> Note | None:
    """Like `fault_of_the_grader`, for a problem in a student's cell or in a plain test."""
    if problem.is_a(FileNotFoundError):
        return _doubt(
            "The code opens a file that is not among the assignment's own",
            "Look at the path in the upload, and grade it by hand if it is only that.",
        )
    if is_ordinary and (problem.kind == ProblemKind.TOO_BIG or problem.is_a(MemoryError)):
        return _doubt(
            "The code needs more memory than the grader allows",
            "If that is fair, raise c.Pegboard.memory_mb and grade again with --force.",
        )
    if is_ordinary and (problem.kind == ProblemKind.ENDED or "'await' outside" in problem.detail):
        return _doubt(
            "The code does something that the grader's sandbox cannot",
            "Grade it by hand, or with --engine nbgrader if you trust it.",
        )
    return fault_of_the_grader(problem, own_code)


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
    """Tell whether a name is nearly that of a module in the standard library."""
    return bool(difflib.get_close_matches(module.lower(), sys.stdlib_module_names, cutoff=0.82))


def _may_be_newer_syntax(problem: Problem) -> bool:
    """Tell whether a syntax error is in a line that looks like the syntax of a later Python."""
    if not problem.is_a(SyntaxError):
        return False
    for pattern, version in _NEW_SYNTAX.items():
        if sys.version_info < version and re.search(pattern, problem.line[:_LONGEST_LINE]):
            return True
    return False
