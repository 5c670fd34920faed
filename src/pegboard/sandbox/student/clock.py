"""Times calls at grading, and allows more than the notebook's clock does."""

from __future__ import annotations

import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ...kit.clock import Clock
from ...kit.workspace import ProblemKind
from ..limits import FUNCTION_SECONDS, FUSE_SECONDS, GRADING_ALLOWANCE, WINDOWS_FUSE_FACTOR


class GradingClock(Clock):
    allowance = GRADING_ALLOWANCE
    total_left = FUNCTION_SECONDS  # for all calls together
    # In a process of its own: end it if it cannot be stopped, as in one endless call of a built-in.
    fused = False

    @contextmanager
    def watching(self, effort: float) -> Iterator[None]:
        with super().watching(effort):
            self._set_fuse(self._allowed + FUSE_SECONDS)
            try:
                yield
            finally:
                self._set_fuse(0)

    def _charge(self, frame: FrameType | None) -> ProblemKind | None:
        earlier, reason = self._read_at, super()._charge(frame)
        self.total_left -= self._read_at - earlier
        reason = reason or (ProblemKind.TOO_SLOW_IN_ALL if self.total_left < 0 else None)
        if not (reason and self.in_call()):
            self._set_fuse(self._allowed + FUSE_SECONDS)
        return reason

    def _set_fuse(self, seconds: float) -> None:
        if not self.fused:
            return
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)  # its signal has no handler
        elif seconds:
            faulthandler.dump_traceback_later(WINDOWS_FUSE_FACTOR * seconds, file=2, exit=True)
        else:
            faulthandler.cancel_dump_traceback_later()
