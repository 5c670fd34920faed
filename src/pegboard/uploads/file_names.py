"""Tells from a file's name whether it may hold work, and whether it names a person."""

from __future__ import annotations

import re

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


def personal_part(name: str, assignment: str) -> str:
    """Return what is left of a name without the assignment and words such as `copy` or `hw2`."""
    words = _words(name, assignment)
    words = _TASK_WORD.sub("", words)
    words = _VERSION_WORD.sub("", words)
    return "".join(words.split())


def is_nameless(name: str, assignment: str) -> bool:
    """Tell whether any student could have used this name, as with `Copy of NAME`."""
    return mentions_the_task(name, assignment) and not personal_part(name, assignment)


def mentions_the_task(name: str, assignment: str) -> bool:
    """Tell whether a name has the assignment's in it, or a word such as `hw2`.

    The rest of it may be a person's name, or `Copy of` in any language.
    """
    words = _words(name, assignment)
    return not words.strip() or bool(_TASK_WORD.search(words))


def _words(name: str, assignment: str) -> str:
    """Return a name as lowercase words, with the assignment's name replaced by `assignment`."""
    words = re.sub(r"\(\d+\)|[\W_]", " ", name.lower())
    return words.replace(re.sub(r"[\W_]", " ", assignment.lower()), " assignment ")
