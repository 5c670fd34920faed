"""Picks the calls that a marker may ask a student to trace."""

from __future__ import annotations

from collections import defaultdict
from itertools import zip_longest

from ..course.conventions import VISIBLE_SUFFIX
from ..gradebook.record import CellKind, SampleCall
from ..gradebook.results import Result
from ..support.files import digest

_QUESTIONS = 2


def questions_for(result: Result) -> list[SampleCall]:
    """Pick calls of the longest answers, from different functions if possible."""
    calls, ranks = {}, {}
    for cell in result.record.cells:
        for call in cell.run.sample_calls if cell.run else ():
            # Best is a call that the student has not seen, with several answers typed.
            was_visible = cell.name.endswith(VISIBLE_SUFFIX)
            key = str(call)
            calls[key] = call
            ranks[key] = was_visible, len(call.typed) < 2, digest(result.student, key)

    calls_of = defaultdict(list)
    for key in sorted(calls, key=lambda key: ranks[key]):
        calls_of[calls[key].function].append(calls[key])

    answers = [cell for cell in result.record.cells if cell.kind is CellKind.ANSWER]
    length = {cell.name: len(cell.text) for cell in answers}
    longest_first = sorted(calls_of, key=lambda function: -length.get(function, 0))
    questions = []
    for one_of_each in zip_longest(*(calls_of[function] for function in longest_first)):
        questions += [call for call in one_of_each if call]
    return questions[:_QUESTIONS]
