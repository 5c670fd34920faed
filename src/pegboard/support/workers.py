"""Spreads work over processes that never outlive the one that started them.

`in_workers` is for long jobs that need something set up once in each process, and `in_order` is a
parallel `map` for many small ones.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from multiprocessing.util import Finalize
from typing import Any, NoReturn, TypeVar

from .errors import PegboardError

_MOST_ON_WINDOWS = 61  # the pool refuses more
_BATCH = 20

Job = TypeVar("Job")
Output = TypeVar("Output")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_workers(
    start: Callable[[], AbstractContextManager[Callable[[Job], Output]]],
    jobs: list[Job],
    count: int,
) -> Iterator[Output]:
    """Run the jobs in up to `count` processes, and yield the results as they come.

    `start()` returns a context manager. Each worker enters it once, and gets the function that does
    a job.
    """
    if not jobs:
        return
    count = min(count, len(jobs))
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    # Only numbers are queued: before Python 3.11.5, a full queue hangs a pool that has broken.
    with ProcessPoolExecutor(count, context, _become_worker, (start, jobs)) as pool:
        try:
            for future in as_completed(pool.submit(_do, number) for number in range(len(jobs))):
                yield future.result()
        except BrokenExecutor:
            raise PegboardError(
                "A grading process ended suddenly, perhaps for lack of memory. What was graded is"
                " kept. Run the same command again, with a smaller --jobs."
            ) from None
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()  # or the pool would wait for every job
            raise


def in_order(function: Callable[[Job], Output], jobs: list[Job], count: int) -> list[Output]:
    """Return `function(job)` for each job, in order. Workers are used only for many jobs."""
    if count == 1 or len(jobs) <= 2 * _BATCH:
        return [function(job) for job in jobs]
    batches = [(first, jobs[first : first + _BATCH]) for first in range(0, len(jobs), _BATCH)]
    start: Any = partial(nullcontext, partial(_do_batch, function))
    outputs_by_batch: dict[int, list[Output]] = dict(in_workers(start, batches, count))
    outputs = []
    for first, _ in batches:
        outputs += outputs_by_batch[first]
    return outputs


def _do_batch(function: Any, batch: tuple[int, list[Any]]) -> tuple[int, list[Any]]:
    """Do a batch of jobs. Return the index of its first job, and the results."""
    first, jobs = batch
    return first, [function(job) for job in jobs]


class _Worker:
    """Does jobs in one process of the pool, and cleans up `start()` however the process ends."""

    def __init__(self, start: Any, jobs: list[Any]) -> None:
        self._start, self._jobs = start, jobs
        self._entered = ExitStack()
        self._function: Any = None
        self._failure: Exception | None = None
        self._is_busy = False

    def do(self, number: int) -> Any:
        """Do the job with this index, and return its result."""
        if self._failure:
            raise self._failure  # a second try could hide the cause
        try:
            self._is_busy = True
            # Not in the pool's initializer, whose errors never reach the parent.
            self._function = self._function or self._entered.enter_context(self._start())
            return self._function(self._jobs[number])
        except Exception as error:
            self._failure = error
            raise
        except SystemExit:  # the pool would take it for an answer, and carry on
            self._exit()
        finally:
            self._is_busy = False

    def terminate(self, *_: object) -> None:
        """Handle SIGTERM: clean up and exit."""
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the pool sends one of its own
        if self._is_busy:
            raise SystemExit  # so that the job cleans up first
        self._exit()

    def close(self) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        self._entered.close()

    def _exit(self) -> NoReturn:
        try:
            self.close()
        finally:
            os._exit(1)


_worker: _Worker


def _become_worker(start: Any, jobs: list[Any]) -> None:
    """Set up a new process of the pool."""
    global _worker
    _worker = _Worker(start, jobs)
    Finalize(None, _worker.close, exitpriority=0)  # a forked process runs no `atexit`
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, _worker.terminate)
    # Checks make many small objects and hardly a cycle. Collecting less often saves 5% or more.
    gc.freeze()
    gc.set_threshold(50_000)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _do(number: int) -> Any:
    return _worker.do(number)


def _follow_parent() -> None:
    """End this worker, even in the middle of a long job, once its parent has been killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
