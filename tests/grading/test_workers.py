"""Workers clean up after themselves, and a job that fails stops the others at once."""

import multiprocessing
import os
import sys
import time
from contextlib import contextmanager
from functools import partial

import pytest

from pegboard.support.errors import PegboardError
from pegboard.support.workers import in_workers

# Elsewhere a worker starts anew, and could not import this file.
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork")


def act(job):
    if job == "die":
        os._exit(1)
    if job == "fail":
        raise PegboardError("the cause")
    if job == "wait":
        time.sleep(60)
    return job


@contextmanager
def holding_a_file(folder):
    path = folder / str(os.getpid())
    try:
        path.touch()
        yield act
    finally:
        path.unlink()


def test_every_job_is_answered_and_every_worker_cleans_up(tmp_path):
    start = partial(holding_a_file, tmp_path)
    assert sorted(in_workers(start, [*range(500)], 2)) == [*range(500)]
    assert list(in_workers(start, [], 2)) == []
    assert list(tmp_path.iterdir()) == multiprocessing.active_children() == []


@pytest.mark.parametrize(("job", "words", "left"), [("fail", "cause", 0), ("die", "suddenly", 1)])
def test_a_failure_does_not_wait_for_other_jobs(tmp_path, job, words, left):
    began = time.monotonic()
    with pytest.raises(PegboardError, match=words):
        list(in_workers(partial(holding_a_file, tmp_path), ["wait", job, *["wait"] * 50], 2))
    assert time.monotonic() - began < 30
    assert len(list(tmp_path.iterdir())) == left
    assert multiprocessing.active_children() == []
