"""The table that `pegboard grade` prints."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import mean

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..gradebook.history import Change
from ..gradebook.lateness import late_note
from ..gradebook.results import Result
from .terminal import printable


def print_results(console: Console, title: str, results: Sequence[Result]) -> None:
    table = Table(title=Text(title), box=box.SIMPLE_HEAD, title_justify="left", pad_edge=False)
    table.add_column("Student", overflow="fold")
    table.add_column("Score", justify="right", no_wrap=True)
    table.add_column("Points lost in")
    table.add_column("Notes", justify="right")
    for result in results:
        table.add_row(
            _text(result.label),
            _score(result),
            _text(_losses(result)),
            str(len(result.notes) or ""),
        )
    console.print(table)
    scores = [result.score for result in results if result.score is not None]
    if scores:
        console.print(f"{len(scores)} graded, with a mean of {mean(scores):.1f}.")
    if waiting := [result for result in results if result.to_mark]:
        rows = ", ".join(waiting[0].to_mark)
        console.print(
            _text(
                f"To be marked by hand: {rows}, for {len(waiting)} of {len(results)}."
                f" Run `pegboard marking {title}`, or use the formgrader."
            )
        )


def print_changes(console: Console, changes: Sequence[tuple[str, Change]]) -> None:
    if changes:
        console.print(f"\nMarks that changed ({len(changes)}):", style="bold")
        for student, change in sorted(changes, key=lambda each: each[0]):
            console.print(_text(f"  {student}: {change}."), soft_wrap=True)


def print_lateness(console: Console, results: Sequence[Result], has_policy: bool) -> None:
    """Show the due date as it was understood, and whom it has cost points."""
    dated = [result for result in results if result.marks.due and result.score is not None]
    if penalized := [result for result in dated if result.lateness]:
        console.print(f"\nLate penalties ({len(penalized)}):", style="bold")
        for result in penalized:
            console.print(
                _text(f"  {result.student}: {late_note(result.marks, '')}"), soft_wrap=True
            )
        console.print("  If you meant another due date, set it again, in UTC.")
    if has_policy and (undated := [result for result in dated if not result.marks.handed_in]):
        console.print(
            f"Your late policy was not applied to {len(undated)} of {len(results)} uploads, which"
            " do not say when they were handed in.",
            soft_wrap=True,
        )


def print_attention(console: Console, results: Sequence[Result]) -> None:
    """End the summary with the students who need a person, and why."""
    if needy := [result for result in results if result.attention]:
        console.print(f"\nNeeds a person ({len(needy)}):", style="bold")
        for result in needy:
            console.print(
                _text(f"  {result.student}: {' '.join(result.attention)}"), soft_wrap=True
            )


def _score(result: Result) -> Text:
    if result.score is None:
        return Text(result.status, style="red")
    text = f"{result.score:g} / {result.max_score:g}"
    if result.to_mark:
        return Text(f"{text}, to be marked", style="yellow")
    return Text(text, style="green" if result.score >= result.max_score else "")


def _losses(result: Result) -> str:
    return "; ".join(filter(None, [_exercises_with_losses(result), result.lateness]))


def _exercises_with_losses(result: Result) -> str:
    marked = {name: each for name, each in result.exercises.items() if not each.to_mark}
    if marked and not any(each.score for each in marked.values()):
        return "every exercise"
    return ", ".join(name for name, each in marked.items() if each.score < each.max_score)


def _text(untrusted: str) -> Text:
    return Text(printable(untrusted))
