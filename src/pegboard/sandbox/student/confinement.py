"""Confines a student's process on Linux. It takes all of these together."""

from __future__ import annotations

import ctypes
import os
import signal
import struct
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path

from ..limits import limit_resources
from . import landlock, seccomp

_SET_PARENT_DEATH_SIGNAL, _GET_SECCOMP, _SET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 1, 21, 22, 38
_NOBODY = 65534  # the user and the group that own nothing


def _prctl(option: int, *arguments: int) -> None:
    padded = (*arguments, 0, 0, 0, 0)[:4]
    if landlock.libc.prctl(option, *map(ctypes.c_ulong, padded)) < 0:
        raise landlock.failure_of("seccomp" if option == _SET_SECCOMP else "prctl")


def _become_nobody() -> None:
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)


def _nobody_can_work(scratch: Path, libraries: list[Path]) -> bool:
    """Try it in a child. It fails for all but root, and where Python lives under /root."""
    if (child := os.fork()) == 0:
        try:
            _become_nobody()
            os._exit(not (scratch.exists() and all(os.access(each, os.R_OK) for each in libraries)))
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


class Confinement:
    """Prepared once, and entered by each forked process."""

    def __init__(self, scratch: Path, secret: Iterable[Path]) -> None:
        self.missing: list[str] = []
        self._scratch = scratch
        self._ruleset = self._filter = None
        libraries = list(landlock.readable(secret))
        self._as_nobody = _nobody_can_work(scratch, libraries)
        try:
            self._ruleset = landlock.ruleset(scratch, libraries)
        except OSError:
            files = "the files that are open to all users" if self._as_nobody else "your files"
            self.missing.append(f"it can read and write {files} (this kernel has no Landlock)")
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

    def hand_over_scratch(self) -> None:
        """Give the scratch folder, with the assignment's data files, to the student's user."""
        if self._as_nobody:
            for path in (self._scratch, *self._scratch.rglob("*")):
                os.lchown(path, _NOBODY, _NOBODY)

    def enter(self) -> None:
        """Raises OSError if any step is refused."""
        if self._as_nobody:
            _become_nobody()  # first, as it clears the next setting
        _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        _prctl(_SET_NO_NEW_PRIVILEGES, 1)
        limit_resources()
        if self._ruleset is not None:
            landlock.enter(self._ruleset)
            os.close(self._ruleset)
        # Root keeps no capability.
        if landlock.libc.capset(struct.pack("Ii", 0x20080522, 0), bytes(24)) < 0:
            raise landlock.failure_of("capset")
        if self._filter is not None:
            _prctl(_SET_SECCOMP, 2, ctypes.addressof(self._filter))
