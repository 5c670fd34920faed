"""What stands on one student's quiz and in its key. The gradebook stores a `Quiz` as JSON."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ..support.files import digest


@dataclass(frozen=True)
class Call:
    """A call of one function, with all else that decides what it does."""

    text: str  # as Python
    typed: tuple[str, ...] = ()  # the answers to `input()`
    seed: int = 0  # for a helper that draws at random. The page says what that returns


class Kind(StrEnum):
    """What a question asks."""

    RESULT = "result"  # what the call returns, or prints last
    VALUES = "values"  # which values a line gives to a variable
    COUNT = "count"  # how often a line runs
    CHANGE = "change"  # which line has been changed


@dataclass(frozen=True)
class Question:
    kind: Kind
    call: Call
    answer: str  # for a change, the number of its line
    lines_run: tuple[int, ...]  # one for each step
    given: tuple[tuple[str, str], ...] = ()  # what the page must add: a name, and what it gives
    is_printed: bool = False  # the call returns None, so its result is the last line printed
    line: int = 0  # the line that is asked about
    variable: str = ""
    changed_result: str = ""  # on the page
    own_result: str = ""  # only in the key

    @property
    def situation(self) -> str:
        """The call as the student sees it. Neighbours should not have the same."""
        return f"{self.call.text} {self.given}"


@dataclass(frozen=True)
class Quiz:
    """One student's page."""

    # The code for the first two questions, and for the third. If the student has only one function
    # to ask about, the page shows only `changed`, or the change could be found by comparing.
    traced: str
    changed: str
    unchanged: str  # `changed`, as the student wrote it
    questions: tuple[Question, ...]
    work_hash: str = ""  # of the upload that it was made from

    @property
    def has_one_listing(self) -> bool:
        return self.traced == self.unchanged

    @property
    def version(self) -> str:
        """A few characters that tell whether a key belongs to a page."""
        situations = [question.situation for question in self.questions]
        return digest(self.traced, self.changed, *situations)[:4]
