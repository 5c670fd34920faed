"""Gives a call a temporary folder that holds the files of its example.

Nothing is ever written into the notebook's own folder, where a student's file may have that name.
"""

from __future__ import annotations

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from .workspace import Files

_MOST_COPIED = 50_000_000  # bytes, of the notebook's own files


def as_files(files: Mapping[str, str]) -> Files:
    """Check an author's `files=`, and return it as a request holds it."""
    for name, text in files.items():
        path = PureWindowsPath(name)  # which knows both kinds of slash
        if path.anchor or ".." in path.parts or not path.parts:
            raise ValueError(f"files= needs names inside the call's folder, but has {name!r}.")
        if not isinstance(text, str):
            raise TypeError(f"files= needs the text of {name} as a string.")
    return tuple(files.items())


@contextmanager
def in_folder_with(files: Files, code: str = "") -> Iterator[None]:
    """Work in a new folder with these files, and copies of the notebook's that `code` names."""
    if not files:
        yield
        return
    home = Path.cwd()
    with tempfile.TemporaryDirectory(prefix="pegboard-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        for name, text in files:
            _write(folder / name, text.encode())
        _copy_named_files(home, folder, code)
        sys.path.append(str(home))  # a function may import a module from beside the notebook
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(home)
            with suppress(ValueError):
                sys.path.remove(str(home))


def _copy_named_files(home: Path, folder: Path, code: str) -> None:
    """Copy each file or folder whose name begins a string in `code`, such as a data file."""
    room = _MOST_COPIED
    for entry in home.iterdir():
        if not re.search(rf"""['"](\./)?{re.escape(entry.name)}['"/\\]""", code):
            continue
        for path in entry.rglob("*") if entry.is_dir() else [entry]:
            copy = folder / path.relative_to(home)
            with suppress(OSError):
                if path.is_file() and not copy.exists() and path.stat().st_size <= room:
                    room -= path.stat().st_size
                    _write(copy, path.read_bytes())


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
