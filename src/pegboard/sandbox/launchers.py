"""Starts the processes for student code. `best_launcher` picks the way for this system.

On Linux, a helper process that has imported everything (the zygote) forks a copy of itself for each
one, which is quick. Elsewhere, each is a new Python.
"""

from __future__ import annotations

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import psutil

from ..support.errors import PegboardError
from .limits import START_SECONDS, Settings
from .student.scratch import FOLDER_VARIABLES, Side, empty
from .student.wire import Broken, Channel

_ROOM_FOR_CELLS = 50_000  # characters on a command line
_PORTABLE_WARNING = "files, the network and other programs"
Games = tuple[str, list[str]]  # the course's folder, and the released modules that cells use


class StudentProcess(NamedTuple):
    pid: int
    channel: Channel


class Launcher(Protocol):
    """Starts and ends processes for student code."""

    settings: Settings
    scratch: Path  # holds one folder for each Side
    missing: list[str]  # what only the audit hook guards here, and not the operating system

    def launch(self, side: Side) -> StudentProcess:
        """Start a process and check that it answers. Raise PegboardError if it does not."""

    def expect_ipython(self) -> None:
        """Import IPython ahead of time, since that takes longer than all a student's tests."""

    def end(self, pid: int) -> int:
        """End a process and empty its folder. Return the number of the signal that ended it."""

    def close(self) -> None:
        """End all the processes, and remove the scratch folders."""


def best_launcher(
    secret: Sequence[Path],
    games: Games,
    public_cells: Sequence[tuple[str, bool]],
    settings: Settings = Settings(),  # noqa: B008
) -> Launcher:
    """Return the launcher for this system, after checking that it can start a process.

    `secret` are the paths that student code must never read. `public_cells` are the cells that
    every notebook has, as (source, is it locked), so that they are compiled only once.
    """
    launcher: Launcher
    if sys.platform == "linux" and not os.environ.get("PEGBOARD_PORTABLE"):
        launcher = ForkingLauncher(secret, games, public_cells, settings)
    else:
        launcher = PortableLauncher(secret, games, settings)
    try:
        trial = launcher.launch(Side.PUBLIC)
        launcher.end(trial.pid)
        trial.channel.close()
    except BaseException:
        launcher.close()
        raise
    return launcher


def _start(
    module: str, arguments: tuple[Any, ...], scratch: Path | None = None, **options: Any
) -> subprocess.Popen[bytes]:
    """Run `main(*arguments)` of a module in `student/`, in a new Python.

    It gets the installed libraries, but none of the instructor's other paths or variables.
    """
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    program = (
        f"import sys; sys.path += {[*libraries, str(Path(__file__).parents[2])]!a}; "
        f"from pegboard.sandbox.student.{module} import main; main(*{arguments!a})"
    )
    environment = {
        "PYTHONHASHSEED": "0",  # so that a set has the same order on every run
        "PYTHONUTF8": "1",
        "NBGRADER_EXECUTION": "autograde",
        # These keep a thread or numpy from reserving more memory than the limit.
        "MALLOC_ARENA_MAX": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "ARROW_DEFAULT_MEMORY_POOL": "system",
    }
    for name in ("SYSTEMROOT", "LD_LIBRARY_PATH"):
        if name in os.environ:
            environment[name] = os.environ[name]
    if scratch:
        environment |= dict.fromkeys(FOLDER_VARIABLES, str(scratch))
    command = [sys.executable, "-P", "-s", "-S", "-c", program]
    options |= {"env": environment, "cwd": scratch, "stderr": subprocess.PIPE}
    # In a session of its own, Ctrl-C does not reach it before it has cleaned up.
    return subprocess.Popen(command, start_new_session=True, **options)


def _is_responding(process: StudentProcess) -> bool:
    """Tell whether a new process answers an empty request in time.

    If it does, a later crash can be blamed on the student's code.
    """
    timeout = threading.Timer(START_SECONDS, kill, [process.pid])
    timeout.start()
    try:
        process.channel.send("cells", [], False, False)
        process.channel.receive()
    except Broken:
        process.channel.close()
        return False
    finally:
        timeout.cancel()
    return True


