"""Turns the cases of a hidden cell into its points, and shows a card that explains them.

`mark` is for an exercise, and `level` for one row of a rubric. Each returns the points, so it must
be the cell's last statement: nbgrader takes a cell's final value as its score.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from ..kit.display import Card, Figure
from ..kit.failures import Failure, Slip, Status
from ..kit.session import current, trial
from ..kit.trials import Case, all_of
from .judging import diagnosed, verdict
from .shared import shared

_SLIP_SHARE = 0.25  # of the hidden points, for each kind of slip
_FULL = 5  # the top level of a rubric row


def mark(
    name: str,
    behaviors: Mapping[str, Case | Sequence[Case]],
    *,
    out_of: float,
    exercise_total: float | None = None,
) -> float:
    """Give an equal share of `out_of` for each behavior that the function `name` shows.

    A slip of wording or of form fails no behavior, and costs a quarter of these points, once.
    With `exercise_total`, each behavior is a rubric row instead: it is worth its share of the
    whole exercise, and what the visible check has given counts toward that.
    """
    function = trial(name)
    rows: dict[str, Failure | None] = {}
    slips: dict[Slip, Failure] = {}
    for behavior, cases in behaviors.items():
        case = cases if callable(cases) else all_of(cases)
        judged = verdict(function, case, lenient=True)
        rows[behavior] = judged.failure
        slips = judged.slips | slips  # the earlier slip of a kind is the one that is shown

    passed = sum(failure is None for failure in rows.values())
    share = passed / len(rows)
    if share < 1 or _is_one_line_twice(slips):
        slips.pop(Slip.OTHER, None)  # it has been charged already
    for kind, slip in slips.items():
        rows[f"{kind.value} (a quarter of these points)"] = slip

    earned = _points(name, share, out_of, exercise_total)
    points = round(earned * (1 - _SLIP_SHARE * len(slips)), 2)
    for row, failure in rows.items():
        if failure:
            rows[row] = diagnosed(failure, name)
    _show(_card(f"{name}, hidden tests: {points:g} of {out_of:g} points", rows))
    return points


def _is_one_line_twice(slips: dict[Slip, Failure]) -> bool:
    """Tell whether one test took a line for other wording, and another for a further fault."""
    if Slip.WORDING not in slips or Slip.OTHER not in slips:
        return False
    return slips[Slip.WORDING].symptom.showed == slips[Slip.OTHER].symptom.showed


def _points(name: str, share: float, out_of: float, exercise_total: float | None) -> float:
    """Return the points for a share of the behaviors. The other arguments are those of `mark`."""
    if share == 1:
        return float(out_of)
    if exercise_total is None:
        return float(share * out_of)
    already_given = exercise_total - out_of if current().passed.get(name) else 0
    still_due = share * exercise_total - already_given
    return float(max(0, min(out_of, still_due)))


def figure(name: str, value: float, *, best: Literal["lowest", "highest"] = "lowest") -> None:
    """Keep a figure with the grade, for the leaderboard. Of several tries, the best counts."""
    figures = shared().figures
    if name in figures:
        earlier = figures[name].value
        value = min(value, earlier) if best == "lowest" else max(value, earlier)
    figures[name] = Figure(name, value, highest_wins=best == "highest")


def _show(card: Card, review: str = "") -> None:
    """Show a card, with the figures that its cases have kept."""
    figures = list(shared().figures.values())
    shared().figures.clear()
    current().show(card._replace(figures=figures, review=review))


class Level(NamedTuple):
    """Where an answer stands in one row of a rubric."""

    points: int  # of 5
    reason: str
    failure: Failure | None = None
    review: str = ""  # why a person should look at this row


def level(row: str, judge_row: Callable[[], Level], *, out_of: float) -> float:
    """Give the rubric row `row` the level that `judge_row` finds."""
    shared().is_rubric = True
    judged = judge_row()
    points = round(judged.points / _FULL * out_of, 2)
    failure = judged.failure
    disclosure = shared().disclosure
    if failure and disclosure:  # a row may have run a case by itself
        failure = disclosure.with_checked_quote(failure)
    if judged.points == _FULL:
        status = Status.PASSED
    elif failure:
        status = failure.status
    else:
        status = Status.WRONG
    headline = f"{row}: {points:g} of {out_of:g} points"
    if failure:
        card = Card(status, headline, f"{judged.reason}\n{failure}", [failure])
    else:
        card = Card(status, headline, judged.reason)
    _show(card, judged.review)
    return points


def _card(headline: str, rows: dict[str, Failure | None]) -> Card:
    """List each behavior with a tick or a cross. No reason and no mistake is told twice."""
    failures = [failure for failure in rows.values() if failure]
    not_attempted = [failure for failure in failures if failure.status is Status.NOT_ATTEMPTED]
    if len(not_attempted) == len(rows):
        return Card(Status.NOT_ATTEMPTED, headline, failures[0].text)
    lines = []
    texts_told = set()
    mistakes_told = set()
    for behavior, failure in rows.items():
        if failure is None:
            lines.append(f"✔ {behavior}")
            continue
        lines.append(f"✘ {behavior}")
        reason = "(for the reason above)" if failure.text in texts_told else failure.text
        texts_told.add(failure.text)
        if failure.mistake and failure.mistake not in mistakes_told:
            mistakes_told.add(failure.mistake)
            reason += f"\n{failure.mistake}"
        lines += [f"    {line}" for line in reason.split("\n")]
    status = failures[0].status if failures else Status.PASSED
    return Card(status, headline, "\n".join(lines), failures)
