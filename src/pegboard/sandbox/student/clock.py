"""The clock at grading, which allows more time than the notebook's."""

from __future__ import annotations

import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ...kit.clock import Clock

FUNCTION_SECONDS = 200.0  # for all calls of one function together


class GradingClock(Clock):
    allowance = 3.0  # so that what passed on a faster machine passes here
    total_left = FUNCTION_SECONDS
    # In a process of its own: end it if it cannot be stopped, as in one endless call of a built-in.
    fused = False

    @contextmanager
    def watching(self, effort: float) -> Iterator[None]:
        with super().watching(effort):
            self._set_fuse(self._allowed + 0.5)
            try:
                yield
            finally:
                self._set_fuse(0)

    def _keep_going(self) -> None:
        self._set_fuse(self._allowed + 0.5)

    def _set_fuse(self, seconds: float) -> None:
        if not self.fused:
            return
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)  # its signal has no handler
        elif seconds:  # this timer also runs while others have the processor
            faulthandler.dump_traceback_later(5 * seconds, file=2, exit=True)
        else:
            faulthandler.cancel_dump_traceback_later()
