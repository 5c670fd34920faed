"""The seam: all that a check or a board can learn about a student's work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

# The answers to type, or a function from the transcript so far to the next one (None: no more).
Player = Sequence[str] | Callable[[str], str | None]

EXHAUSTING = ("too long", "too slow in all", "too big")  # too costly to wait for twice
RAN_OUT = (*EXHAUSTING, "too deep", "too much output")


class Problem(NamedTuple):
    """Why a call returned nothing."""

    # missing, unfinished, crashed, exit, waiting, ended, or one of RAN_OUT
    kind: str
    detail: str = ""
    function: str = ""  # the student's function in which it happened
    line: str = ""
    limit: str = ""  # the stated limit, for a call that took too long


class Outcome(NamedTuple):
    """What one call did. In the transcript, what the player typed stands «like this»."""

    value: Any = None
    transcript: str = ""
    problem: Problem | None = None
    changed: str = ""  # says which argument or constant the call changed, and to what
    seconds: float = 0  # if it was timed, on the scale of the stated limits


# Like `Outcome._make`, in a third of the time. A submission has thousands of them.
as_outcome: Callable[[tuple[Any, ...]], Outcome] = partial(tuple.__new__, Outcome)


class Request(NamedTuple):
    """A batch of calls to one function. It is seeded once; the player starts anew each call."""

    name: str
    arguments: Sequence[tuple[Any, ...]]
    player: Player = ()
    seed: int = 0
    stand_ins: tuple[str, ...] = ()  # functions to replace with correct ones
    effort: float = 1  # how many times the usual time one call may take
    timed: bool = False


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