def _failure(ended: subprocess.Popen[bytes]) -> PegboardError:
    """Return the error for a process that failed to start, quoting its standard error.

    Student code cannot write there, so it cannot forge the message.
    """
    assert ended.stderr
    cause = ended.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
    advice = f"Check that there is free memory, and room in {tempfile.gettempdir()}"
    if "confinement was refused" in cause:
        advice = "Grade on another machine, or set PEGBOARD_PORTABLE=1 to confine as on macOS"
    return PegboardError(
        f"The process for student code failed ({cause or 'it ended without a word'}), so no mark"
        f" was taken from it. {advice}, and run the same command again."
    )


class ForkingLauncher:
    """The launcher for Linux. It sends orders over a socket to `student/zygote.py`."""

    def __init__(
        self,
        secret: Sequence[Path],
        games: Games,
        public_cells: Sequence[tuple[str, bool]],
        settings: Settings,
    ) -> None:
        self.settings = settings
        fitting = []  # as many cells as there is room for on the command line
        size = 0
        for cell in public_cells:
            size += len(ascii(cell))
            if size < _ROOM_FOR_CELLS:
                fitting.append(cell)
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            paths = [str(path) for path in secret]
            arguments = tempfile.gettempdir(), paths, games, fitting, tuple(settings)
            self._zygote = _start("zygote", arguments, stdin=theirs, stdout=subprocess.DEVNULL)
        scratch, self.missing = self._ask_zygote()
        self.scratch = Path(scratch)

    def _ask_zygote(self, order: bytes = b"", pipes: Sequence[int] = ()) -> Any:
        """Send the zygote an order, if there is one, and return its next answer."""
        with suppress(ConnectionError):
            if order:
                socket.send_fds(self._control, [order], pipes)
            if answer := self._control.recv(10_000):
                return json.loads(answer)
        self.close()
        raise _failure(self._zygote)

    def launch(self, side: Side) -> StudentProcess:
        they_read, we_write = os.pipe()
        we_read, they_write = os.pipe()
        channel = Channel(os.fdopen(we_read, "rb"), os.fdopen(we_write, "wb"))
        try:
            pid = self._ask_zygote(f"fork {side}".encode(), [they_read, they_write])
            process = StudentProcess(pid, channel)
        finally:
            os.close(they_read)
            os.close(they_write)
        if not _is_responding(process):
            self.close()
            raise _failure(self._zygote)
        return process

    def expect_ipython(self) -> None:
        self._ask_zygote(b"import IPython.display")

    def end(self, pid: int) -> int:
        if self._zygote.returncode is not None:  # after a failure, a second would hide its cause
            return 0
        return int(self._ask_zygote(b"end %d" % pid))

    def close(self) -> None:
        self._control.close()
        self._zygote.wait()


class PortableLauncher:
    """The launcher for macOS and Windows. Each process runs `student/portable.py`."""

    def __init__(self, secret: Sequence[Path], games: Games, settings: Settings) -> None:
        self.settings = settings
        self._arguments = [str(path) for path in secret], games, tuple(settings)
        self.scratch = Path(tempfile.mkdtemp(prefix="pegboard-"))
        self.missing = [_PORTABLE_WARNING]
        self._running: dict[int, tuple[subprocess.Popen[bytes], Path]] = {}
        for side in Side:
            (self.scratch / side).mkdir()

    def launch(self, side: Side) -> StudentProcess:
        folder, pipe = self.scratch / side, subprocess.PIPE
        process = _start("portable", self._arguments, folder, stdin=pipe, stdout=pipe)
        self._running[process.pid] = process, folder
        assert process.stdout and process.stdin
        started = StudentProcess(process.pid, Channel(process.stdout, process.stdin))
        if not _is_responding(started):
            self.end(process.pid)
            raise _failure(process)
        return started

    def expect_ipython(self) -> None:
        pass  # each process imports for itself

    def end(self, pid: int) -> int:
        kill(pid)
        process, folder = self._running.pop(pid)
        signal_number = -process.wait()
        folder.mkdir(exist_ok=True)  # student code may have removed it
        with suppress(OSError):
            empty(folder)
        return signal_number

    def close(self) -> None:
        for pid in list(self._running):
            self.end(pid)
        with suppress(OSError):
            empty(self.scratch)
            self.scratch.rmdir()


def kill(pid: int) -> None:
    """Kill a process and all its descendants, if it still runs."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for child in process.children(recursive=True):
            child.kill()
        process.kill()
