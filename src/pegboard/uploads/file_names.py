"""Tells from a file's name whether it may hold work, and whether it names a person."""

from __future__ import annotations

import re
from typing import NamedTuple

TIMESTAMP = "timestamp.txt"
# What nbgrader's exchange adds to a submission, and needs again to return its feedback.
RECEIPTS = (TIMESTAMP, "submission_secret.txt")

_WORK = re.compile(r"\.(ipynb|py|zip|rar|7z|tar|tgz)\b[^/]*$", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(html?|pdf|docx?|url|webloc|gdoc|json)$", re.IGNORECASE)
_EXTENSION = re.compile(r"(\.ipynb)?\.\w{1,6}$", re.IGNORECASE)
_TASK_WORD = re.compile(
    r"\b(hw|homework|lab|ps|pset|week|project|assignment|untitled"
    r"|submissions?|uploads?|downloads?|desktop)\d{0,2}\b"
)
_VERSION_WORD = re.compile(
    r"\b(copy|of|final|draft|old|new|latest|fixed|backup|my|mine|solved|solution|helpers?|utils?"
    r"|main|v(?=\d))\d{0,2}\b"
)


class TaskNames(NamedTuple):
    """The names that came with the task. In a file's name, they say nothing of whose it is."""

    assignment: str
    notebooks: tuple[str, ...]  # without the extension


def may_be_work(filename: str) -> bool:
    """Tell whether a file is named like a notebook, a script or an archive."""
    return bool(_WORK.search(filename))


def is_document(filename: str) -> bool:
    """Tell whether this is a PDF, a link or the like, which may stand in place of a notebook."""
    return bool(_DOCUMENT.search(filename))


def is_script(filename: str) -> bool:
    return filename.lower().endswith(".py")


def stem(filename: str) -> str:
    """Return a file name without its extension. A double one, as in `.ipynb.txt`, goes whole."""
    return _EXTENSION.sub("", filename)


def personal_part(name: str, task: TaskNames) -> str:
    """Return what is left of a name without the task's names and words such as `copy` or `hw2`."""
    words = _words(name, task)
    words = _TASK_WORD.sub("", words)
    words = _VERSION_WORD.sub("", words)
    return "".join(words.split())


def is_nameless(name: str, task: TaskNames) -> bool:
    """Tell whether any student could have used this name, as with `Copy of NAME`."""
    return mentions_the_task(name, task) and not personal_part(name, task)


def mentions_the_task(name: str, task: TaskNames) -> bool:
    """Tell whether a name has one of the task's in it, or a word such as `hw2`.

    The rest of it may be a person's name, or `Copy of` in any language.
    """
    words = _words(name, task)
    return not words.strip() or bool(_TASK_WORD.search(words))


def _words(name: str, task: TaskNames) -> str:
    """Return a name as lowercase words, with each of the task's names replaced by `assignment`."""
    # A notebook's name counts only as whole words, since it may be as short as `a`.
    patterns = [rf"\b{_spaced(notebook).strip()}\b" for notebook in task.notebooks]
    patterns.append(_spaced(task.assignment))
    longest_first = sorted(patterns, key=lambda pattern: -len(pattern.replace(r"\b", "")))
    return re.sub("|".join(longest_first), " assignment ", _spaced(name))


def _spaced(name: str) -> str:
    """Lowercase a name, and put a space for each sign, and for a number such as `(1)`."""
    return re.sub(r"\(\d+\)|[\W_]", " ", name.lower())
