"""The one kind of error that users are meant to read, and the wordings that commands share."""

from pathlib import Path


class PegboardError(Exception):
    """A job cannot be done. The message is one line: the file, the cause and the next step."""


def not_found(path: Path) -> PegboardError:
    return PegboardError(f"{path} does not exist. Check its name, and the folder you are in.")


def nothing_graded(assignment: str) -> PegboardError:
    return PegboardError(f"Nothing has been graded for {assignment}. Run `pegboard grade` first.")


def holds_a_course(folder: Path) -> PegboardError:
    return PegboardError(f"{folder} holds a course, with its solutions. Choose another folder.")
