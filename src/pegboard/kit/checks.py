"""The visible check of an exercise, and the summary of all of them.

A notebook calls `pegboard.check(name, *cases)` below each answer cell, and `pegboard.progress()`
near its end. Each shows one card.
"""

from __future__ import annotations

from collections.abc import Sequence

from .display import Card
from .failures import Failure, Status
from .mistakes import named, pictured
from .more_examples import wrong_program_like
from .search.last_hint import last_hint
from .session import current, trial
from .trials import Case


class CheckFailed(AssertionError):
    """Fails the cell for nbgrader and nbval. The card above it has said why."""

    def _render_traceback_(self) -> list[str]:
        """Have IPython show the message alone, with no traceback."""
        return [str(self)]


def check(name: str, *cases: Case) -> None:
    """Try the function `name` on each case, and show how it went."""
    if not cases:
        raise ValueError(f"The check of {name} needs at least one example.")
    session = current()
    card = _run(name, cases)
    session.checks[name] = cases
    is_for_a_student = not (session.grading or session.strict)
    is_wrong = card.status not in (Status.PASSED, Status.NOT_ATTEMPTED)
    session.last_hints[name] = last_hint(name, cases) if is_wrong and is_for_a_student else ""
    if is_wrong and (advice := _where_the_hints_are(name)):
        card = card._replace(body=f"{card.body}\n\n{advice}")
    if is_for_a_student and name in session.failed and card.failures:
        advice = f"To see your code run line by line, run pegboard.watch('{name}') in a new cell."
        card = card._replace(body=f"{card.body}\n{advice}")
    session.show(card)
    if card.status is not Status.PASSED and session.strict:
        raise CheckFailed(card.headline)


def _where_the_hints_are(name: str) -> str:
    session = current()
    run_it = f"pegboard.hint('{name}') in a new cell"
    if name not in session.hints:
        return (
            f"Stuck? To see which line to look at, run {run_it}."
            if session.last_hints[name]
            else ""
        )
    advice = f"Stuck? Open a hint below, or run {run_it}."
    if session.last_hints[name]:
        advice += " Its last hint points at a line of your code."
    return advice


def _run(name: str, cases: Sequence[Case]) -> Card:
    """Run all the cases, and return a card that explains one failure."""
    if not cases:
        return Card(Status.NOT_ATTEMPTED, f"{name}: run its check first")
    session = current()
    function = trial(name)
    results = [session.judge(function, case) for case in cases]
    has_a_wrong_value = any(result and result.symptom.is_wrong_value for result in results)
    known_mistake = wrong_program_like(name) if has_a_wrong_value else ""
    failed: list[tuple[Case, Failure]] = []
    for case, result in zip(cases, results, strict=True):
        if result:
            failed.append((case, named(result.naming(known_mistake), name)))
    session.passed[name] = not failed

    total = len(cases)
    if not failed:
        count = f" ({total} of {total} examples)" if total > 1 else ""
        return Card(Status.PASSED, f"{name}: passed{count}")
    case, failure = _most_helpful(failed)
    failure = pictured(failure, session.advice)
    if failure.status is Status.NOT_ATTEMPTED:
        return Card(failure.status, f"{name}: not attempted yet", failure.text)
    session.failed.pop(name, None)
    no_code_has_run = failure.status is Status.CRASHED and not failure.symptom.problem
    if failure.has_a_call and not no_code_has_run:
        session.failed[name] = case
    count = f" ({total - len(failed)} of {total} examples pass)" if total > 1 else ""
    return Card(failure.status, f"{name}: not yet{count}", str(failure), [failure])


def _most_helpful(failed: list[tuple[Case, Failure]]) -> tuple[Case, Failure]:
    """Pick the first failure that names a mistake, or else the first of all."""
    for case, failure in failed:
        if failure.mistake:
            return case, failure
    return failed[0]


def progress() -> None:
    """Run again every check that has been run, and list the results."""
    session = current()
    cards = [_run(name, cases) for name, cases in session.checks.items()]
    passed = sum(card.status is Status.PASSED for card in cards)
    lines = [card.line() for card in cards] or ["No check has run yet. Choose Run all."]
    lines += [
        "",
        "Passing these checks is not yet full marks. Hidden tests try other inputs and",
        "carry most of the points, so read each exercise's rules once more.",
    ]
    session.show(Card(Status.SUMMARY, f"{passed} of {len(cards)} checks pass", "\n".join(lines)))
