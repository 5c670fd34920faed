"""Stops a student's function that will not stop by itself, even under a bare `except:`.

`Guard.stop` raises `Stop`, which the student's code may catch. So the guard also gives each of the
student's frames a trace function that raises `Stop` again at the next line. Python removes a trace
function that raises, and at that moment the guard installs a new one.
"""

from __future__ import annotations

import dis
import functools
import sys
import threading
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, NoReturn

from .values import plain
from .workspace import ProblemKind


class Stop(BaseException):
    """Unwinds the student's code. It may be swallowed, so the reason is kept in the guard."""


@functools.lru_cache(maxsize=512)
def jumps_to_self(code: CodeType) -> frozenset[int]:
    """Return the bytecode offset of each `while True: pass`, for which no line is traced."""
    return frozenset(
        step.offset
        for step in dis.get_instructions(code)
        if step.opname.startswith("JUMP") and step.argval == step.offset
    )


class _Tripwire(functools.partial):  # type: ignore[type-arg]
    """A trace function that raises. When Python discards it, it has the guard set a new one."""

    guard: Guard

    def __del__(self) -> None:
        self.guard.arm()


class Guard:
    """Makes a stop stick: once there is a reason, each further line of student code raises."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.reason: ProblemKind | None = None
        self._namespace = namespace
        self._thread = threading.get_ident()
        self._earlier_tracer = sys.gettrace()

    def end_call(self) -> ProblemKind | None:
        """Return why the call was stopped, if it was."""
        reason, self.reason = self.reason, None
        if sys.gettrace() is not self._earlier_tracer:
            sys.settrace(self._earlier_tracer)
        return reason

    def stop(self, reason: ProblemKind) -> NoReturn:
        """End the current call. If there is a reason already, that one stays."""
        self.reason = self.reason or reason
        self.arm()
        raise Stop

    def arm(self) -> None:
        """Make the student's next line raise, if there is a reason to stop."""
        if self.reason and threading.get_ident() == self._thread:
            sys.settrace(self._wire)
            for frame in self.student_frames():
                self._wire(frame)

    def student_frames(self) -> Iterator[FrameType]:
        """Yield the frames of student code inside the current call, innermost first."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not enter_student_code.__code__:
            if frame.f_globals is self._namespace:
                yield frame
            frame = frame.f_back

    def in_call(self) -> bool:
        """Tell whether this thread is inside a call of the student's code."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not enter_student_code.__code__:
            frame = frame.f_back
        return frame is not None

    def _wire(self, frame: FrameType, *_event: Any) -> None:
        """Give a frame of the student's a tripwire, unless it has one."""
        if (
            frame.f_globals is self._namespace
            and not isinstance(frame.f_trace, _Tripwire)
            and self.in_call()
        ):
            wire = _Tripwire(self._trip)
            wire.guard = self
            frame.f_trace = wire
            if self.reason != ProblemKind.WAITING:  # from `input`, a new line always comes first
                frame.f_trace_opcodes = bool(jumps_to_self(frame.f_code))

    def _trip(self, frame: FrameType, event: str, _argument: Any) -> None:
        spinning = event == "opcode" and frame.f_lasti in jumps_to_self(frame.f_code)
        if self.reason and (event == "line" or spinning):
            raise Stop


def enter_student_code(function: Any, arguments: Any) -> Any:
    """Call `function`. This frame marks where a stop ends: the cell around it runs on."""
    return plain(function(*arguments))
