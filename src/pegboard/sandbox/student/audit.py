"""Confines student code with an audit hook, where the operating system cannot.

Python reports each use of a file, a socket or another program to the hook, which refuses it. That
stops accidents and plain mischief. It is no hard boundary: the hook lives in the student's own
process, and a compiled library acts without reporting.
"""

from __future__ import annotations

import ctypes
import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from .libraries import package_folders

# Each event that changes files, and the positions of its arguments that are paths.
_CHANGES = {
    **dict.fromkeys(("os.chflags", "os.chmod", "os.chown", "os.truncate", "os.utime"), (0,)),
    **dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "sqlite3.connect"), (0,)),
    **dict.fromkeys(("os.removexattr", "os.setxattr", "_winapi.CreateFile"), (0,)),
    **dict.fromkeys(("os.link", "os.rename", "_winapi.CopyFile2"), (0, 1)),
}
_LISTINGS = ("os.listdir", "os.scandir")
# An event whose name starts with one of these is always refused.
_REFUSED = (
    *("socket.", "subprocess.", "_winapi.", "winreg.", "webbrowser.", "_posixsubprocess."),
    *("os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
    *("os.symlink", "resource.setrlimit", "resource.prlimit", "signal.pthread_kill"),
    *("sqlite3.load_extension", "sqlite3.enable_load_extension"),
)
_FOREIGN_CODE = ("ctypes.dlopen", "ctypes.dlsym")
# Python reports nothing when these are called, so they are replaced.
_UNREPORTED = {
    "_posixsubprocess": ("fork_exec",),
    "os": ("mkfifo", "mknod"),
    "posix": ("mkfifo", "mknod"),
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC


def confine(scratch: Path, libraries: Iterable[Path]) -> None:
    """From now on, let this process write only in `scratch`, and read only that and `libraries`."""
    for module, names in _UNREPORTED.items():
        with suppress(ImportError):
            vars(import_module(module)).update(dict.fromkeys(names, _refuse))
    sys.addaudithook(_Hook(scratch, libraries))


def _refuse(*_arguments: Any, **_options: Any) -> NoReturn:
    raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


class _Hook:
    """The audit hook. Python calls it with each event, and it raises PermissionError to refuse."""

    def __init__(self, scratch: Path, libraries: Iterable[Path]) -> None:
        self._scratch = scratch.resolve()
        self._libraries = frozenset(libraries)
        # `import` lists these folders, though some of what they hold may not be read.
        self._listable = {*package_folders(), Path(os.__file__).resolve().parent}

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            is_allowed = self._may_open(arguments[0], arguments[2])
        elif event in _LISTINGS:
            is_allowed = self._may_list(arguments[0])
        elif event in _CHANGES:
            is_allowed = all(self._may_write(arguments[index]) for index in _CHANGES[event])
        elif event in _FOREIGN_CODE:
            is_allowed = self._is_called_by_a_library()
        else:
            is_allowed = not event.startswith(_REFUSED)
        if not is_allowed:
            _refuse()

    def _may_open(self, file: Any, flags: int) -> bool:
        if self._may_write(file):
            return True
        path = _resolved(file)
        # An open folder would let later calls name files in it by a path that looks like our own.
        return not (flags & _WRITING) and self._is_library(path) and not path.is_dir()

    def _may_list(self, folder: Any) -> bool:
        if folder is None or self._may_write(folder):
            return True
        path = _resolved(folder)
        return path in self._listable or self._is_library(path)

    def _may_write(self, file: Any) -> bool:
        if isinstance(file, int) or file in (os.devnull, ":memory:"):  # an int is open already
            return True
        return _resolved(file).is_relative_to(self._scratch)

    def _is_library(self, path: Path) -> bool:
        return not self._libraries.isdisjoint((path, *path.parents))

    def _is_called_by_a_library(self) -> bool:
        """Tell whether installed code asks for a system library, as IPython does on Windows."""
        frame = sys._getframe(2)
        while frame.f_back and frame.f_globals is vars(ctypes):
            frame = frame.f_back
        return self._is_library(_resolved(frame.f_code.co_filename))


def _resolved(file: Any) -> Path:
    """Return the real path of a file that is named by text, bytes or a Path."""
    return Path(os.path.realpath(os.fsdecode(file)))
