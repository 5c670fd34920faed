"""Limits which files a process may open, with Linux's Landlock."""

from __future__ import annotations

import ctypes
import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE, _MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 0b11 << 4, 1 << 7, 1 << 8, 1 << 13, 1 << 14
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCRATCH_RIGHTS = _FILE_RIGHTS | _READ_DIR | _REMOVE | _MAKE_DIR | _MAKE_FILE | _REFER
_O_PATH = 0o10000000  # a Python built for an old libc has no os.O_PATH

libc = ctypes.CDLL(None, use_errno=True)


def _syscall(number: int, *arguments: int | bytes | None) -> int:
    wide = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = libc.syscall(ctypes.c_long(number), *wide)
    if result < 0:
        raise failure_of("Landlock")
    return result


def failure_of(call: str) -> OSError:
    """Return the error of the last call into libc."""
    return OSError(ctypes.get_errno(), f"{call}: {os.strerror(ctypes.get_errno())}")


def ruleset(scratch: Path, libraries: Iterable[Path]) -> int:
    """Return a descriptor for `enter`. Raises OSError where there is no Landlock."""
    version = _syscall(_CREATE_RULESET, None, 0, 1)
    handled = (1 << {1: 13, 2: 14}.get(version, 15)) - 1
    descriptor = _syscall(_CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    rules = dict.fromkeys(libraries, _READ_FILE | _READ_DIR)
    for path, rights in (
        rules | {Path(os.devnull): _FILE_RIGHTS, scratch: _SCRATCH_RIGHTS}
    ).items():
        with suppress(PermissionError):  # what this user cannot reach needs no rule
            opened = os.open(path, _O_PATH)
            allowed = rights & handled & (-1 if path.is_dir() else _FILE_RIGHTS)
            _syscall(_ADD_RULE, descriptor, 1, struct.pack("=Qi", allowed, opened), 0)
            os.close(opened)
    return descriptor


def enter(descriptor: int) -> None:
    _syscall(_RESTRICT_SELF, descriptor, 0)
