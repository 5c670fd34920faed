"""A documented example: a call, what it shows and what it returns.

`example(...)` makes one, and it is a case: given a trial, it makes the call and judges the outcome.
docs/reference.md describes each option.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .changes import wrong_change
from .explanations import (
    call_text,
    changed_input,
    not_raised,
    printed,
    stopped,
    unwanted,
    wrong_line,
    wrong_value,
)
from .failures import ANY_VALUE, Failure, Status
from .folders import as_files
from .session import is_needless_change, lenience
from .transcripts import Difference, exact_difference, first_difference, mentions, tidy, typed
from .trials import Trial
from .values import same
from .with_files import run_with_files
from .workspace import Files, Outcome, ProblemKind

# How a call ended, for a message that is mainly about a wrong line before that.
_LATER = {
    ProblemKind.WAITING: "Later it kept asking for input, so it was stopped.",
    ProblemKind.EXIT: "Later it called exit(). Use return to leave a function early.",
}


@dataclass(frozen=True)
class Example:
    """One call, and what it should do."""

    arguments: tuple[Any, ...]
    returns: Any = ANY_VALUE
    or_returns: Any = ANY_VALUE
    raises: type[BaseException] | None = None
    shows: str | None = None
    exact: bool = False
    never: Sequence[str] = ()
    may_end: Sequence[ProblemKind] = ()  # these are no fault once all has been shown
    seed: int = 0
    on: Sequence[str] = ("questions", "values", "result")  # what a hidden test judges
    tip: str = ""
    becomes: Any = ANY_VALUE  # the first argument, after the call
    files: Files = ()

    def __call__(self, trial: Trial) -> Failure | None:
        return run_with_files(self._call_and_judge, trial, self.files, self.tip)

    @property
    def to_change(self) -> tuple[int, ...]:
        """The positions of the arguments that the call should change."""
        return () if self.becomes is ANY_VALUE else (0,)

    def _call_and_judge(self, trial: Trial) -> Failure | None:
        answers = typed(self.shows or "")
        outcome = trial.call(
            *self.arguments, player=answers, seed=self.seed, to_change=self.to_change
        )
        return self.judge(trial.name, outcome)

    def then(self, method: str, *arguments: Any, **expected: Any) -> MethodCalls:
        """Go on with a method, or an attribute, of the object that this call makes."""
        return MethodCalls((self,), ()).then(method, *arguments, **expected)

    def judge(self, name: str, outcome: Outcome) -> Failure | None:
        """Compare this example with a call that has been made."""
        if not is_needless_change(name, outcome):
            outcome = outcome._replace(changed="")
        failure = self.first_fault(name, outcome)
        lenient_judge = lenience()
        if lenient_judge and (failure or not self.is_expected(outcome.value)):
            failure = lenient_judge.reconsider(self, name, outcome, failure)
        if failure and self.tip and failure.status is Status.WRONG and not failure.mistake:
            return failure.saying(f"{failure.text}\n{self.tip}")
        return failure

    def first_fault(self, name: str, outcome: Outcome) -> Failure | None:
        """Judge strictly: how the call ended, what it showed, its result, and what it changed."""
        problem = outcome.problem
        difference = self._difference(outcome.to_compare)
        if self.raises and (not problem or problem.kind is ProblemKind.CRASHED):
            if not (problem and problem.is_a(self.raises)):
                return not_raised(name, self.arguments, outcome, self.raises.__name__)
        elif problem and (difference or problem.kind not in self.may_end):
            if difference and difference.got and difference.expected and problem.kind in _LATER:
                # A wrong line on the way explains more than how the call ended.
                failure = wrong_line(name, self.arguments, outcome, difference)
                later = "" if problem.kind in self.may_end else _LATER[problem.kind]
                return failure.saying(f"{failure.text}\n{later}")
            return stopped(name, self.arguments, outcome)
        # One line too many, which holds the result, is a print in place of a return.
        if difference and (difference.expected or not self.is_printed(outcome)):
            return wrong_line(name, self.arguments, outcome, difference)
        for phrase in self.never:
            if mentions(outcome.transcript, phrase):
                return unwanted(name, self.arguments, outcome, phrase)
        if "result" in self.on and not self.is_expected(outcome.value):
            return wrong_value(name, self.arguments, outcome, self.returns)
        for position in self.to_change:
            if unwanted_value := wrong_change(
                name, self.arguments, outcome, position, self.becomes
            ):
                return unwanted_value
        return changed_input(name, self.arguments, outcome) if outcome.changed else None

    def _difference(self, transcript: str) -> Difference | None:
        if self.shows is None:
            return None
        if self.exact:
            return exact_difference(self.shows, transcript)
        return first_difference(self.shows, transcript)

    def is_printed(self, outcome: Outcome) -> bool:
        """Tell whether the call printed the expected result, and returned nothing."""
        return self.returns is not ANY_VALUE and printed(outcome, self.returns)

    def is_expected(self, value: Any) -> bool:
        """Tell whether a value is a right result for this example."""
        if self.returns is ANY_VALUE:
            return True
        if isinstance(value, str) and self.returns in typed(self.shows or ""):
            # Typed text that is handed straight back may be stripped, or change its capitals.
            return bool(value.strip().lower() == self.returns.strip().lower())
        if self.or_returns is not ANY_VALUE and same(value, self.or_returns):
            return True
        return same(value, self.returns)


@dataclass(frozen=True)
class MethodCalls:
    """An object is made, and its methods are called one after another."""

    steps: tuple[Example, ...]
    methods: tuple[str, ...]

    def then(self, method: str, *arguments: Any, **expected: Any) -> MethodCalls:
        return MethodCalls((*self.steps, example(*arguments, **expected)), (*self.methods, method))

    def __call__(self, trial: Trial) -> Failure | None:
        files = [file for step in self.steps for file in step.files]
        return run_with_files(self._call_and_judge, trial, files)

    def _call_and_judge(self, trial: Trial) -> Failure | None:
        to_change = max(step.to_change for step in self.steps)
        calls = [step.arguments for step in self.steps]
        outcomes = trial.calls(calls, methods=self.methods, to_change=to_change)
        names = [trial.name, *(f"it.{method}" for method in self.methods)]
        done: list[str] = []  # the steps that passed, as lines of a program
        for name, step, outcome in zip(names, self.steps, outcomes, strict=True):
            if outcome.problem and outcome.problem.kind is ProblemKind.UNFINISHED:
                return stopped(outcome.problem.function, (), outcome)
            if failure := step.judge(name, outcome):
                return failure.saying("\n".join([*done, failure.text]))
            call = call_text(name, step.arguments)
            done.append(call if done else f"it = {call}")
        return None


def example(
    *arguments: Any, shows: str | None = None, files: Mapping[str, str] = {}, **expected: Any
) -> Example:
    """Describe one call. In `shows`, «this» is typed by the player and `...` is any text."""
    if "becomes" in expected and not arguments:
        raise ValueError("becomes= is about the first argument, but this example has none.")
    transcript = None if shows is None else tidy(shows)
    return Example(arguments, shows=transcript, files=as_files(files), **expected)
