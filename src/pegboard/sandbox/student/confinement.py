"""Confines a student's process on Linux.

It combines an unprivileged user, resource limits, Landlock for files and seccomp for system calls.
Where the kernel lacks one of the last two, the audit hook stands in.
"""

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
_SECCOMP_FILTER_MODE = 2
_CAPABILITY_VERSION_3 = 0x20080522


def _prctl(option: int, *arguments: int) -> None:
    """Change a setting of this process with Linux's `prctl`. Raises OSError if it is refused."""
    padded = (*arguments, 0, 0, 0, 0)[:4]
    if landlock.libc.prctl(option, *map(ctypes.c_ulong, padded)) < 0:
        raise landlock.failure_of("seccomp" if option == _SET_SECCOMP else "prctl")


def _become_nobody() -> None:
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)


def _nobody_can_work(scratch: Path, libraries: list[Path]) -> bool:
    """Tell whether this process can become the user `nobody`, and still read what it needs.

    A child tries it. It fails unless we are root, and also if Python is installed under /root.
    """
    if (child := os.fork()) == 0:
        try:
            _become_nobody()
            can_read = all(os.access(library, os.R_OK) for library in libraries)
            os._exit(0 if scratch.exists() and can_read else 1)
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
        # Let `import` cache the listing of each package folder now. Once confined, the process may
        # not list the one in which Pegboard is installed.
        PathFinder.find_spec("no such module")

    def hand_over(self, scratch: Path) -> None:
        """Give the scratch folder, with the assignment's data files, to the student's user."""
        if self._as_nobody:
            for path in (scratch, *scratch.rglob("*")):
                os.lchown(path, _NOBODY, _NOBODY)

    def enter(self, scratch: Path, memory_bytes: int) -> None:
        """Confine this process to `scratch`. Raises OSError if any step is refused."""
        if self._as_nobody:
            _become_nobody()  # first, as it clears the next setting
        _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        _prctl(_SET_NO_NEW_PRIVILEGES, 1)
        limit_resources(memory_bytes)
        if self._rulesets:
            landlock.enter(self._rulesets[scratch])
        for ruleset in self._rulesets.values():
            os.close(ruleset)
        # Root keeps no capability.
        if landlock.libc.capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)) < 0:
            raise landlock.failure_of("capset")
        if self._filter is not None:
            _prctl(_SET_SECCOMP, _SECCOMP_FILTER_MODE, ctypes.addressof(self._filter))
        if self.missing:
            audit.confine(scratch, self._libraries)
