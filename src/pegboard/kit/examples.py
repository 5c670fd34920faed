"""A documented example: a call, what it shows and what it returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .failures import (
    WRONG,
    Failure,
    changed_input,
    printed,
    stopped,
    unwanted,
    wrong_line,
    wrong_value,
)
from .seam import Outcome
from .transcripts import first_difference, mentions, tidy, typed
from .trials import Trial
from .values import same

ANY_VALUE: Any = object()


@dataclass(frozen=True)
class Example:
    arguments: tuple[Any, ...]
    returns: Any = ANY_VALUE
    shows: str | None = None
    never: Sequence[str] = ()
    tip: str = ""
    or_returns: Any = ANY_VALUE
    may_end: tuple[str, ...] = ()  # kinds of problem that are no fault once all has been shown
    seed: int = 0

    def __call__(self, trial: Trial) -> Failure | None:
        outcome = trial.call(*self.arguments, player=typed(self.shows or ""), seed=self.seed)
        failure = self.judge(trial.name, outcome)
        if failure and failure.status == WRONG and not failure.mistake:
            return failure._replace(text=f"{failure.text}\n{self.tip}".strip())
        return failure

    def judge(self, name: str, outcome: Outcome) -> Failure | None:
        difference = None
        if self.shows is not None:
            difference = first_difference(self.shows, outcome.transcript)
        if outcome.problem and (difference or outcome.problem.kind not in self.may_end):
            strayed = difference and difference.got and difference.expected
            if difference and strayed and outcome.problem.kind == "waiting":
                # A wrong line on the way explains more than the question left unanswered.
                failure = wrong_line(name, self.arguments, difference)
                later = "Later it kept asking for input, so it was stopped."
                return failure._replace(text=f"{failure.text}\n{later}")
            return stopped(name, self.arguments, outcome)
        # One line too many, which holds the result, is a print in place of a return.
        if difference and (difference.expected or not self._is_printed(outcome)):
            return wrong_line(name, self.arguments, difference)
        for phrase in self.never:
            if mentions(outcome.transcript, phrase):
                return unwanted(name, self.arguments, outcome, phrase)
        if self.returns is not ANY_VALUE and not self._is_expected(outcome.value):
            return wrong_value(name, self.arguments, outcome, self.returns)
        return changed_input(name, self.arguments, outcome) if outcome.changed else None

    def _is_printed(self, outcome: Outcome) -> bool:
        return self.returns is not ANY_VALUE and printed(outcome, self.returns)

    def _is_expected(self, value: Any) -> bool:
        if isinstance(value, str) and self.returns in typed(self.shows or ""):
            # Typed text that is handed straight back may be stripped, or change its capitals.
            return bool(value.strip().lower() == self.returns.strip().lower())
        return same(value, self.returns) or same(value, self.or_returns)


def example(
    *arguments: Any,
    returns: Any = ANY_VALUE,
    or_returns: Any = ANY_VALUE,
    shows: str | None = None,
    never: Sequence[str] = (),
    tip: str = "",
) -> Example:
    """Describe one call. In `shows`, «this» is typed by the player and `...` is any text."""
    if shows is not None:
        shows = tidy(shows)
    return Example(arguments, returns, shows, never, tip, or_returns)
