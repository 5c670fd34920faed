"""Limits a call by processor time, in the notebook and at grading. A busy machine costs nothing.

`best_clock` picks one of two clocks. `Clock` has a signal interrupt the student's code now and
then. `TracingClock` is for where no signal arrives. Either stops the call through `guard.py`.
"""

from __future__ import annotations

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import perf_counter, process_time
from types import FrameType
from typing import Any

from .guard import Guard, jumps_to_self
from .workspace import Problem, ProblemKind

CALL_SECONDS = 0.5  # for one call, times its effort. The notebooks state this limit.
_TICK = 0.05  # seconds between two readings of the time
_ROOM = 50  # frames that a tick may use beyond the recursion limit
_STEPS_BETWEEN_READINGS = 64


class Clock(Guard):
    """Stops a call that is too slow. A signal has it read the time at each tick."""

    allowance = 1.0  # how many times the stated limit a call may really take
    now = staticmethod(process_time)
    _allowed = 0.0  # seconds for each call
    _call_left = 0.0  # seconds left for the current call
    _read_at = 0.0  # when the time was last read
    _lent = 0  # frames that were added to the recursion limit

    @contextmanager
    def watching(self, effort: float) -> Iterator[None]:
        """Surround a batch of calls, each of which may take `effort` times the usual time."""
        self._allowed = self._call_left = CALL_SECONDS * effort * self.allowance
        self._read_at = self.now()
        try:
            with self._ticking():
                yield
        finally:
            self._take_back_room()

    def begin_call(self) -> None:
        self._call_left = self._allowed

    def _charge(self, frame: FrameType | None) -> ProblemKind | None:
        """Count the time since the last tick, and return the reason to stop, if there is one."""
        earlier, self._read_at = self._read_at, self.now()
        if not _is_importing(frame):  # a large library may take seconds, through nobody's fault
            self._call_left -= self._read_at - earlier
        return ProblemKind.TOO_LONG if self._call_left < 0 else None

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        """Handle the timer's signal: count the time, and stop the call if it has none left."""
        if frame and frame.f_globals is Guard.stop.__globals__ and self.reason:
            return  # a stop is under way
        # Endless recursion under a bare `except:` leaves no room on the stack to stop it.
        sys.setrecursionlimit(sys.getrecursionlimit() + _ROOM)
        self._lent += _ROOM
        reason = self._charge(frame)
        if reason and self.in_call():
            self.stop(reason)
        with suppress(RecursionError):
            self._take_back_room()

    def _take_back_room(self) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() - self._lent)
        self._lent = 0

    if sys.platform == "win32":

        @contextmanager
        def _ticking(self) -> Iterator[None]:
            """Windows has no timer signal, so a thread imitates one."""

            def send_ticks() -> None:
                while not over.wait(_TICK):
                    _thread.interrupt_main(signal.SIGBREAK)

            over = threading.Event()
            sender = threading.Thread(target=send_ticks, daemon=True)
            handler = signal.signal(signal.SIGBREAK, self._tick)
            sender.start()
            try:
                yield
            finally:
                over.set()
                sender.join()
                signal.signal(signal.SIGBREAK, handler or signal.SIG_DFL)

    else:

        @contextmanager
        def _ticking(self) -> Iterator[None]:
            """Have a timer signal call `_tick`, and put the earlier handler back afterwards."""
            handler = signal.signal(signal.SIGPROF, self._tick)
            timer = signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_PROF, *timer)
                signal.signal(signal.SIGPROF, handler or signal.SIG_DFL)


class TracingClock(Clock):
    """Reads the time from a trace function, where no signal arrives: in a browser or a thread."""

    allowance = 5.0  # tracing slows the code down
    now = staticmethod(perf_counter)
    _steps = 0
    _depth_left = 0  # how much deeper the student's calls may nest

    @contextmanager
    def _ticking(self) -> Iterator[None]:
        yield

    def begin_call(self) -> None:
        self._call_left = self._allowed
        self._read_at = self.now()
        # At Python's own limit the tracer would fail too, and nothing would count any more.
        self._depth_left = sys.getrecursionlimit() - 200
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        """Trace the start of a function. Only the student's functions are traced line by line."""
        if frame.f_globals is not self._namespace:
            self._step(frame)
            if self.reason == ProblemKind.TOO_LONG and next(self.student_frames(), None):
                self.stop(self.reason)  # a library's own loop may never come back
            return None
        self._depth_left -= 1
        if self._depth_left < 0:
            return self._run_out(ProblemKind.TOO_DEEP)
        frame.f_trace_opcodes = bool(jumps_to_self(frame.f_code))
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _argument: Any) -> None:
        if event == "return":
            self._depth_left += 1
        self._step(frame)

    def _step(self, frame: FrameType) -> None:
        self._steps += 1
        if self._steps % _STEPS_BETWEEN_READINGS != 0:
            return
        if reason := self._charge(frame):
            self._run_out(reason)

    def _run_out(self, reason: ProblemKind) -> None:
        """Stop at the student's next line. Raising here would switch the tracing off."""
        self.reason = self.reason or reason
        self.arm()


def _is_importing(frame: FrameType | None) -> bool:
    """Tell whether a frame runs inside an `import`."""
    while frame and frame.f_code.co_filename != "<frozen importlib._bootstrap>":
        frame = frame.f_back
    return frame is not None


def best_clock(namespace: dict[str, Any]) -> Clock:
    """Return the fastest clock that works here."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    # Python 3.10 handles no signal in a loop that begins with `try`.
    has_signals = on_main_thread and sys.platform != "emscripten" and sys.version_info >= (3, 11)
    return Clock(namespace) if has_signals else TracingClock(namespace)


def with_limit(problem: Problem, effort: float) -> Problem:
    """Add the limit that a call has run into, if it was too slow."""
    if problem.kind != ProblemKind.TOO_LONG:
        return problem
    seconds = CALL_SECONDS * effort
    unit = "second" if seconds == 1 else "seconds"
    return problem._replace(limit=f"{seconds:g} {unit}")
