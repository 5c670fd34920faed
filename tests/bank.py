"""The answer bank: model-written answers in `answers/ASSIGNMENT/EXERCISE/`, right and wrong."""

import re
from functools import cache
from typing import NamedTuple

from pegboard.course.notebooks import solutions
from tests.helpers import ROOT, source

_HEADER = re.compile(r"^# (message|slow|levels): ?(.*)\n", re.MULTILINE)


class Answer(NamedTuple):
    exercise: str
    name: str  # right_..., or wrong_...
    source: str
    message: str = ""  # what a wrong answer must be told
    is_slow: bool = False  # it runs into a time limit, or near one

    @property
    def is_right(self):
        return self.name.startswith("right")


@cache
def bank(assignment):
    """Map each exercise, in the notebook's order, to its answers. The reference comes first."""
    return {
        exercise: [
            Answer(exercise, "right_reference", reference),
            *map(_read, sorted((ROOT / "games" / assignment / "answers" / exercise).glob("*.py"))),
        ]
        for exercise, reference in solutions(source(assignment)).items()
    }


def _read(path):
    text = path.read_text("utf-8")
    header = _HEADER.findall(text)
    message = " ".join(value for key, value in header if key == "message")
    is_slow = any(key == "slow" for key, _ in header)
    return Answer(path.parent.name, path.stem, _HEADER.sub("", text).strip(), message, is_slow)


def levels(assignment, answer):
    """Return the rubric rows in which a wrong answer loses points, each with its level."""
    path = ROOT / "games" / assignment / "answers" / answer.exercise / f"{answer.name}.py"
    stated = dict(_HEADER.findall(path.read_text("utf-8")))["levels"]
    return {row: int(level) for row, level in re.findall(r"(\w+)=(\d)", stated)}
