"""What the hidden tests of one notebook share. It is kept in the kit's session.

A grader makes a `SharedState` with its stand-ins. In a source notebook, `shared()` makes an empty
one at its first call.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..kit.display import Figure
from ..kit.failures import Failure, Slip
from ..kit.session import current
from ..kit.trials import Case

if TYPE_CHECKING:
    from .disclosure import Disclosure
    from .stand_ins import StandIns
    from .work import Work


class Judged(NamedTuple):
    """A case that has been run, and how it went. The search for a faulty line runs it again."""

    name: str  # of the function
    case: Case
    is_lenient: bool
    failure: Failure | None
    slips: frozenset[Slip]


@dataclass
class SharedState:
    stand_ins: StandIns | None = None  # None in the source notebook, which is its own solution
    disclosure: Disclosure | None = None  # set while a grader runs a hidden test
    work: Work | None = None  # the student's whole program, once a test has asked for it
    figures: dict[str, Figure] = field(default_factory=dict)
    judged: list[Judged] = field(default_factory=list)  # in the current test cell
    is_rubric: bool = False  # that cell gives a row of a rubric its level


def shared() -> SharedState:
    """Return the state of the current session."""
    session = current()
    if not isinstance(session.shared, SharedState):
        session.shared = SharedState()
    return session.shared
