"""Runs a student's process where there is no fork and no Landlock: limited, but not confined."""

from __future__ import annotations

import os

from ..limits import limit_resources
from .server import preload, serve


def main(course_root: str, modules: list[str]) -> None:
    preload(course_root, modules)
    reading, writing, nowhere = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    limit_resources()
    serve(reading, writing)
