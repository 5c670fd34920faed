"""Builds the instructor's page about a whole class."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any

from ..course.assignment import Assignment
from ..course.folder import Course
from ..errors import nothing_graded
from ..files import write_whole
from ..grading.results import Result, figure_label, load_results
from .pages import render
from .similarity import Comparer

_BINS = 10
_MOST_MISTAKES, _MOST_LEADERS = 15, 25


def write_report(course: Course, assignment: Assignment, output: Path, jupyter_url: str) -> None:
    comparer, results, works = Comparer(assignment), [], {}
    for result, cells in load_results(course, assignment):
        results.append(result)
        works[result.student] = comparer.work_in(cells)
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
        mistakes=_mistakes(graded),
        needy=[result for result in results if result.attention],
        to_mark=[result for result in graded if result.to_mark],
        leaderboards=_leaderboards(graded),
        pairs=comparer.alike(works),
        works=works,
        formgrader=f"{jupyter_url.rstrip('/')}/formgrader",
    )
    write_whole(output, page)


def _distribution(scores: Sequence[float], top: float) -> list[tuple[float, int]]:
    """Count the scores from each tenth up. Full marks have a column of their own."""
    counts = [0] * (_BINS + 1)
    for score in scores:
        counts[min(_BINS, int(score * _BINS / top + 1e-9)) if top else 0] += 1
    return [(top * index / _BINS, count) for index, count in enumerate(counts)]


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


def _mistakes(graded: Sequence[Result]) -> list[tuple[str, str, list[Result]]]:
    """Return (exercise, mistake, who made it), the commonest first."""
    made = defaultdict(list)
    for result in graded:
        # A rubric's rows overlap, so a mistake counts in the first that shows it.
        first = {
            text: name
            for name, each in reversed(result.exercises.items())
            for text in each.mistakes
        }
        for text, name in first.items():
            made[name, text].append(result)
    ranked = sorted(made.items(), key=lambda item: -len(item[1]))[:_MOST_MISTAKES]
    return [(name, text, students) for (name, text), students in ranked]
