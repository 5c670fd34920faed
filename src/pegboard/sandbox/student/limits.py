"""The resource limits of a student's process, on every system that has them."""

from __future__ import annotations

import sys
from contextlib import suppress

MEMORY_BYTES = 512_000_000
FILE_BYTES = 10_000_000
PROCESS_SECONDS = 2000


def limit_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in {
        resource.RLIMIT_AS: MEMORY_BYTES,
        resource.RLIMIT_FSIZE: FILE_BYTES,
        resource.RLIMIT_CPU: PROCESS_SECONDS,
        resource.RLIMIT_NOFILE: 64,
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError, OSError):  # it is lower already, or macOS does not have it
            resource.setrlimit(kind, (most, most))
