"""Runs one submission's cells and calls in other processes, where they can harm nothing."""

from __future__ import annotations

import re
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import starmap
from pathlib import Path
from typing import Any, TypeVar

from ..kit.clock import with_limit
from ..kit.workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from . import limits
from .launchers import Launcher, StudentProcess
from .student import wire
from .student.plain_tests import TestRun, stopped_test
from .student.runner import CellResult
from .student.scratch import Side
from .watchdog import Watch, Watchdog

_OUT_OF_TIME = {getattr(signal, name, None) for name in ("SIGVTALRM", "SIGXCPU")}
_DEFINED = re.compile(r"(?m)^(?:def|class) +(\w+)")
Answer = TypeVar("Answer")


class Died(Exception):
    """The process ended during a request."""

    def __init__(self, kind: ProblemKind) -> None:
        self.kind = kind


@dataclass
class _Cell:
    source: str
    given: bool
    skipped: list[int] = field(default_factory=list)
    fatal: list[Problem] = field(default_factory=list)
    result: CellResult | None = None


@dataclass
class _Copy:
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
        """`put_files` fills a new process's folder. All the grading gets `seconds`."""
        self._launcher, self._watchdog, self._put_files = launcher, watchdog, put_files
        self._cells: list[_Cell] = []
        self._copies: dict[Side, _Copy] = {}
        self._solved: set[str] = set()  # the solutions that the aided process has been sent
        self._deaths = 0
        self._deadline = self._step_deadline = time.monotonic() + seconds
        self._seconds_used: dict[object, float] = {}  # by each function, plain test or cell

    @contextmanager
    def _timed(self, user: object) -> Iterator[None]:
        """Let `user` take, in all, as much time as it leaves to the rest of the submission."""
        began, used = time.monotonic(), self._seconds_used.get(user, 0.0)
        self._step_deadline = began + (self._deadline - began - used) / 2
        try:
            yield
        finally:
            self._seconds_used[user] = used + time.monotonic() - began

    def run_cells(self, cells: Sequence[tuple[str, bool]]) -> list[CellResult]:
        """Run further cells, given as (source, is it the instructor's)."""
        new = [_Cell(*cell) for cell in cells]
        self._cells += new
        with suppress(Died), self._timed(len(self._cells)):
            self._ready(Side.PUBLIC)
        results = [cell.result or CellResult() for cell in new]
        return [
            result._replace(problems=(*cell.fatal, *result.problems))
            for cell, result in zip(new, results, strict=True)
        ]

    def call(self, side: Side, request: Request, stand_in_source: str = "") -> list[Outcome]:
        if request.stand_ins:
            side = self._aided(request, stand_in_source)
        player, transcript = request.player, ""

        def on_question(process: StudentProcess, kind: str, known: int, more: str) -> None:
            nonlocal transcript
            transcript = transcript[:known] + wire.text(more)
            if kind != "ask" or not callable(player) or len(transcript) > 2 * limits.OUTPUT_LIMIT:
                raise wire.Broken
            process.channel.send(player(transcript))

        answers = None if callable(player) else player
        fields = request.name, answers, *request[3:]
        arguments = [wire.tagged(list(one_call)) for one_call in request.arguments]
        count = len(request.arguments)
        try:
            with self._timed((request.name, request.stand_ins)):
                self._ready(side)
                outcomes = self._exchange(
                    side,
                    wire.encode(["call", fields, stand_in_source, arguments]),
                    lambda values, rest: wire.unpack_outcomes(values, rest, count),
                    on_question,
                )
        except Died as death:
            return [Outcome(problem=with_limit(Problem(death.kind), request.effort))] * count
        if outcomes and (last := outcomes[-1].problem) and last.kind in EXHAUSTING:
            self._drop(side)  # its memory may be full of what the loop built
        return outcomes

    def _aided(self, request: Request, source: str) -> Side:
        """Get ready for stand-ins. Their process never serves an exercise that it has solved."""
        if request.name in self._solved:
            self._solved.clear()
            self.discard(Side.AIDED)
        self._solved |= {*request.stand_ins, *_DEFINED.findall(source)} - {request.name}
        return Side.AIDED

    def run_test(self, side: Side, source: str) -> TestRun:
        def read(line: Any, *fields: Any) -> TestRun:
            texts = (wire.text(each or "")[: limits.TEST_OUTPUT] for each in fields)
            run = TestRun(int(line), *texts)
            return run._replace(result=run.result or None)

        try:
            with self._timed(source):
                self._ready(side)
                message, idle_seconds = wire.encode(["test", source]), limits.IDLE_SECONDS_IN_A_TEST
                return self._exchange(side, message, read, idle_seconds=idle_seconds)
        except Died as death:
            return stopped_test(death.kind)

    def discard(self, side: Side) -> None:
        """End a side's process, if it has one. The next starts with no memory and no files."""
        if side in self._copies:
            self._drop(side)

    def close(self) -> None:
        for side in Side:
            self.discard(side)

    def _ready(self, side: Side) -> None:
        """Have a process that has run all cells so far, but for statements that proved fatal."""
        while True:
            if time.monotonic() > self._step_deadline:
                raise Died(ProblemKind.TOO_SLOW_IN_ALL)
            if side in self._copies and self._copies[side].cells_run == len(self._cells):
                return
            if self._deaths > limits.MOST_DEATHS:
                raise Died(ProblemKind.ENDED)
            if side not in self._copies:
                self._put_files(self._launcher.scratch / side)
                self._copies[side] = _Copy(self._launcher.launch(side))
            self._catch_up(side)

    def _catch_up(self, side: Side) -> None:
        copy = self._copies[side]
        cells, running = self._cells[copy.cells_run :], list[Any]()

        def on_progress(_process: StudentProcess, _kind: str, index: int, line: int) -> None:
            running[:] = cells[index], int(line)

        def read(*results: Any) -> None:
            for cell, (shown, problems, costly) in zip(cells, results, strict=True):
                found = tuple(starmap(wire.unpack_problem, problems[: limits.CELL_PROBLEMS]))
                if side is Side.PUBLIC and cell.result is None:
                    cell.result = CellResult(wire.text(shown)[: limits.CELL_OUTPUT], found)
                cell.skipped += map(int, costly)
            copy.cells_run += len(cells)
            if any(costly for _, _, costly in results):
                self._deaths += limits.DEATHS_FOR_A_COSTLY_CELL
                self._drop(side)

        # Naming each statement as it starts takes time, so only once something has died.
        plan = [[cell.source, cell.given, cell.skipped] for cell in cells]
        try:
            self._exchange(side, wire.encode(["cells", plan, self._deaths > 0]), read, on_progress)
        except Died as death:
            if running:
                cell, line = running
                cell.skipped.append(line)
                text = "".join(cell.source.split("\n")[line - 1 : line]).strip()[:300]
                cell.fatal.append(Problem(death.kind, line=text))

    def _exchange(
        self,
        side: Side,
        message: str,
        read: Callable[..., Answer],
        on_other: Callable[..., None] | None = None,
        idle_seconds: float = limits.IDLE_SECONDS,
    ) -> Answer:
        process = self._copies[side].process
        watch = Watch(process.pid, self._launcher.scratch / side, self._step_deadline, idle_seconds)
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
        process = self._copies.pop(side).process
        ending = self._launcher.end(process.pid)
        process.channel.close()
        return ending
