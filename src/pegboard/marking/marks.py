"""Turns the cases of a hidden cell into its marks."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from ..kit.display import Card, Figure
from ..kit.failures import Failure, Slip, Status
from ..kit.session import current, trial
from ..kit.trials import Case, all_of
from .judging import diagnosed, disclosure, verdict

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
    With `exercise_total`, each behavior is a rubric row instead: it is judged strictly, is worth
    its share of the whole exercise, and what the visible check has given counts toward that.
    """
    session, function = current(), trial(name)
    rows: dict[str, Failure | None] = {}
    slips: dict[Slip, Failure] = {}
    for behavior, cases in behaviors.items():
        found = verdict(
            function, cases if callable(cases) else all_of(cases), exercise_total is None
        )
        rows[behavior], slips = found.failure, found.slips | slips
    share = [*rows.values()].count(None) / len(rows)
    if share < 1:
        slips.pop(Slip.OTHER, None)  # a behavior has been charged for it
    share *= 1 - _SLIP_SHARE * len(slips)
    rows |= {f"{kind.value} (a quarter of these points)": each for kind, each in slips.items()}
    marks = share * out_of
    if exercise_total is not None:
        already_given = exercise_total - out_of if session.passed.get(name) else 0
        marks = max(0, min(out_of, share * exercise_total - already_given))
    marks = float(out_of) if share == 1 else round(float(marks), 2)
    headline = f"{name}, hidden tests: {marks:g} of {out_of:g} points"
    _show(_card(headline, {row: each and diagnosed(each, name) for row, each in rows.items()}))
    return marks


def figure(name: str, value: float, *, best: Literal["lowest", "highest"] = "lowest") -> None:
    """Keep a figure with the grade, for the leaderboard. Of several tries, the best counts."""
    figures = current().shared.setdefault("figures", {})
    earlier, _ = figures.get(name, (value, best))
    figures[name] = (min if best == "lowest" else max)(value, earlier), best


def _show(card: Card, review: str = "") -> None:
    figures = current().shared.pop("figures", {})
    kept = [Figure(name, value, best == "highest") for name, (value, best) in figures.items()]
    current().show(card._replace(figures=kept, review=review))


class Level(NamedTuple):
    """Where an answer stands in one row of a rubric."""

    points: int  # of 5
    reason: str
    failure: Failure | None = None
    review: str = ""  # why a person should look at this row


def level(row: str, judge_row: Callable[[], Level], *, out_of: float) -> float:
    """Give the rubric row `row` the level that `judge_row` finds."""
    found = judge_row()
    marks = round(found.points / _FULL * out_of, 2)
    failures = [found.failure] if found.failure else []
    if guard := disclosure():  # a row may have run a case by itself
        failures = [guard.with_checked_quote(failure) for failure in failures]
    status = failures[0].status if failures else Status.WRONG
    if found.points == _FULL:
        status = Status.PASSED
    body = "\n".join([found.reason, *map(str, failures)])
    _show(Card(status, f"{row}: {marks:g} of {out_of:g} points", body, failures), found.review)
    return marks


def _card(headline: str, results: dict[str, Failure | None]) -> Card:
    failures = list(filter(None, results.values()))
    if len(failures) == len(results) and all(
        each.status is Status.NOT_ATTEMPTED for each in failures
    ):
        return Card(Status.NOT_ATTEMPTED, headline, failures[0].text)
    lines, told, mistakes = [], set(), []
    for behavior, failure in results.items():
        lines.append(f"{'✘' if failure else '✔'} {behavior}")
        if failure is None:
            continue
        reason = "(for the reason above)" if failure.text in told else failure.text
        told.add(failure.text)
        if failure.mistake and failure.mistake not in mistakes:
            mistakes.append(failure.mistake)
            reason += f"\n{failure.mistake}"
        lines += [f"    {line}" for line in reason.split("\n")]
    status = failures[0].status if failures else Status.PASSED
    return Card(status, headline, "\n".join(lines), failures)
