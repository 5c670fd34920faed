"""Sends tracer.py and one person's code to the sandbox, and checks the traces that come back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from importlib.resources import files

from ..course.assignment import Assignment
from ..course.folder import Course
from ..course.games import games, is_released, modules_named_in
from ..gradebook.database import CONVERTER
from ..grading.sandbox_settings import sandbox_settings
from ..kit.workspace import Request
from ..sandbox.launchers import best_launcher
from ..sandbox.limits import Settings
from ..sandbox.remote import RemoteCode
from ..sandbox.student.scratch import Side
from ..sandbox.watchdog import Watchdog
from .listings import Listing
from .paper import Call

_CALLS_IN_A_BATCH = 100
_EFFORT = 2  # for a whole batch, in the time limits of one call at grading


@dataclass(frozen=True)
class Trace:
    """What one call did. Every value is written as Python shows it."""

    result: str
    is_printed: bool  # the result is the last line printed, since the call returned None
    lines: tuple[int, ...]  # one for each step
    values: dict[int, list[str]]  # of the variable that a line sets, each time
    raised_at: list[int]  # the lines that raised an exception, which was caught
    returned: dict[str, list[str]]  # by `input`, and by each helper that is off the page
    objects: list[tuple[str, str]]  # the arguments that are not plain data, by parameter


# Returns the trace of each call that ends well.
TraceCalls = Callable[[Listing, Sequence[Call]], dict[Call, Trace]]


class Sandbox:
    """Starts confined processes that can trace calls, for one assignment."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        games(course.root)
        named = modules_named_in(
            "\n".join(cell["source"] for cell in assignment.cells), course.root
        )
        modules = [module for module in named if module.startswith("games") and is_released(module)]
        steps = ("source", "submitted", "autograded", "feedback")
        secret = [course.root, *map(course.folder, steps)]
        settings = Settings(sandbox_settings(course, assignment).memory_bytes)
        self._cells = [(files(__package__).joinpath("tracer.py").read_text("utf-8"), True)]
        self._launcher = best_launcher(secret, (str(course.root), modules), self._cells, settings)
        self._watchdog = Watchdog()

    @contextmanager
    def process(self) -> Iterator[TraceCalls]:
        """Yield the function that traces calls in a new process. Use it for one person's code."""
        with closing(RemoteCode(self._launcher, self._watchdog)) as code:
            code.run_cells(self._cells)
            too_costly: set[str] = set()

            def trace_calls(listing: Listing, calls: Sequence[Call]) -> dict[Call, Trace]:
                traces: dict[Call, Trace] = {}
                for first in range(0, len(calls), _CALLS_IN_A_BATCH):
                    if listing.function in too_costly:
                        break
                    batch = _trace_batch(code, listing, calls[first : first + _CALLS_IN_A_BATCH])
                    if batch is None:
                        too_costly.add(listing.function)
                    traces |= batch or {}
                return traces

            yield trace_calls

    def close(self) -> None:
        self._watchdog.close()
        self._launcher.close()


def _trace_batch(
    code: RemoteCode, listing: Listing, calls: Sequence[Call]
) -> dict[Call, Trace] | None:
    """Return the traces, or None if the process was stopped or has sent nonsense."""
    plain_calls = [[call.text, call.typed, call.seed] for call in calls]
    request = Request("trace_calls", [(asdict(listing), plain_calls)], effort=_EFFORT)
    (outcome,) = code.call(Side.PUBLIC, request)
    if outcome.problem:
        return None
    try:
        traces = {}
        for call, fields in zip(calls, outcome.value, strict=True):
            if fields is not None:
                traces[call] = CONVERTER.structure(fields, Trace)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        return None
    return traces
