"""Writes the instructor's page about one assignment: scores, mistakes, likenesses and students."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from ..course.assignment import Assignment
from ..course.folder import Course
from ..gradebook.record import KnownMistake
from ..gradebook.results import ExerciseResult, Result, figure_label
from ..support.errors import nothing_graded
from ..support.files import write_whole
from .feedback import feedback_page
from .pages import link, render
from .similarity import Comparer
from .warning_signs import WarningSigns

_COLUMNS = 10  # of the chart of scores, besides the one for full marks
_MOST_LEADERS = 25


class ExerciseSummary(NamedTuple):
    name: str
    unmarked: int  # students
    passed: float  # the share of the others who have full marks
    mean: float
    max_score: float


class Misconception(NamedTuple):
    """One known mistake, and who made it."""

    idea: str
    students: list[Result]
    places: dict[str, list[str]]  # for each sentence that students got, its exercises


class Leader(NamedTuple):
    rank: int
    result: Result
    value: float


def write_report(
    course: Course, assignment: Assignment, results: list[Result], output: Path, jupyter_url: str
) -> None:
    if not results:
        raise nothing_graded(assignment.name)
    comparer, signs = Comparer(assignment), WarningSigns(assignment)
    compared, remarks = {}, {}
    for result in results:
        own_code = comparer.prepare(result.record)
        remarks[result.student] = signs.of(result, own_code.code)
        if result.is_uploader:  # so that partners are never a pair
            compared[result.student] = own_code
    like_the_reference = [
        student for student, code in compared.items() if comparer.is_like_the_reference(code)
    ]

    graded = [result for result in results if result.is_readable]
    scores = [result.score for result in results if result.score is not None]
    page = render(
        "report.html",
        assignment=assignment,
        results={result.student: result for result in results},
        graded=len(scores),
        mean=mean(scores or [0]),
        median=median(scores or [0]),
        bins=_distribution(scores, assignment.max_score),
        exercises=[_summary(name, graded) for name in assignment.max_scores] if graded else [],
        kinds=_misconceptions(graded, _faulty_kinds),
        misconceptions=_misconceptions(graded, lambda exercise: exercise.mistakes),
        needy=[result for result in results if result.attention],
        to_mark=[result for result in graded if result.to_mark],
        lowest_first=sorted(results, key=_score_or_less),
        remarks=remarks,
        feedback=lambda student: link(feedback_page(course, student, assignment.name), output),
        leaderboards=_leaderboards(graded),
        like_the_reference=like_the_reference,
        pairs=comparer.alike(compared),
        compared=compared,
        formgrader=f"{jupyter_url.rstrip('/')}/formgrader",
    )
    write_whole(output, page)


def _score_or_less(result: Result) -> float:
    """Return the score, or -1 for an unreadable upload, which is listed first."""
    return -1 if result.score is None else result.score


def _distribution(scores: Sequence[float], top: float) -> list[tuple[float, int]]:
    """Return each column's lowest score, and its count. Full marks have a column of their own."""
    # Rounded first, so that the scores are counted by the very numbers that label the columns.
    edges = {top}
    for index in range(_COLUMNS):
        edge = top * index / _COLUMNS
        edges.add(math.ceil(edge) if top >= _COLUMNS else round(edge, 2))
    starts = sorted(edges)
    counts = Counter(starts[bisect_right(starts, score) - 1] for score in scores)
    return [(start, counts[start]) for start in starts]


def _summary(name: str, graded: Sequence[Result]) -> ExerciseSummary:
    everyone = [result.exercises[name] for result in graded]
    scores = [exercise.score for exercise in everyone if not exercise.to_mark]
    max_score = everyone[0].max_score
    return ExerciseSummary(
        name,
        unmarked=len(everyone) - len(scores),
        passed=mean([score >= max_score for score in scores] or [0]),
        mean=mean(scores or [0]),
        max_score=max_score,
    )


def _leaderboards(graded: Sequence[Result]) -> dict[str, list[Leader]]:
    """Return the best students for each kind of figure. Equals share a rank."""
    players_of = defaultdict(list)
    for result in graded:
        for name, figure in result.figures.items():
            players_of[name].append((result, figure))

    boards = {}
    for name, players in players_of.items():
        highest_wins = players[0][1].highest_wins
        players.sort(key=lambda player: player[1].value, reverse=highest_wins)
        leaders: list[Leader] = []
        for place, (result, figure) in enumerate(players[:_MOST_LEADERS], start=1):
            is_tied = leaders and leaders[-1].value == figure.value
            leaders.append(Leader(leaders[-1].rank if is_tied else place, result, figure.value))
        boards[figure_label(name)] = leaders
    return boards


def _faulty_kinds(exercise: ExerciseResult) -> list[KnownMistake]:
    return [KnownMistake(line.kind, line.title, line.title) for line in exercise.faulty_lines]


def _misconceptions(
    graded: Sequence[Result], mistakes_in: Callable[[ExerciseResult], list[KnownMistake]]
) -> list[Misconception]:
    """Group the mistakes by their ids, the commonest first."""
    by_id: dict[str, Misconception] = {}
    for result in graded:
        for name, exercise in result.exercises.items():
            for mistake in mistakes_in(exercise):
                group = by_id.setdefault(mistake.id, Misconception(mistake.idea, [], {}))
                if not group.students or group.students[-1] is not result:
                    group.students.append(result)
                exercises = group.places.setdefault(mistake.sentence, [])
                if name not in exercises:
                    exercises.append(name)
    return sorted(by_id.values(), key=lambda group: -len(group.students))
