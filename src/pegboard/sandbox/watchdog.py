"""Ends a student's process that its own limits have failed to stop.

A thread in the grader looks at the process four times a second, while it serves a request.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..kit.workspace import ProblemKind
from .launchers import kill
from .limits import REQUEST_SECONDS, SCRATCH_BYTES, SCRATCH_FILES, Settings

_PERIOD = 0.25  # seconds between two looks


@dataclass
class Watch:
    """One request to one process."""

    pid: int
    scratch: Path
    deadline: float  # as time.monotonic() counts
    idle_left: float  # seconds that it may still spend asleep
    settings: Settings
    verdict: ProblemKind | None = None  # why it was ended, if it was
    first_cpu: float | None = None  # its processor time at the first look
    last_cpu: float = 0.0  # and at the latest

    @property
    def cpu_seconds(self) -> float:
        return self.last_cpu - (self.first_cpu or 0.0)


class Watchdog:
    """Watches one request at a time: `with watchdog.watching(Watch(...))`."""

    def __init__(self) -> None:
        self._watch: Watch | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    @contextmanager
    def watching(self, watch: Watch) -> Iterator[None]:
        self._watch = watch
        try:
            yield
        finally:
            self._watch = None

    def close(self) -> None:
        self._closed.set()

    def _patrol(self) -> None:
        while not self._closed.wait(_PERIOD):
            with suppress(psutil.Error):
                if (watch := self._watch) and (verdict := self._judge(watch)):
                    watch.verdict = verdict
                    kill(watch.pid)

    def _judge(self, watch: Watch) -> ProblemKind | None:
        """Measure the process, and return the limit that it has passed, if any."""
        process = psutil.Process(watch.pid)
        # On Windows, a virtual environment's python.exe only starts the real one.
        if psutil.WINDOWS and (children := process.children()):
            process = children[0]
        times = process.cpu_times()
        cpu = times.user + times.system
        if watch.first_cpu is None:
            watch.first_cpu = cpu
        # A process that waits for a busy machine is runnable, not asleep, so load costs nothing.
        # Other systems do not tell the two apart, so they get ten times as long.
        if cpu - watch.last_cpu < 0.015:
            if not psutil.LINUX:
                watch.idle_left -= _PERIOD / 10
            elif process.status() == psutil.STATUS_SLEEPING:
                watch.idle_left -= _PERIOD
        watch.last_cpu = cpu
        if process.memory_info().rss > watch.settings.memory_bytes or _is_full(watch.scratch):
            return ProblemKind.TOO_BIG
        if time.monotonic() > watch.deadline:
            return ProblemKind.TOO_SLOW_IN_ALL
        overrun = watch.cpu_seconds > REQUEST_SECONDS + (watch.settings.cell_seconds or 0)
        return ProblemKind.TOO_LONG if overrun or watch.idle_left < 0 else None


def _is_full(scratch: Path) -> bool:
    """Tell whether a scratch folder holds too many bytes or too many files."""
    size = 0
    count = 0
    folders = [str(scratch)]
    for folder in folders:  # the list grows while it is read
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                size += entry.stat(follow_symlinks=False).st_size
                count += 1
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                if size > SCRATCH_BYTES or count > SCRATCH_FILES:
                    return True
    return False
