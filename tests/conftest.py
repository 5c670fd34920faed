import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from pegboard.authoring.starter import create_course
from pegboard.course.folder import Course
from pegboard.release.build import register
from tests.marking.grader import grader


@pytest.fixture(scope="session")
def registered_course(tmp_path_factory):
    """A course with its assignments in the gradebook. Making one takes seconds: share it."""
    folder = tmp_path_factory.mktemp("course")
    create_course(folder)
    course = Course.open(folder)
    for name in course.assignment_names():
        register(course, name)
    return course


@pytest.fixture
def course(registered_course, tmp_path):
    shutil.copytree(registered_course.root, tmp_path / "course")
    return Course.open(tmp_path / "course")


@pytest.fixture(scope="module")
def grade():
    """Grade `{exercise: source}` for an assignment. Each assignment's grader starts once."""
    with ExitStack() as stack:
        grader_of = cache(lambda name: stack.enter_context(grader(name)))
        yield lambda name, answers, only=None: grader_of(name)(answers, only)
