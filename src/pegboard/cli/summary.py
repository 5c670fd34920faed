"""Prints what a command has done to the marks: the table, the changes, and who needs a person."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import mean

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..course.folder import Course
from ..gradebook.history import Change
from ..gradebook.lateness import has_late_policy, late_note
from ..gradebook.results import Result
from ..grading.workflow import Summary
from ..reports.feedback import feedback_page
from .terminal import err, out, printable, say, short

_MOST_ROWS_NAMED = 5


def print_table(course: Course, name: str, summary: Summary, *more_lines: str) -> None:
    """Print the results of `pegboard grade`. `more_lines` follow the line about the feedback."""
    results = summary.results_of(summary.named)
    _print_side_effects(course, summary)
    _print_results(name, results)
    say(f"Feedback: {short(feedback_page(course, 'STUDENT', name))}")
    for line in more_lines:
        say(line)
    _print_changes(out, summary.changes)
    _print_attention(out, results)


def print_asides(course: Course, summary: Summary) -> None:
    """Print, to standard error, what the instructor must know besides a command's own output."""
    _print_changes(err, summary.changes)
    _print_side_effects(course, summary)


def _print_side_effects(course: Course, summary: Summary) -> None:
    """Print the late penalties, and who needs a person among those regraded along the way."""
    _print_lateness(summary.results, has_late_policy(course))
    _print_attention(err, summary.results_of(summary.touched - summary.named))


def _print_results(name: str, results: Sequence[Result]) -> None:
    table = Table(title=Text(name), box=box.SIMPLE_HEAD, title_justify="left", pad_edge=False)
    table.add_column("Student", overflow="fold")
    table.add_column("Score", justify="right", no_wrap=True)
    table.add_column("Points lost in")
    table.add_column("Notes", justify="right")
    for result in results:
        notes = str(len(result.notes) or "")
        table.add_row(_text(result.label), _score(result), _text(_losses(result)), notes)
    out.print(table)

    scores = [result.score for result in results if result.score is not None]
    if scores:
        out.print(f"{len(scores)} graded, with a mean of {mean(scores):.1f}.")
    if waiting := [result for result in results if result.to_mark]:
        names = waiting[0].to_mark
        rows = ", ".join(names) if len(names) <= _MOST_ROWS_NAMED else f"{len(names)} rows"
        out.print(
            _text(
                f"To be marked by hand: {rows}, for {len(waiting)} of {len(results)}."
                f" Run `pegboard marking {name}`, or use the formgrader."
            )
        )


def _print_changes(console: Console, changes: Sequence[tuple[str, Change]]) -> None:
    by_student = sorted(changes, key=lambda student_and_change: student_and_change[0])
    lines = [f"{student}: {change}." for student, change in by_student]
    _print_list(console, "Marks that changed", lines)


def _print_lateness(results: Sequence[Result], has_policy: bool) -> None:
    """Show the due date as it was understood, and whom it has cost points."""
    dated = [result for result in results if result.marks.due and result.score is not None]
    lines = [f"{result.student}: {late_note(result.marks)}" for result in dated if result.lateness]
    if lines:
        _print_list(err, "Late penalties", lines)
        err.print("  If you meant another due date, set it again, in UTC.")

    undated = [result for result in dated if not result.marks.handed_in]
    if has_policy and undated:
        err.print(
            f"Your late policy was not applied to {len(undated)} of {len(results)} uploads, which"
            " do not say when they were handed in.",
            soft_wrap=True,
        )


def _print_attention(console: Console, results: Sequence[Result]) -> None:
    needy = [result for result in results if result.attention]
    lines = [f"{result.student}: {' '.join(result.attention)}" for result in needy]
    _print_list(console, "Needs a person", lines)


def _print_list(console: Console, heading: str, lines: Sequence[str]) -> None:
    """Print lines under a heading that counts them. With no lines, print nothing."""
    if lines:
        console.print(f"\n{heading} ({len(lines)}):", style="bold")
    for line in lines:
        console.print(_text(f"  {line}"), soft_wrap=True)


def _score(result: Result) -> Text:
    if result.score is None:
        return Text(result.status, style="red")
    text = f"{result.score:g} / {result.max_score:g}"
    if result.to_mark:
        return Text(f"{text}, to be marked", style="yellow")
    return Text(text, style="green" if result.score >= result.max_score else "")


def _losses(result: Result) -> str:
    """Name the exercises in which points were lost, any late penalty and any adjustment."""
    marked = {name: part for name, part in result.exercises.items() if not part.to_mark}
    if marked and not any(part.score for part in marked.values()):
        exercises = "every exercise"
    else:
        exercises = ", ".join(name for name, part in marked.items() if part.score < part.max_score)
    return "; ".join(loss for loss in (exercises, result.lateness, result.adjustment) if loss)


def _text(untrusted: str) -> Text:
    return Text(printable(untrusted))
