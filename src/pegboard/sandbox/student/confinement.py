"""Confines a student's process on Linux. It takes all of these together."""

from __future__ import annotations

import ctypes
import os
import signal
import struct
from collections.abc import Iterable, Sequence
from importlib.machinery import PathFinder
from pathlib import Path

from ..limits import limit_resources
from . import audit, landlock, seccomp
from .libraries import readable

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
    """Prepared once, and entered by each forked process with one of the scratch folders."""

    def __init__(self, scratch_folders: Sequence[Path], secret: Iterable[Path]) -> None:
        self.missing: list[str] = []  # what the kernel cannot enforce here
        self._rulesets: dict[Path, int] = {}
        self._filter = None
        self._libraries = readable(secret)
        self._as_nobody = _nobody_can_work(scratch_folders[0], self._libraries)
        try:
            for folder in scratch_folders:
                self._rulesets[folder] = landlock.ruleset(folder, self._libraries)
        except OSError:
            self.missing.append("files (this kernel has no Landlock)")
        try:
            _prctl(_GET_SECCOMP)
            if steps := seccomp.program():
                self._steps = ctypes.create_string_buffer(steps)
                header = struct.pack("HP", len(steps) // 8, ctypes.addressof(self._steps))
                self._filter = ctypes.create_string_buffer(header)
        except OSError:
            pass
        if self._filter is None:
            self.missing.append("the network and other programs (no seccomp)")
        # `import` lists each folder of packages once. Later it could not, as Pegboard is in one.
        PathFinder.find_spec("no such module")

    def hand_over(self, scratch: Path) -> None:
        """Give the scratch folder, with the assignment's data files, to the student's user."""
        if self._as_nobody:
            for path in (scratch, *scratch.rglob("*")):
                os.lchown(path, _NOBODY, _NOBODY)

    def enter(self, scratch: Path) -> None:
        """Confine this process to `scratch`. Raises OSError if any step is refused."""
        if self._as_nobody:
            _become_nobody()  # first, as it clears the next setting
        _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        _prctl(_SET_NO_NEW_PRIVILEGES, 1)
        limit_resources()
        if self._rulesets:
            landlock.enter(self._rulesets[scratch])
        for ruleset in self._rulesets.values():
            os.close(ruleset)
        # Root keeps no capability.
        if landlock.libc.capset(struct.pack("Ii", 0x20080522, 0), bytes(24)) < 0:
            raise landlock.failure_of("capset")
        if self._filter is not None:
            _prctl(_SET_SECCOMP, 2, ctypes.addressof(self._filter))
        if self.missing:
            audit.confine(scratch, self._libraries)
