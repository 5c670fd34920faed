"""Spreads work over processes that never outlive the one that started them."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

import psutil

from .errors import PegboardError

Job = TypeVar("Job")
Answer = TypeVar("Answer")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_workers(
    start: Callable[[], AbstractContextManager[Callable[[Job], Answer]]],
    jobs: list[Job],
    count: int,
) -> Iterator[Answer]:
    """Yield the answers as they come. Each worker enters `start()` once, to get its function."""
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    waiting, workers, busy = iter(jobs), dict[Any, Any](), dict[Any, int]()
    try:
        for _ in range(min(count, len(jobs))):
            ours, theirs = context.Pipe()
            inherited = [ours, *workers] if sys.platform == "linux" else []
            process = context.Process(target=_work, args=(start, theirs, inherited))
            process.start()
            workers[ours] = process
            theirs.close()
        # Two jobs each, so that a worker does not wait while its last answer is being stored.
        for worker, job in zip([*workers] * 2, waiting, strict=False):
            _send(worker, job)
            busy[worker] = busy.get(worker, 0) + 1
        while any(busy.values()):
            ready: list[Any] = wait([each for each in busy if busy[each]])
            for worker in ready:
                answer = _receive(worker)
                busy[worker] -= 1
                for job in islice(waiting, 1):
                    _send(worker, job)
                    busy[worker] += 1
                yield answer
    finally:
        for worker, process in workers.items():
            worker.close()
            if busy.get(worker):
                process.terminate()
        for process in workers.values():
            process.join()


def _send(worker: Any, job: Any) -> None:
    with suppress(ConnectionError):  # it has ended, and its next answer says why
        worker.send(job)


def _receive(worker: Any) -> Any:
    try:
        answer = worker.recv()
    except (EOFError, ConnectionError):
        raise PegboardError(
            "A grading process ended suddenly, perhaps for lack of memory. What was graded is"
            " kept. Run the same command again, with a smaller --jobs."
        ) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _work(start: Any, parent: Connection, inherited: Iterable[Connection]) -> None:
    for connection in inherited:
        connection.close()  # or the parent's death would go unnoticed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    gc.freeze()
    gc.set_threshold(50_000)  # checks make many small tuples, and hardly a cycle
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        try:
            with start() as function:
                while True:
                    parent.send(function(parent.recv()))
        except (PegboardError, OSError) as error:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it is ending, and must do so quietly
            parent.send(error)


def _follow_parent() -> None:
    """End this worker, even in the middle of a long job, once its parent has been killed."""
    parent = psutil.Process(os.getppid())
    while parent.is_running() and os.getppid() == parent.pid:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)
