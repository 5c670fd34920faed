"""Builds the instructor's page about a whole class."""

from __future__ import annotations

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.results import Result, figure_label, load_results
from ..support.errors import nothing_graded
from ..support.files import write_whole
from .feedback import feedback_page
from .pages import link, render
from .similarity import Comparer
from .warning_signs import Signs

_BINS = 10
_MOST_LEADERS = 25


class Misconception(NamedTuple):
    idea: str
    students: list[Result]
    places: dict[str, list[str]]  # for each sentence that students got, its exercises


def write_report(course: Course, assignment: Assignment, output: Path, jupyter_url: str) -> None:
    comparer, signs, results = Comparer(assignment), Signs(assignment), []
    works, remarks = {}, {}
    for result, cells in load_results(course, assignment):
        results.append(result)
        work = comparer.work_in(cells)
        remarks[result.student] = signs.of(result, work.code)
        if result.is_uploader:  # so that partners are never a pair
            works[result.student] = work
    if not results:
        raise nothing_graded(assignment.name)
    graded = [result for result in results if result.score is not None]
    scores = [result.score or 0 for result in graded]
    page = render(
        "report.html",
        assignment=assignment,
        results={result.student: result for result in results},
        graded=len(graded),
        mean=mean(scores or [0]),
        median=median(scores or [0]),
        bins=_distribution(scores, assignment.max_score),
        exercises=[_exercise(name, graded) for name in assignment.max_scores if graded],
        misconceptions=_misconceptions(graded),
        needy=[result for result in results if result.attention],
        to_mark=[result for result in graded if result.to_mark],
        lowest_first=sorted(results, key=lambda each: -1 if each.score is None else each.score),
        remarks=remarks,
        feedback=lambda student: link(feedback_page(course, student, assignment.name), output),
        leaderboards=_leaderboards(graded),
        like_the_reference=[s for s in works if comparer.is_like_the_reference(works[s])],
        pairs=comparer.alike(works),
        works=works,
        formgrader=f"{jupyter_url.rstrip('/')}/formgrader",
    )
    write_whole(output, page)


def _distribution(scores: Sequence[float], top: float) -> list[tuple[float, int]]:
    """Return each column's lowest score, and its count. Full marks have a column of their own."""
    # Rounded first, so that the scores are counted by the very numbers that label the columns.
    tenths = [top * index / _BINS for index in range(_BINS)]
    starts = sorted(
        {top, *(math.ceil(each) if top >= _BINS else round(each, 2) for each in tenths)}
    )
    counts = Counter(starts[bisect_right(starts, score) - 1] for score in scores)
    return [(start, counts[start]) for start in starts]


def _exercise(name: str, graded: Sequence[Result]) -> dict[str, Any]:
    marked = [result.exercises[name] for result in graded if not result.exercises[name].to_mark]
    return {
        "name": name,
        "unmarked": len(graded) - len(marked),
        "passed": mean([each.score >= each.max_score for each in marked] or [0]),
        "mean": mean([each.score for each in marked] or [0]),
        "max_score": graded[0].exercises[name].max_score,
    }


def _leaderboards(graded: Sequence[Result]) -> dict[str, list[tuple[int, Result, float]]]:
    """Return the best (rank, result, figure) for each kind of figure. Equals share a rank."""
    boards = {}
    for name in dict.fromkeys(name for result in graded for name in result.figures):
        players = [result for result in graded if name in result.figures]
        players.sort(
            key=lambda result: result.figures[name], reverse=name in players[0].highest_wins
        )
        values = [result.figures[name] for result in players[:_MOST_LEADERS]]
        ranks = (values.index(value) + 1 for value in values)
        boards[figure_label(name)] = list(zip(ranks, players, values, strict=False))
    return boards


def _misconceptions(graded: Sequence[Result]) -> list[Misconception]:
    """Group the mistakes that end in the same sentence, the commonest first."""
    students = defaultdict[str, dict[str, Result]](dict)
    places = defaultdict[str, dict[str, list[str]]](dict)
    for result in graded:
        for name, exercise in result.exercises.items():
            for text in exercise.mistakes:
                idea = re.split(r"(?<=[.?]) (?=[A-Z])", text)[-1]
                students[idea][result.student] = result
                if name not in places[idea].setdefault(text, []):
                    places[idea][text].append(name)
    found = (Misconception(idea, [*students[idea].values()], places[idea]) for idea in students)
    return sorted(found, key=lambda each: -len(each.students))
