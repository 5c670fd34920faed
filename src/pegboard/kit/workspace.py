"""All that a check or a board can learn about a student's work: calls, and how they ended.

A `Request` goes to a `Workspace`, and an `Outcome` comes back for each call. A call that returned
nothing has a `Problem`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol

# The answers to type, or a function from the transcript so far to the next one (None: no more).
Player = Sequence[str] | Callable[[str], str | None]
Files = Sequence[tuple[str, str]]  # the name and the text of each


class ProblemKind(str, Enum):
    """The ways in which a call can end without returning."""

    MISSING = "missing"  # there is no such function
    UNFINISHED = "unfinished"  # it raised NotImplementedError
    CRASHED = "crashed"
    EXIT = "exit"
    WAITING = "waiting"  # for an answer, after the player had typed everything
    ENDED = "ended"  # its process did
    TOO_LONG = "too long"
    TOO_SLOW_IN_ALL = "too slow in all"
    TOO_BIG = "too big"
    TOO_DEEP = "too deep"
    TOO_MUCH_OUTPUT = "too much output"


# These are too costly to wait for twice.
EXHAUSTING = (ProblemKind.TOO_LONG, ProblemKind.TOO_SLOW_IN_ALL, ProblemKind.TOO_BIG)
RAN_OUT = (*EXHAUSTING, ProblemKind.TOO_DEEP, ProblemKind.TOO_MUCH_OUTPUT)

_START_OF_A_FLOOD = 10_000  # characters


class Problem(NamedTuple):
    """Why a call returned nothing."""

    kind: ProblemKind
    detail: str = ""  # for a crash, Python's own message
    function: str = ""  # the student's function in which it happened
    line: str = ""
    limit: str = ""  # the stated limit, for a call that took too long
    classes: str = ""  # the names of an exception's class and of those above it
    advice: str = ""  # where the cause could be seen at the time
    call: str = ""  # the earlier call that it came from, if this one was not waited for
    defines: str = ""  # if a cell of a running notebook failed: the name that it was to define

    @property
    def error(self) -> str:
        """The name of the exception, or ''."""
        return self.classes.partition(" ")[0]

    def is_a(self, error: type[BaseException]) -> bool:
        """Tell whether the call raised this exception, or a subclass of it."""
        return error.__name__ in self.classes.split()


def class_names(error: type[BaseException]) -> str:
    """Return the names of an exception's class and of its base classes, for `Problem.classes`."""
    return " ".join(base.__name__ for base in error.__mro__)


class Outcome(NamedTuple):
    """What one call did. In the transcript, what the player typed stands «like this»."""

    value: Any = None
    transcript: str = ""
    problem: Problem | None = None
    changed: str = ""  # says which argument or constant the call changed, and to what
    seconds: float = 0  # if it was timed, on the scale of the stated limits
    after: tuple[tuple[int, Any], ...] = ()  # each changed argument of `to_change`, by position

    @property
    def typed(self) -> list[str]:
        return re.findall("«(.*?)»", self.transcript)

    @property
    def to_compare(self) -> str:
        """The transcript, but only its start if the call kept printing: all would take seconds."""
        if self.problem and self.problem.kind is ProblemKind.TOO_MUCH_OUTPUT:
            return self.transcript[:_START_OF_A_FLOOD].rpartition("\n")[0]
        return self.transcript

    @property
    def replies(self) -> list[str]:
        """What the function showed before the first answer, and after each one."""
        return re.split("«.*»\n", self.transcript)

    @property
    def is_waiting(self) -> bool:
        return bool(self.problem and self.problem.kind is ProblemKind.WAITING)


class Request(NamedTuple):
    """A batch of calls to one function. It is seeded once; the player starts anew each call."""

    name: str
    arguments: Sequence[tuple[Any, ...]]
    player: Player = ()
    seed: int = 0
    stand_ins: tuple[str, ...] = ()  # functions to replace with correct ones
    effort: float = 1  # how many times the usual time one call may take
    timed: bool = False
    methods: Sequence[str] = ()  # called, with the later arguments, on what the first call made
    files: Files = ()  # if there are any, the calls run in a new folder that holds them
    to_change: Sequence[int] = ()  # the positions of the arguments that a call is meant to change
    is_variable: bool = False  # `name` is read, and not called
    again: str = ""  # the student's code that works that variable out, to be run with the stand-ins

    def last_call(self) -> tuple[str, tuple[Any, ...]]:
        """Return the name and the arguments of the last call, as a message would show them."""
        if self.methods and len(self.arguments) > 1:
            return f"it.{self.methods[len(self.arguments) - 2]}", self.arguments[-1]
        return self.name, self.arguments[-1]


class Workspace(Protocol):
    """A student's code: in this process in a notebook, in another one in the grader."""

    def call(self, request: Request) -> list[Outcome]:
        """Return one outcome for each tuple of arguments."""

    def source(self) -> str:
        """Return the student's code, as Python."""

    def stand_ins_for(self, name: str) -> tuple[str, ...]:
        """Return the earlier exercises that `name` uses and that have a stand-in."""

    def cell_errors(self) -> list[Problem]:
        """Return what went wrong while the student's own cells ran, where that is known."""


def syntax_problem(source: str, error: SyntaxError) -> Problem:
    """Describe a syntax error in a cell, with the line that it is in."""
    lines = source.split("\n")
    number = min(error.lineno or 1, len(lines))
    detail = f"{type(error).__name__} in line {number}: {error.msg}"
    line = lines[number - 1].strip()[:300]
    return Problem(ProblemKind.CRASHED, detail, line=line, classes=class_names(type(error)))
