"""Defines the failure of a case: what the student reads, and the symptom behind it.

Code never reads a failure's text. What it needs to know is in a field: the `Symptom` says what the
call did, and a `Mistake` has an id.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

from .transcripts import typed, words
from .workspace import Outcome, Problem, ProblemKind

ANY_VALUE: Any = object()  # stands for "no value is given", since None is a value too


class Status(Enum):
    """What a message is about, and so how it looks."""

    PASSED = "passed"
    NOT_ATTEMPTED = "not attempted"
    WRONG = "wrong"
    CRASHED = "crashed"
    ENDLESS = "endless"
    HINT = "hint"
    SUMMARY = "summary"


class Slip(Enum):
    """A kind of fault that is charged once, with the row that it gets in the feedback."""

    WORDING = "prints the same words as the task"
    FORM = "gives its result in the form that the task states"
    CHANGE = "leaves its lists as they were"
    OTHER = "gets the smaller details right"


class Symptom(NamedTuple):
    """What a failed call did, for telling known mistakes apart."""

    arguments: tuple[Any, ...] = ()
    before: Sequence[str] = ()  # the lines of the transcript before the fault
    showed: str | None = None  # the first line that differs. '' if nothing more was shown
    should_show: str | None = None  # '' if it should have been finished
    asked_more: bool = False  # after that line
    unwanted: str = ""  # a phrase that it must not show
    returned: Any = ANY_VALUE
    should_return: Any = ANY_VALUE
    problem: Problem | None = None
    source: str = ""  # of the student's function

    @property
    def typed(self) -> list[str]:
        """The answers that were typed before the fault."""
        return typed("\n".join(self.before))

    def differs(self, showed: str = "", should_show: str = "", *, after: str = ".*") -> bool:
        """Tell whether a line was wrong, in a way that these regular expressions match.

        The first two match the start of the lines' lower-case words; `after` the last answer.
        """
        last_answer = self.typed[-1] if self.typed else ""
        if self.showed is None or not re.fullmatch(after, last_answer):
            return False
        if not re.match(showed, _printed_words(self.showed)):
            return False
        return bool(re.match(should_show, _printed_words(self.should_show or "")))

    @property
    def is_wrong_value(self) -> bool:
        return self.returned is not ANY_VALUE

    @property
    def is_waiting(self) -> bool:
        return bool(self.problem and self.problem.kind is ProblemKind.WAITING)

    @property
    def error(self) -> str:
        """The name of the exception with which it crashed, or ''."""
        return self.problem.error if self.problem else ""


def _printed_words(line: str) -> str:
    """Return the lower-case words of a line, without what was typed in it."""
    return " ".join(words(re.sub("«.*»", "", line)))


class Mistake(str):
    """The sentence that names a known mistake, with the id under which a class report counts it.

    It is a string, so an author's plain sentence can stand wherever one is expected.
    """

    id: str
    idea: str  # what all the sentences with this id have in common

    def __new__(cls, sentence: str, id: str = "", idea: str = "") -> Mistake:
        """With no id, sentences that end in the same sentence are one mistake."""
        if isinstance(sentence, Mistake):
            return sentence
        mistake = super().__new__(cls, sentence)
        mistake.idea = idea or re.split(r"(?<=[.?]) (?=[A-Z])", sentence)[-1]
        mistake.id = id or "-".join(words(mistake.idea))
        return mistake


class Side(NamedTuple):
    """One half of a contrast."""

    label: str
    text: str
    spans: tuple[tuple[int, int], ...] = ()  # the start and the end of each part that differs
    if_empty: str = ""  # what it means that there is no text
    picture: str = ""  # the same in symbols, such as pins


class Contrast(NamedTuple):
    """What was expected and what happened, to be drawn side by side.

    It is drawn in place of its `text`, and tells no more than that does. So it is not drawn at all
    once that has been taken out of a failure's text.
    """

    text: str
    expected: Side
    got: Side
    is_a_conversation: bool = False
    before: tuple[str, ...] = ()  # the lines of the conversation up to here
    picture: tuple[str, ...] = ()  # of the arguments


@dataclass(frozen=True)
class Failure:
    """One case that did not pass."""

    text: str
    mistake: str = ""  # the sentence that names a known mistake. It is kept as a `Mistake`
    symptom: Symptom = Symptom()  # noqa: RUF009
    status: Status = Status.WRONG
    error: str = ""  # a crash or a stop in one line, for the instructor
    shrunk: Callable[[], Failure] | None = None  # finds the same fault with fewer answers typed
    # The one call whose output the text repeats, if that is known: its arguments and its outcome.
    quoted: tuple[tuple[Any, ...], Outcome] | None = None
    contrast: Contrast | None = None
    without_files: str = ""  # if the call had files: a text that gives nothing of them away
    is_understood: bool = False  # a known wrong program gives the same result for every input
    has_a_call: bool = True  # that `watch` could show. A variable or a rule has none
    banned_line: str = ""  # the line of the student's code that uses what the task rules out

    def __post_init__(self) -> None:
        if self.mistake:
            object.__setattr__(self, "mistake", Mistake(self.mistake))  # the class is frozen

    def quoting(self, arguments: tuple[Any, ...], outcome: Outcome) -> Failure:
        """Return a copy that records which call's output its text repeats."""
        return replace(self, quoted=(arguments, outcome))

    def naming(self, mistake: str) -> Failure:
        """Return a copy that names this mistake. An empty sentence changes nothing."""
        return replace(self, mistake=mistake) if mistake else self

    def saying(self, text: str) -> Failure:
        """Return a copy with another text."""
        return replace(self, text=text.strip())

    def __str__(self) -> str:
        return f"{self.text}\n{self.mistake}".strip()
