"""Times a command, and watches the memory of all its processes together."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the sum over all processes, with shared pages counted once


def measured(folder: Path, *command: str) -> Measured:
    began, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    installed = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as pip leaves a package: compiled
    process = psutil.Popen(
        [sys.executable, "-m", *command], cwd=folder, env=installed, stdout=quiet, stderr=quiet
    )
    while True:
        with suppress(psutil.TimeoutExpired):
            if status := process.wait(0.5):
                sys.exit(f"`{' '.join(command)}` failed with status {status} in {folder}")
            return Measured(time.perf_counter() - began, peak / 1e6)
        peak = max(peak, sum(map(_memory, [process, *process.children(recursive=True)])))


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        info = process.memory_full_info()
        return int(getattr(info, "pss", info.rss))
    return 0
