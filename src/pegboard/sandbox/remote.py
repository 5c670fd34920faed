"""Runs one submission's cells and calls in other processes, where they can harm nothing.

`RemoteCode` remembers the cells that have run. When a process dies, it starts another and runs them
again, without the statement that killed the first, so one crash costs one test.
"""

from __future__ import annotations

import re
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ..kit.clock import with_limit
from ..kit.workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from . import limits
from .launchers import Launcher, StudentProcess
from .student import wire
from .student.plain_tests import Displays, TestRun, stopped_test
from .student.runner import CellResult
from .student.scratch import Side
from .watchdog import Watch, Watchdog

_OUT_OF_TIME = {getattr(signal, name, None) for name in ("SIGVTALRM", "SIGXCPU")}
_DEFINED = re.compile(r"(?m)^(?:def +|class +|(?=\w+ =))(\w+)")
Reply = TypeVar("Reply")
Patch = tuple[str, int]  # an edited cell, and the steps that its loops may take


class Died(Exception):
    """The process ended during a request."""

    def __init__(self, kind: ProblemKind) -> None:
        self.kind = kind


@dataclass
class _Cell:
    """A cell that every process of the submission has to run."""

    source: str
    given: bool  # it is the instructor's
    skipped: list[int] = field(default_factory=list)  # first lines of statements not to run again
    fatal: list[Problem] = field(default_factory=list)  # of statements that killed a process
    result: CellResult | None = None  # of its first run in the public process


@dataclass
class _Running:
    """A process, and how many of the cells it has run."""

    process: StudentProcess
    cells_run: int = 0


