"""Confines a student's process on Linux. It takes all of these together."""

from __future__ import annotations

import ctypes
import os
import signal
import struct
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path

from . import landlock, seccomp
from .limits import limit_resources

_SET_PARENT_DEATH_SIGNAL, _GET_SECCOMP, _SET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 1, 21, 22, 38


def _prctl(option: int, *arguments: int) -> None:
    padded = (*arguments, 0, 0, 0, 0)[:4]
    if landlock.libc.prctl(option, *map(ctypes.c_ulong, padded)) < 0:
        raise OSError(ctypes.get_errno(), "prctl")


class Confinement:
    """Prepared once, and entered by each forked process."""

    def __init__(self, scratch: Path, secret: Iterable[Path]) -> None:
        self.missing: list[str] = []
        self._ruleset = self._filter = None
        try:
            self._ruleset = landlock.ruleset(scratch, secret)
        except OSError:
            self.missing.append("it can read and write your files (this kernel has no Landlock)")
        try:
            _prctl(_GET_SECCOMP)
            if steps := seccomp.program():
                self._steps = ctypes.create_string_buffer(steps)
                header = struct.pack("HP", len(steps) // 8, ctypes.addressof(self._steps))
                self._filter = ctypes.create_string_buffer(header)
        except OSError:
            pass
        if self._filter is None:
            self.missing.append("it can use the network and start or end processes (no seccomp)")
        # `import` lists each folder of packages once. Later it could not, as Pegboard is in one.
        PathFinder.find_spec("no such module")

    def enter(self) -> None:
        _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        _prctl(_SET_NO_NEW_PRIVILEGES, 1)
        limit_resources()
        if self._ruleset is not None:
            landlock.enter(self._ruleset)
            os.close(self._ruleset)
        # Root keeps no capability.
        landlock.libc.capset(struct.pack("Ii", 0x20080522, 0), bytes(24))
        if self._filter is not None:
            _prctl(_SET_SECCOMP, 2, ctypes.addressof(self._filter))
