"""Reads an assignment's sample answers, and tells whether each gets the marks it should.

An answer is a file `games/NAME/answers/EXERCISE/right_*.py` or `wrong_*.py`. Comment lines such as
`# message: ...` say what is expected of it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..gradebook.results import Result
from ..support.errors import PegboardError

_HEADER = re.compile(r"^# (message|line|slow|levels): ?(.*)\n", re.MULTILINE)


class Answer(NamedTuple):
    """The text of one answer cell."""

    exercise: str
    name: str  # right_..., or wrong_...
    source: str
    message: str = ""  # what a wrong answer must be told
    is_slow: bool = False  # it runs into a time limit, or near one
    levels: Mapping[str, int] = {}  # of a rubric: each row in which it loses points
    lines: tuple[str, ...] = ()  # the lines that must be pointed at, without their indentation

    @property
    def is_right(self) -> bool:
        return self.name.startswith("right")


def read_answers(course_root: Path, assignment: str) -> list[Answer]:
    """Return all the sample answers of an assignment."""
    folder = course_root / "games" / assignment / "answers"
    return [_read(path) for path in sorted(folder.glob("[!.]*/[!.]*.py"))]


def _read(path: Path) -> Answer:
    if not path.name.startswith(("right_", "wrong_")):
        raise PegboardError(f"{path} is not named right_*.py or wrong_*.py. Rename it.")
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise PegboardError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    header = _HEADER.findall(text)
    levels = re.findall(r"(\w+)=(\d)", dict(header).get("levels", ""))
    return Answer(
        exercise=path.parent.name,
        name=path.stem,
        source=_HEADER.sub("", text).strip(),
        message=" ".join(value.strip() for key, value in header if key == "message"),
        lines=tuple(value.strip() for key, value in header if key == "line"),
        is_slow="slow" in dict(header),
        levels={row: int(level) for row, level in levels},
    )


def losses(result: Result) -> list[str]:
    """Describe each exercise that is short of full marks."""
    lines = []
    for name, exercise in result.exercises.items():
        if exercise.score < exercise.max_score and not exercise.to_mark:
            points = f"{exercise.score:g} of {exercise.max_score:g}"
            lines.append(f"{name} gets {points}\n{exercise.message}")
    return lines


def fault_in_marks(answer: Answer, result: Result) -> str:
    """Say what is amiss with the way in which an answer was marked, or return ''."""
    lost = "\n".join(losses(result))
    if result.score is None:
        return f"could not be graded: {result.notes[0]}"
    if answer.is_right:
        return f"is right, but {lost}" if lost else ""
    if not lost:
        return "is wrong, but gets full marks. Add a case that it fails."
    pointed_at = {faulty.text.strip() for run in result.record.runs for faulty in run.faulty_lines}
    if not pointed_at.issuperset(answer.lines):
        return f"should be pointed to {' and '.join(answer.lines)}, but is not. Instead, {lost}"
    if answer.message not in "\n".join(run.reason + run.advice for run in result.record.runs):
        return f'should be told "{answer.message}", but is not. Instead, {lost}'
    return ""
