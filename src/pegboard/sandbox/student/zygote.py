"""Forks a confined process for each submission, on Linux.

It is started by itself with a clean environment, and is never sent a test or a submission.
When the grader goes away, however suddenly, it ends its children and removes their files.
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

from .compiling import compiled
from .confinement import Confinement
from .scratch import FOLDER_VARIABLES, empty
from .server import preload, serve


def main(
    temporary: str, secret: list[str], games: Any, public_cells: list[tuple[str, bool]]
) -> None:
    control = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    scratch = Path(tempfile.mkdtemp(prefix="pegboard-", dir=temporary)).resolve()
    children: list[int] = []
    unused = True  # no student code has been in the scratch folder since it was emptied
    try:
        os.chdir(scratch)
        os.environ.update(dict.fromkeys(FOLDER_VARIABLES, str(scratch)))
        preload(*games)
        confinement = Confinement(scratch, map(Path, secret))
        _prepare_for_children(public_cells)
        control.send(json.dumps([str(scratch), confinement.missing]).encode())
        while True:
            order, pipes, _, _ = socket.recv_fds(control, 32, 2)
            answer = 0
            if order == b"fork":
                if unused:
                    confinement.hand_over_scratch()
                unused = False
                answer = _fork(control, confinement, *pipes)
                children.append(answer)
            elif order.startswith(b"end "):
                answer = _end(children, int(order[4:]))
            elif order == b"import IPython":
                import_module("IPython.display")
                gc.freeze()
            elif order == b"reset":
                _reset(children, scratch)
                unused = True
            else:
                return
            control.send(b"%d" % answer)
    except ConnectionError:
        return
    finally:
        _reset(children, scratch)
        scratch.rmdir()


def _prepare_for_children(public_cells: list[tuple[str, bool]]) -> None:
    """Compile the cells that all children run, and keep the collector off their shared pages."""
    for source, given in public_cells:
        with suppress(SyntaxError):
            compiled(source, given)
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


def _fork(control: socket.socket, confinement: Confinement, reading: int, writing: int) -> int:
    child = os.fork()
    if child == 0:
        try:
            control.close()
            nowhere = os.open(os.devnull, os.O_WRONLY)
            confinement.enter()
            os.dup2(nowhere, 2)
            serve(reading, writing)
        except OSError as error:
            os.write(2, f"its confinement was refused: {error.strerror}\n".encode())
        finally:
            os._exit(1)
    os.close(reading)
    os.close(writing)
    return child


def _end(children: list[int], child: int) -> int:
    children.remove(child)
    os.kill(child, signal.SIGKILL)
    return -os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _reset(children: list[int], scratch: Path) -> None:
    while children:
        _end(children, children[-1])
    empty(scratch)
