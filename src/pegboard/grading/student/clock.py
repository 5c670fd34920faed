"""Limits student code by processor time, which costs nothing and ignores a busy machine."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ...kit.limits import Guard, StepGuard

CALL_SECONDS = 1.0
FUNCTION_SECONDS = 45.0  # for all calls of one function together
_TICK = 0.05


class ClockGuard(Guard):
    _allowed = _call_left = 0.0
    total_left = FUNCTION_SECONDS
    # In a process of its own: end it if it stops ticking, as in one endless call of a built-in.
    fused = False

    @contextmanager
    def watching(self, effort: float) -> Iterator[None]:
        self._allowed = CALL_SECONDS * effort
        self.begin_call()
        handler = signal.signal(signal.SIGPROF, self._tick)
        timer = signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)
        self._set_fuse(self._allowed + 0.5)
        try:
            yield
        finally:
            self._set_fuse(0)
            signal.setitimer(signal.ITIMER_PROF, *timer)
            signal.signal(signal.SIGPROF, handler)

    def begin_call(self) -> None:
        self._call_left = self._allowed

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        self.total_left -= _TICK
        if not _is_importing(frame):  # a large library may take seconds, through nobody's fault
            self._call_left -= _TICK
        if min(self._call_left, self.total_left) < 0 and self.in_call():
            self.stop("too long")
        self._set_fuse(self._allowed + 0.5)

    def _set_fuse(self, seconds: float) -> None:
        if self.fused:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)  # its signal has no handler


def _is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_code.co_filename != "<frozen importlib._bootstrap>":
        frame = frame.f_back
    return frame is not None


def best_guard() -> type[Guard]:
    """Return the clock where there is one. Windows has none, so steps are counted there."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    return ClockGuard if hasattr(signal, "setitimer") and on_main_thread else StepGuard