class RemoteCode:
    """One submission, with a process for each Side. Each is started when it is first needed."""

    def __init__(
        self,
        launcher: Launcher,
        watchdog: Watchdog,
        put_files: Callable[[Path], None] = lambda _folder: None,
        seconds: float = limits.SUBMISSION_SECONDS,
    ) -> None:
        """`put_files` fills a new process's folder. `seconds` limits the whole submission."""
        self._launcher, self._watchdog, self._put_files = launcher, watchdog, put_files
        self._cells: list[_Cell] = []
        self._running: dict[Side, _Running] = {}
        self._solved: set[str] = set()  # the solutions that the aided process has been sent
        self._deaths = 0
        self.steps_left = 0  # of those that the latest request with a patch was given
        self._deadline = self._step_deadline = time.monotonic() + seconds
        self._seconds_used: dict[object, float] = {}  # by each function, plain test or cell

    @contextmanager
    def _timed(self, key: object) -> Iterator[None]:
        """Set the deadline for one step: a function's calls, a test or a batch of cells.

        All the steps with one `key` may together use as much time as they leave for the rest of the
        submission. So one slow function cannot cost the others their turn.
        """
        began = time.monotonic()
        used = self._seconds_used.get(key, 0.0)
        self._step_deadline = began + (self._deadline - began - used) / 2
        try:
            yield
        finally:
            self._seconds_used[key] = used + time.monotonic() - began

    def run_cells(self, cells: Sequence[tuple[str, bool]]) -> list[CellResult]:
        """Run further cells, given as (source, is it the instructor's)."""
        new = [_Cell(*cell) for cell in cells]
        self._cells += new
        with suppress(Died), self._timed(len(self._cells)):
            self._make_ready(Side.PUBLIC)
        results = []
        for cell in new:
            result = cell.result or CellResult()
            results.append(result._replace(problems=(*cell.fatal, *result.problems)))
        return results

    def for_a_search(self) -> RemoteCode:
        """Return the same cells with limits of their own, so that no edit can cost a later test."""
        seconds = min(limits.SEARCH_SECONDS, (self._deadline - time.monotonic()) / 2)
        twin = RemoteCode(self._launcher, self._watchdog, self._put_files, seconds)
        twin._cells = [_Cell(cell.source, cell.given, list(cell.skipped)) for cell in self._cells]
        return twin

    def call(
        self, side: Side, request: Request, stand_in_source: str = "", patch: Patch | None = None
    ) -> list[Outcome]:
        """Call a function of the student's, and return an outcome for each call in the request."""
        if request.stand_ins and side is not Side.SEARCH:
            side = self._prepare_aided(request, stand_in_source)
        player = request.player
        transcript = ""

        def on_question(process: StudentProcess, kind: str, known: int, more: str) -> None:
            """Answer an `input()`. The process sends only what follows the `known` characters."""
            nonlocal transcript
            transcript = transcript[:known] + wire.text(more)
            if kind != "ask" or not callable(player) or len(transcript) > 2 * limits.OUTPUT_LIMIT:
                raise wire.Broken
            process.channel.send(player(transcript))

        def read(values: Any, rest: Any, steps_left: Any = 0) -> list[Outcome]:
            self.steps_left = int(steps_left)
            return wire.unpack_outcomes(values, rest, len(request.arguments))

        answers = None if callable(player) else player
        fields = request.name, answers, *request[3:]
        arguments = [wire.tagged(list(one_call)) for one_call in request.arguments]
        count = len(request.arguments)
        try:
            with self._timed((request.name, request.stand_ins)):
                self._make_ready(side)
                outcomes = self._exchange(
                    side,
                    _message(patch, "call", fields, stand_in_source, arguments),
                    read,
                    on_question,
                )
        except Died as death:
            return [Outcome(problem=with_limit(Problem(death.kind), request.effort))] * count
        if outcomes and (last := outcomes[-1].problem) and last.kind in EXHAUSTING:
            self._drop(side)  # its memory may be full of what the loop built
        return outcomes

    def _prepare_aided(self, request: Request, source: str) -> Side:
        """Return the side for a call with stand-ins, and note which solutions it is sent.

        If its process already holds the solution of the function under test, it is replaced first.
        """
        if request.name in self._solved:
            self._solved.clear()
            self.discard(Side.AIDED)
        self._solved |= {*request.stand_ins, *_DEFINED.findall(source)} - {request.name}
        return Side.AIDED

    def run_test(self, side: Side, source: str, patch: Patch | None = None) -> TestRun:
        """Run a plain test cell in the student's process, and return what it showed."""

        def read(line: Any, displays: Any, *fields: Any) -> TestRun:
            fields = fields[:-1] if patch else fields  # less the steps that are left
            texts = [wire.text(field or "")[: limits.TEST_OUTPUT] for field in fields]
            run = TestRun(int(line), _checked_displays(displays), *texts)
            return run._replace(result=run.result or None)

        try:
            with self._timed(source):
                self._make_ready(side)
                message = _message(patch, "test", source, side is Side.PUBLIC)
                return self._exchange(
                    side, message, read, idle_seconds=limits.IDLE_SECONDS_IN_A_TEST
                )
        except Died as death:
            return stopped_test(death.kind)

    def discard(self, side: Side) -> None:
        """End a side's process, if it has one. The next starts with no memory and no files."""
        if side in self._running:
            self._drop(side)

    def close(self) -> None:
        for side in Side:
            self.discard(side)

    def _make_ready(self, side: Side) -> None:
        """Make sure that the side has a process that has run all the cells so far.

        Raises `Died` if the submission has used up its time, or has crashed too often.
        """
        while True:
            if time.monotonic() > self._step_deadline:
                raise Died(ProblemKind.TOO_SLOW_IN_ALL)
            if side in self._running and self._running[side].cells_run == len(self._cells):
                return
            if self._deaths > limits.MOST_DEATHS:
                raise Died(ProblemKind.ENDED)
            if side not in self._running:
                self._put_files(self._launcher.scratch / side)
                self._running[side] = _Running(self._launcher.launch(side))
            self._catch_up(side)

    def _catch_up(self, side: Side) -> None:
        """Run the cells that a side's process has not run yet. If it dies, note the statement."""
        running = self._running[side]
        cells = self._cells[running.cells_run :]
        if self._launcher.settings.cell_seconds:
            cells = cells[:1]  # each has its own time limit, and may send large pictures
        last_started: tuple[_Cell, int] | None = None  # the cell, and the statement's line

        def on_progress(_process: StudentProcess, _kind: str, index: int, line: int) -> None:
            nonlocal last_started
            last_started = cells[index], int(line)

        def read(*results: Any) -> None:
            for cell, (shown, packed, costly, displays) in zip(cells, results, strict=True):
                kept = packed[: limits.CELL_PROBLEMS]
                problems = tuple(wire.unpack_problem(*fields) for fields in kept)
                if side is Side.PUBLIC and cell.result is None:
                    transcript = wire.text(shown)[: limits.CELL_OUTPUT]
                    cell.result = CellResult(transcript, problems, (), _checked_displays(displays))
                cell.skipped += [int(line) for line in costly]
            running.cells_run += len(cells)
            if any(costly for _, _, costly, _ in results):
                self._deaths += limits.DEATHS_FOR_A_COSTLY_CELL
                self._drop(side)  # its memory may be full of what that statement built

        # Naming each statement as it starts takes time, so only once something has died.
        plan = [[cell.source, cell.given, cell.skipped] for cell in cells]
        message = wire.encode(["cells", plan, self._deaths > 0, side is Side.PUBLIC])
        try:
            self._exchange(side, message, read, on_progress)
        except Died as death:
            if last_started:
                cell, line = last_started
                cell.skipped.append(line)
                text = "".join(cell.source.split("\n")[line - 1 : line]).strip()[:300]
                cell.fatal.append(Problem(death.kind, line=text))

    def _exchange(
        self,
        side: Side,
        message: str,
        read: Callable[..., Reply],
        on_other: Callable[..., None] | None = None,
        idle_seconds: float = limits.IDLE_SECONDS,
    ) -> Reply:
        """Send one request under the watchdog, and return what `read` makes of the reply.

        Messages that come before the reply go to `on_other`. If the process dies or sends nonsense,
        it is ended, and `Died` is raised with the reason.
        """
        process = self._running[side].process
        settings, scratch = self._launcher.settings, self._launcher.scratch / side
        idle_seconds = settings.cell_seconds or idle_seconds
        watch = Watch(process.pid, scratch, self._step_deadline, idle_seconds, settings)
        with self._watchdog.watching(watch):
            try:
                process.channel.send_encoded(message)
                while (reply := process.channel.receive())[0] != "done":
                    if on_other is None:
                        raise wire.Broken
                    on_other(process, *reply)
                    watch.idle_left = idle_seconds  # it was waiting for us
                return read(*reply[1:])
            except (wire.Broken, TypeError, ValueError, LookupError, OverflowError):
                self._deaths += 1
        # Windows does not tell what ended a process.
        ran_out = self._drop(side) in _OUT_OF_TIME or watch.cpu_seconds > limits.OVERRUN_SECONDS
        raise Died(watch.verdict or (ProblemKind.TOO_LONG if ran_out else ProblemKind.ENDED))

    def _drop(self, side: Side) -> int:
        """End a side's process, and return the number of the signal that ended it."""
        process = self._running.pop(side).process
        signal_number = self._launcher.end(process.pid)
        process.channel.close()
        return signal_number


def _message(patch: Patch | None, *request: Any) -> str:
    return wire.encode(["patched", *patch, *request] if patch else request)


def _checked_displays(displays: Any) -> Displays:
    """Return what a process says that a cell displayed, within the limits."""
    checked = []
    for media_type, content in displays[: limits.CELL_DISPLAYS]:
        is_picture = media_type in ("image/png", "image/jpeg")
        most = limits.PICTURE_CHARACTERS if is_picture else limits.CELL_OUTPUT
        checked.append((media_type if is_picture else "text/plain", wire.text(content)[:most]))
    return tuple(checked)
