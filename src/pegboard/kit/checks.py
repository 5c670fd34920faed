"""The visible check of an exercise, and the summary of all of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

from .display import Card
from .failures import Status
from .mistakes import named, pictured, signature
from .session import current, trial
from .trials import Case


class CheckFailed(AssertionError):
    """Fails the cell for nbgrader and nbval. The card above it has said why."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def check(name: str, *cases: Case) -> None:
    """Try the function `name` on each case, and show how it went."""
    if not cases:
        raise ValueError(f"The check of {name} needs at least one example.")
    session = current()
    card = _run(name, cases)
    session.checks[name] = cases
    if card.status not in (Status.PASSED, Status.NOT_ATTEMPTED) and name in session.hints:
        advice = f"Stuck? Open a hint below, or run pegboard.hint('{name}') in a new cell."
        card = card._replace(body=f"{card.body}\n\n{advice}")
    if name in session.failed and card.failures and not (session.grading or session.strict):
        advice = f"To see your code run line by line, run pegboard.watch('{name}') in a new cell."
        card = card._replace(body=f"{card.body}\n{advice}")
    session.show(card)
    if card.status is not Status.PASSED and session.strict:
        raise CheckFailed(card.headline)


def _run(name: str, cases: Sequence[Case]) -> Card:
    if not cases:
        return Card(Status.NOT_ATTEMPTED, f"{name}: run its check first")
    session = current()
    function = trial(name)
    results = [session.judge(function, case) for case in cases]
    known = session.wrong_results.get(name, {})
    # The few visible examples cannot prove a mistake, nor tell every two apart.
    fitting = "\nOr: ".join(say for say in known if signature(results) in known[say])
    likely = fitting and f"These results fit a common mistake. See if it is yours:\n{fitting}"
    failures = [named(each.naming(likely), name) for each in results if each]
    session.passed[name] = not failures
    passed, total = len(cases) - len(failures), len(cases)
    if not failures:
        count = f" ({total} of {total} examples)" if total > 1 else ""
        return Card(Status.PASSED, f"{name}: passed{count}")
    chosen = next((index for index, each in enumerate(failures) if each.mistake), 0)
    first = pictured(failures[chosen], session.advice)
    if first.status is Status.NOT_ATTEMPTED:
        return Card(first.status, f"{name}: not attempted yet", first.text)
    session.failed.pop(name, None)
    if first.symptom.problem or first.status is not Status.CRASHED:  # or no code has run
        session.failed[name] = list(compress(cases, results))[chosen]
    count = f" ({passed} of {total} examples pass)" if total > 1 else ""
    return Card(first.status, f"{name}: not yet{count}", str(first), [first])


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
