"""Lists the files that student code may read: Python's libraries, and nothing secret."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

_SYSTEM_PATHS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo"),
    *("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"),
)
_COPIES_OF_PEGBOARD = ("lib*/python*/*-packages/pegboard*", "Lib/site-packages/pegboard*")


def package_folders() -> list[Path]:
    """Return the folders in which packages are installed, such as `site-packages`."""
    return [Path(entry).resolve() for entry in sys.path if entry.endswith("-packages")]


def readable(secret: Iterable[Path]) -> list[Path]:
    """Return the libraries that Python needs, less every copy of Pegboard and all in `secret`.

    Landlock can only allow, so a folder that holds something secret is allowed item by item.
    """
    hidden = {path.resolve() for path in (*secret, *_copies_of_pegboard())}
    roots = [*map(Path, _SYSTEM_PATHS), Path(os.__file__).parent, *package_folders()]
    roots += [Path(sys.base_prefix, name) for name in ("lib", "DLLs")]
    distinct_roots = {path.resolve() for path in roots}
    return [path for root in distinct_roots for path in _without(root, hidden)]


def _copies_of_pegboard() -> Iterator[Path]:
    """Yield each place in which Pegboard is installed. A package holds the course's solutions."""
    yield Path(__file__).parents[2]
    for folder in package_folders():
        yield from folder.glob("pegboard*")
    for prefix in {sys.base_prefix, sys.prefix, "/usr", "/usr/local"}:
        for pattern in _COPIES_OF_PEGBOARD:
            yield from Path(prefix).glob(pattern)


def _without(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Yield paths that together cover everything under `path`, except what is `hidden`."""
    if path in hidden or path.is_symlink():
        return
    if any(secret.is_relative_to(path) for secret in hidden):
        if path.is_dir():
            for child in path.iterdir():
                yield from _without(child, hidden)
    elif path.exists():
        yield path
