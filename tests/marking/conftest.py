from contextlib import ExitStack
from functools import cache

import pytest

from tests.marking.grader import grader


@pytest.fixture(scope="module")
def grade():
    """Grade `{exercise: source}` for an assignment. Each assignment's grader starts once."""
    with ExitStack() as stack:
        grader_of = cache(lambda name: stack.enter_context(grader(name)))
        yield lambda name, answers: grader_of(name)(answers)
