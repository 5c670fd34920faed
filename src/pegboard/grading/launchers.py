"""Starts students' processes: forked and confined on Linux, started anew elsewhere."""

from __future__ import annotations

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import psutil

from ..errors import PegboardError
from .student.scratch import empty
from .student.wire import Channel

_ROOM_FOR_CELLS = 50_000  # characters on a command line
_PORTABLE_WARNING = "it can read and write your files, use the network and start processes"


class StudentProcess(NamedTuple):
    pid: int
    channel: Channel


class Launcher(Protocol):
    scratch: Path
    missing: list[str]  # what student code can still do here

    def launch(self) -> StudentProcess: ...

    def end(self, pid: int) -> int:
        """End a process if it still runs, and return the number of the signal that ended it."""

    def reset(self) -> None:
        """End every process that was launched, and empty the scratch folder."""

    def close(self) -> None: ...


def best_launcher(secret: Sequence[Path], public_cells: Sequence[tuple[str, bool]]) -> Launcher:
    """`public_cells` are in every notebook, as (source, is it locked)."""
    if sys.platform == "linux" and not os.environ.get("PEGBOARD_PORTABLE"):
        return ForkingLauncher(secret, public_cells)
    return PortableLauncher()


def _start(module: str, arguments: tuple[Any, ...], **options: Any) -> subprocess.Popen[bytes]:
    """Start a Python that has nothing of the instructor's but the libraries."""
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    program = (
        f"import sys; sys.path += {[*libraries, str(Path(__file__).parents[2])]!a}; "
        f"from pegboard.grading.student.{module} import main; main(*{arguments!a})"
    )
    environment = {
        "PYTHONHASHSEED": "0",  # so that a set has the same order on every run
        "PYTHONUTF8": "1",
        "NBGRADER_EXECUTION": "autograde",
        # These keep a thread or numpy from reserving more memory than the limit.
        "MALLOC_ARENA_MAX": "1",
        "OPENBLAS_NUM_THREADS": "1",
        **{key: os.environ[key] for key in ("SYSTEMROOT", "LD_LIBRARY_PATH") if key in os.environ},
    }
    command = [sys.executable, "-P", "-s", "-S", "-c", program]
    # In a session of its own, Ctrl-C does not reach it before it has cleaned up.
    return subprocess.Popen(command, env=environment, start_new_session=True, **options)


class ForkingLauncher:
    def __init__(self, secret: Sequence[Path], public_cells: Sequence[tuple[str, bool]]) -> None:
        sizes = accumulate(len(ascii(cell)) for cell in public_cells)
        fitting = public_cells[: sum(size < _ROOM_FOR_CELLS for size in sizes)]
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            arguments = tempfile.gettempdir(), [str(path) for path in secret], fitting
            self._zygote = _start("zygote", arguments, stdin=theirs, stdout=subprocess.DEVNULL)
        scratch, self.missing = self._answer()
        self.scratch = Path(scratch)

    def _answer(self) -> Any:
        if not (answer := self._control.recv(10_000)):
            raise PegboardError(
                "The process that runs student code has ended. Check that the temporary folder"
                f" {tempfile.gettempdir()} has room, and run the same command again."
            )
        return json.loads(answer)

    def launch(self) -> StudentProcess:
        (they_read, we_write), (we_read, they_write) = os.pipe(), os.pipe()
        socket.send_fds(self._control, [b"fork"], [they_read, they_write])
        os.close(they_read)
        os.close(they_write)
        channel = Channel(os.fdopen(we_read, "rb"), os.fdopen(we_write, "wb"))
        return StudentProcess(self._answer(), channel)

    def end(self, pid: int) -> int:
        self._control.send(b"end %d" % pid)
        return int(self._answer())

    def reset(self) -> None:
        self._control.send(b"reset")
        self._answer()

    def close(self) -> None:
        self._control.close()
        self._zygote.wait()


class PortableLauncher:
    def __init__(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="pegboard-"))
        self.missing = [_PORTABLE_WARNING]
        self._running: list[subprocess.Popen[bytes]] = []

    def launch(self) -> StudentProcess:
        pipe = subprocess.PIPE
        process = _start("portable", (), stdin=pipe, stdout=pipe, cwd=self.scratch)
        self._running.append(process)
        assert process.stdout and process.stdin
        return StudentProcess(process.pid, Channel(process.stdout, process.stdin))

    def end(self, pid: int) -> int:
        kill(pid)
        process = next(each for each in self._running if each.pid == pid)
        self._running.remove(process)
        return -process.wait()

    def reset(self) -> None:
        while self._running:
            self.end(self._running[-1].pid)
        with suppress(OSError):
            empty(self.scratch)

    def close(self) -> None:
        self.reset()
        with suppress(OSError):
            self.scratch.rmdir()


def kill(pid: int) -> None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in [*process.children(recursive=True), process]:
            each.kill()
