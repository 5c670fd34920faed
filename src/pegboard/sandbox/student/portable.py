"""Runs a student's process where there is no fork and no Landlock, as on macOS and Windows."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from ..limits import Settings, limit_resources
from . import audit
from .libraries import readable
from .server import preload, serve


def main(secret: list[str], games: tuple[str, list[str]], fields: Any) -> None:
    """Serve the grader on standard input and output. The working folder is the scratch folder."""
    settings = Settings(*fields)
    preload(*games, settings)
    # The pipes get new descriptors, so that nothing that the student prints can reach the grader.
    reading, writing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    limit_resources(settings.memory_bytes)
    audit.confine(Path.cwd(), readable(map(Path, secret)))
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    serve(reading, writing, settings)
