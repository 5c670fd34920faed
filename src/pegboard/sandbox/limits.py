"""Sets every limit on student code. Seconds are of processor time, unless a comment says otherwise.

The first two are defined in the kit, because a notebook enforces them too.
"""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import NamedTuple

from ..kit.clock import CALL_SECONDS as CALL_SECONDS
from ..kit.terminal import OUTPUT_LIMIT as OUTPUT_LIMIT

if sys.platform != "win32":
    import resource

# Time, as the clock in the student's process counts it. An effort multiplies CALL_SECONDS.
GRADING_ALLOWANCE = 3.0  # times the stated limit, so that what passed on a faster machine passes
BUILDING_EFFORT = 8  # for a statement that builds something, such as a table
PLAIN_TEST_EFFORT = 10  # for a test cell that runs in the student's process
FUNCTION_SECONDS = 200.0  # for all calls of one function together

# Time, for code that the clock cannot stop. Past these, the process is ended.
FUSE_SECONDS = 0.5  # beyond what the call was allowed
WINDOWS_FUSE_FACTOR = 5  # its timer also runs while others have the processor
OVERRUN_SECONDS = 10 * CALL_SECONDS  # a process that dies after this much was too slow
REQUEST_SECONDS = FUNCTION_SECONDS + 5
PROCESS_SECONDS = 2000

# Time by the wall clock.
START_SECONDS = 120  # for a new process to answer
IDLE_SECONDS = 3  # of waiting without computing
IDLE_SECONDS_IN_A_TEST = 30
# For one submission. A function may use half of what is left, so that a slow
# one cannot cost the others their turn. Only a machine at a standstill reaches this.
SUBMISSION_SECONDS = 1800.0
SEARCH_SECONDS = 400.0  # likewise, for one search for a faulty line. A count ends it long before

# How many processes one submission may crash. After that, its remaining checks fail untried.
MOST_DEATHS = 100
DEATHS_FOR_A_COSTLY_CELL = 10  # a statement that runs out of time or memory counts as this many

# Memory and files.
MEMORY_BYTES = 512_000_000
MEMORY_BYTES_WITH_LIBRARIES = 2_048_000_000  # room for numpy and pandas
FILE_BYTES = 10_000_000
OPEN_FILES = 256
SCRATCH_BYTES = 100_000_000
SCRATCH_FILES = 2000

# What comes back from the process.
MESSAGE_BYTES = 8_000_000
CELL_OUTPUT = 2000  # characters kept for each cell
CELL_PROBLEMS = 5  # problems kept for each cell
TEST_OUTPUT = 5000  # characters kept of each stream of a test cell
CELL_DISPLAYS = 12  # plots and tables kept for each cell
PICTURE_CHARACTERS = 600_000  # of one plot, in base 64


class Settings(NamedTuple):
    """What differs between the sandboxes of two assignments."""

    memory_bytes: int = MEMORY_BYTES
    libraries: tuple[str, ...] = ()  # slow to import, and so imported once for the whole class
    # For an ordinary nbgrader notebook, whose cells run as in a kernel: the time for each cell.
    cell_seconds: float | None = None


def limit_resources(memory_bytes: int) -> None:
    """Have the operating system limit this process, where it can."""
    if sys.platform == "win32":
        return
    limits = {
        resource.RLIMIT_AS: memory_bytes,
        resource.RLIMIT_FSIZE: FILE_BYTES,
        resource.RLIMIT_CPU: PROCESS_SECONDS,
        resource.RLIMIT_NOFILE: OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # it is lower already, or macOS does not have it
            resource.setrlimit(kind, (most, most))
