"""Runs one submission's cells and calls in other processes, where they can harm nothing."""

from __future__ import annotations

import re
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, TypeVar

from ..kit.clock import with_limit
from ..kit.workspace import EXHAUSTING, Outcome, Problem, ProblemKind, Request
from . import limits
from .launchers import Launcher, StudentProcess
from .student import wire
from .student.plain_tests import TestRun
from .student.runner import CellResult
from .watchdog import Watchdog

_OUT_OF_TIME = {getattr(signal, name, None) for name in ("SIGVTALRM", "SIGXCPU")}
_AIDED = "with stand-ins"
_DEFINED = re.compile(r"(?m)^(?:def|class) +(\w+)")
_ENCODED: dict[int, tuple[Any, str]] = {}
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
    def __init__(self, launcher: Launcher, watchdog: Watchdog) -> None:
        self._launcher, self._watchdog = launcher, watchdog
        self._cells: list[_Cell] = []
        self._copies: dict[str, _Copy] = {}  # "" for the student's code as it is, and _AIDED
        self._solved: set[str] = set()  # the solutions that _AIDED has been sent
        self._deaths = 0

    def run_cells(self, cells: Sequence[tuple[str, bool]]) -> list[CellResult]:
        """Run further cells, given as (source, is it the instructor's)."""
        new = [_Cell(*cell) for cell in cells]
        self._cells += new
        with suppress(Died):
            self._ready("")
        results = [cell.result or CellResult() for cell in new]
        return [
            result._replace(problems=(*cell.fatal, *result.problems))
            for cell, result in zip(new, results, strict=True)
        ]

    def call(self, request: Request, stand_in_source: str) -> list[Outcome]:
        key = self._aided(request, stand_in_source) if request.stand_ins else ""
        player, transcript = request.player, ""

        def on_question(process: StudentProcess, kind: str, known: int, more: str) -> None:
            nonlocal transcript
            transcript = transcript[:known] + wire.text(more)
            if kind != "ask" or not callable(player) or len(transcript) > 2 * limits.OUTPUT_LIMIT:
                raise wire.Broken
            process.channel.send(player(transcript))

        answers = None if callable(player) else player
        fields = request.name, answers, *request[3:]
        head = wire.encode(["call", fields, stand_in_source])
        count = len(request.arguments)
        try:
            self._ready(key)
            outcomes = self._exchange(
                key,
                f"{head[:-1]},{_encoded(request.arguments)}]",
                lambda values, rest: wire.unpack_outcomes(values, rest, count),
                on_question,
            )
        except Died as death:
            return [Outcome(problem=with_limit(Problem(death.kind), request.effort))] * count
        if outcomes and (last := outcomes[-1].problem) and last.kind in EXHAUSTING:
            self._drop(key)  # its memory may be full of what the loop built
        return outcomes

    def _aided(self, request: Request, source: str) -> str:
        """Return the key of a process for stand-ins. It never serves an exercise that it solves."""
        if request.name in self._solved:
            self._solved.clear()
            if _AIDED in self._copies:
                self._drop(_AIDED)
        self._solved |= {*request.stand_ins, *_DEFINED.findall(source)} - {request.name}
        return _AIDED

    def run_test(self, source: str) -> TestRun:
        def read(*fields: Any) -> TestRun:
            run = TestRun(*(wire.text(each or "")[: limits.TEST_OUTPUT] for each in fields))
            return run._replace(result=run.result or None)

        try:
            self._ready("")
            message = wire.encode(["test", source])
            return self._exchange("", message, read, idle_seconds=limits.IDLE_SECONDS_IN_A_TEST)
        except Died as death:
            return TestRun(error_name="Stopped", error_text=death.kind.value)

    def close(self) -> None:
        self._launcher.reset()
        for copy in self._copies.values():
            copy.process.channel.close()

    def _ready(self, key: str) -> None:
        """Have a process that has run all cells so far, but for statements that proved fatal."""
        while key not in self._copies or self._copies[key].cells_run < len(self._cells):
            if self._deaths > limits.MOST_DEATHS:
                raise Died(ProblemKind.ENDED)
            if key not in self._copies:
                self._copies[key] = _Copy(self._launcher.launch())
            self._catch_up(key)

    def _catch_up(self, key: str) -> None:
        copy = self._copies[key]
        cells, running = self._cells[copy.cells_run :], list[Any]()

        def on_progress(_process: StudentProcess, _kind: str, index: int, line: int) -> None:
            running[:] = cells[index], int(line)

        def read(*results: Any) -> None:
            for cell, (shown, problems, costly) in zip(cells, results, strict=True):
                found = tuple(starmap(wire.unpack_problem, problems[: limits.CELL_PROBLEMS]))
                cell.result = cell.result or CellResult(
                    wire.text(shown)[: limits.CELL_OUTPUT], found
                )
                cell.skipped += map(int, costly)
            copy.cells_run += len(cells)
            if any(costly for _, _, costly in results):
                self._deaths += limits.DEATHS_FOR_A_COSTLY_CELL
                self._drop(key)

        # Naming each statement as it starts takes time, so only once something has died.
        plan = [[cell.source, cell.given, cell.skipped] for cell in cells]
        try:
            self._exchange(key, wire.encode(["cells", plan, self._deaths > 0]), read, on_progress)
        except Died as death:
            if running:
                cell, line = running
                cell.skipped.append(line)
                text = "".join(cell.source.split("\n")[line - 1 : line]).strip()[:300]
                cell.fatal.append(Problem(death.kind, line=text))

    def _exchange(
        self,
        key: str,
        message: str,
        read: Callable[..., Answer],
        on_other: Callable[..., None] | None = None,
        idle_seconds: float = limits.IDLE_SECONDS,
    ) -> Answer:
        process = self._copies[key].process
        with self._watchdog.watching(process.pid, idle_seconds) as watch:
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
        ran_out = self._drop(key) in _OUT_OF_TIME or watch.cpu_seconds > limits.OVERRUN_SECONDS
        raise Died(watch.verdict or (ProblemKind.TOO_LONG if ran_out else ProblemKind.ENDED))

    def _drop(self, key: str) -> int:
        process = self._copies.pop(key).process
        ending = self._launcher.end(process.pid)
        process.channel.close()
        return ending


def _encoded(arguments: Sequence[tuple[Any, ...]]) -> str:
    """Encode a batch of arguments. Generated cases are the same for all, so they are kept."""
    if id(arguments) in _ENCODED:
        return _ENCODED[id(arguments)][1]
    text = wire.encode([each and wire.tagged(list(each)) for each in arguments])
    if type(arguments) is tuple and len(arguments) > 1:
        _ENCODED[id(arguments)] = arguments, text
    return text
