"""Limits which files a process may open, with Linux's Landlock.

`ruleset` builds the rules once, and each forked process calls `enter` to be bound by them.
"""

from __future__ import annotations

import ctypes
import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_FOR_VERSION = 1  # a flag of _CREATE_RULESET
_PATH_BENEATH = 1  # the kind of rule that covers a file, or a folder with all in it
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE, _MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 0b11 << 4, 1 << 7, 1 << 8, 1 << 13, 1 << 14
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCRATCH_RIGHTS = _FILE_RIGHTS | _READ_DIR | _REMOVE | _MAKE_DIR | _MAKE_FILE | _REFER
_O_PATH = 0o10000000  # a Python built for an old libc has no os.O_PATH

libc = ctypes.CDLL(None, use_errno=True)


def _syscall(number: int, *arguments: int | bytes | None) -> int:
    """Make one of Landlock's system calls, and return its result. Raises OSError on failure."""
    wide = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    result: int = libc.syscall(ctypes.c_long(number), *wide)
    if result < 0:
        raise failure_of("Landlock")
    return result


def failure_of(call: str) -> OSError:
    """Return the error of the last call into libc."""
    return OSError(ctypes.get_errno(), f"{call}: {os.strerror(ctypes.get_errno())}")


def ruleset(scratch: Path, libraries: Iterable[Path]) -> int:
    """Allow writing in `scratch` and reading `libraries`, and return the rules' descriptor.

    Raises OSError where there is no Landlock.
    """
    version = _syscall(_CREATE_RULESET, None, 0, _ASK_FOR_VERSION)
    # A right that the rules handle is refused unless a rule allows it. Newer versions know more.
    right_count = {1: 13, 2: 14}.get(version, 15)
    handled = (1 << right_count) - 1
    descriptor = _syscall(_CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    rules = dict.fromkeys(libraries, _READ_FILE | _READ_DIR)
    rules[Path(os.devnull)] = _FILE_RIGHTS
    rules[scratch] = _SCRATCH_RIGHTS
    for path, rights in rules.items():
        with suppress(PermissionError):  # what this user cannot reach needs no rule
            opened = os.open(path, _O_PATH)
            allowed = rights & handled
            if not path.is_dir():
                allowed &= _FILE_RIGHTS
            _syscall(_ADD_RULE, descriptor, _PATH_BENEATH, struct.pack("=Qi", allowed, opened), 0)
            os.close(opened)
    return descriptor


def enter(descriptor: int) -> None:
    """Bind this process by a ruleset, for good."""
    _syscall(_RESTRICT_SELF, descriptor, 0)
