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
    """The notebook's clock, with more time for a call and a limit on all calls together.

    It also sets a fuse: a timer of the operating system that kills the process. That ends code
    which the clock cannot interrupt, such as one endless call of a built-in function.
    """

    allowance = GRADING_ALLOWANCE
    total_left = FUNCTION_SECONDS  # for all calls together
    fused = False  # only a process that serves nothing but student code may be killed

    @contextmanager
    def watching(self, effort: float) -> Iterator[None]:
        with super().watching(effort):
            self._set_fuse(self._allowed + FUSE_SECONDS)
            try:
                yield
            finally:
                self._set_fuse(0)

    def _charge(self, frame: FrameType | None) -> ProblemKind | None:
        """Count the time since the last reading, and return the limit that is passed, if any."""
        earlier = self._read_at
        reason = super()._charge(frame)
        self.total_left -= self._read_at - earlier
        if not reason and self.total_left < 0:
            reason = ProblemKind.TOO_SLOW_IN_ALL
        if not (reason and self.in_call()):
            self._set_fuse(self._allowed + FUSE_SECONDS)
        return reason

    def _set_fuse(self, seconds: float) -> None:
        """Have the process killed after this many more seconds. 0 cancels that."""
        if not self.fused:
            return
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)  # its signal has no handler
        elif seconds:
            faulthandler.dump_traceback_later(WINDOWS_FUSE_FACTOR * seconds, file=2, exit=True)
        else:
            faulthandler.cancel_dump_traceback_later()
