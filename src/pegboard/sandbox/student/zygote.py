"""Forks a confined process for each submission, on Linux.

The zygote is a process that imports everything once, so that each fork of it starts at once. It has
a clean environment, and is never sent a test or a submission. When the grader goes away, however
suddenly, it ends its children and removes their files.
"""

from __future__ import annotations

import gc
import json
import os
import signal
import socket
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from ..limits import Settings
from .compiling import compiled
from .confinement import Confinement
from .scratch import FOLDER_VARIABLES, Side, empty
from .server import preload, serve


def main(
    temporary: str, secret: list[str], games: Any, public_cells: list[tuple[str, bool]], fields: Any
) -> None:
    """Obey the launcher's orders: `fork SIDE`, `end PID` and `import MODULE`.

    Standard input is the socket on which they come. Each is answered with a number.
    """
    settings = Settings(*fields)
    control = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    scratch = Path(tempfile.mkdtemp(prefix="pegboard-", dir=temporary)).resolve()
    children: dict[int, Path] = {}  # each with its scratch folder
    try:
        scratch.chmod(0o711)  # a child may be another user, who must reach its own folder
        folders = [scratch / side for side in Side]
        for folder in folders:
            folder.mkdir(0o700)
        _work_in(scratch)
        course_root, modules = games
        preload(course_root, modules, settings)
        confinement = Confinement(folders, map(Path, secret))
        _compile_ahead(public_cells)
        gc.freeze()  # or each child's collector would go through, and so copy, all that is loaded
        control.send(json.dumps([str(scratch), confinement.missing]).encode())
        while True:
            message, pipes, _, _ = socket.recv_fds(control, 32, 2)
            order, _, subject = message.decode().partition(" ")
            answer = 0
            if order == "fork":
                answer = _fork(control, confinement, settings, scratch / subject, *pipes)
                children[answer] = scratch / subject
            elif order == "end":
                answer = _end(children, int(subject))
            elif order == "import":
                import_module(subject)
            else:
                return
            control.send(b"%d" % answer)
    except ConnectionError:
        return
    finally:
        for child in list(children):
            _end(children, child)
        empty(scratch)
        scratch.rmdir()


def _work_in(folder: Path) -> None:
    """Make `folder` the working folder, the home folder and the temporary folder."""
    os.chdir(folder)
    os.environ.update(dict.fromkeys(FOLDER_VARIABLES, str(folder)))
    tempfile.tempdir = None  # or it would remember the earlier folder


def _compile_ahead(public_cells: list[tuple[str, bool]]) -> None:
    """Compile the cells that every child runs, so that they inherit the results."""
    for source, given in public_cells:
        with suppress(SyntaxError):
            compiled(source, given)


def _fork(
    control: socket.socket,
    confinement: Confinement,
    settings: Settings,
    scratch: Path,
    reading: int,
    writing: int,
) -> int:
    """Start a confined child that serves the grader on the two pipes. Return its process id."""
    confinement.hand_over(scratch)
    child = os.fork()
    if child == 0:
        try:
            control.close()
            nowhere = os.open(os.devnull, os.O_WRONLY)
            _work_in(scratch)
            confinement.enter(scratch, settings.memory_bytes)
            os.dup2(nowhere, 2)
            serve(reading, writing, settings)
        except OSError as error:
            os.write(2, f"its confinement was refused: {error.strerror}\n".encode())
        finally:
            os._exit(1)
    os.close(reading)
    os.close(writing)
    return child


def _end(children: dict[int, Path], child: int) -> int:
    """End a child and empty its folder. Return the number of the signal that ended it."""
    os.kill(child, signal.SIGKILL)
    _, status = os.waitpid(child, 0)
    empty(children.pop(child))
    return -os.waitstatus_to_exitcode(status)
