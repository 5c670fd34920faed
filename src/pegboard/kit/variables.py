"""`equals`: the case for an exercise whose answer is a variable."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from .explanations import explain, stopped, two_values
from .failures import Failure, Mistake, Status
from .session import current, slip
from .trials import Trial
from .values import Opaque, kind_of, plain, reformed, same
from .workspace import Outcome, ProblemKind

_PLACEHOLDER = plain(...)  # as in `total = ...`


@dataclass(frozen=True)
class Equals:
    """A case: the variable has this value."""

    value: Any
    tip: str = ""

    def __call__(self, trial: Trial) -> Failure | None:
        outcome = trial.read()
        if outcome.problem:
            return replace(_has_no_value(trial.name, outcome), has_a_call=False)
        got = outcome.value
        if same(got, self.value):
            return None
        if got == _PLACEHOLDER:
            text = f"{trial.name} has no value yet. Put yours in place of the three dots."
            return Failure(text, status=Status.NOT_ATTEMPTED)
        mistake = _mistake_in(got, self.value)
        text = f"{trial.name} should be {self.value!r}, but is {got!r}."
        contrast = two_values(text, f"{trial.name} should be", self.value, "Yours is", got)
        if self.tip and not mistake:
            text += f"\n{self.tip}"
        failure = Failure(text, mistake, contrast=contrast, has_a_call=False)
        return slip(failure) if same(reformed(got, self.value), self.value) else failure


def equals(value: Any, *, tip: str = "") -> Equals:
    """Make a case: the student's variable has this value. `tip` follows a wrong one."""
    return Equals(plain(value), tip)


def _has_no_value(name: str, outcome: Outcome) -> Failure:
    """Explain a variable that could not be read."""
    problem = outcome.problem
    assert problem is not None
    if problem.defines or problem.is_a(SyntaxError):
        return stopped(name, (), outcome)
    if problem.kind is not ProblemKind.MISSING:
        return explain(name, problem, [f"The code that sets {name}"])
    session = current()
    if not session.grading:
        advice = problem.detail or f"Write `{name} = ` and its value in its cell, and run that."
    elif session.workspace.cell_errors() and not problem.detail:
        advice = "If you wrote a line that sets it, look for an error under that cell."
    else:
        advice = problem.detail
    text = f"There is no variable named {name} yet. {advice}".strip()
    return Failure(text, status=Status.NOT_ATTEMPTED)


def _mistake_in(got: Any, expected: Any) -> str:
    """Name a mistake that any variable can have, or return ''."""
    if got is None:
        return Mistake(
            "If you have not given it a value yet, do so. If you have: print, append and sort give"
            " None, and so does a function with no return.",
            "variable-is-none",
            "A variable is None.",
        )
    if isinstance(got, Opaque) and ("function" in got.description or "method" in got.description):
        return Mistake(
            "That is a function itself. To call it and get its result, add brackets: ().",
            "function-returned",
        )
    if expected is not None and kind_of(got) != kind_of(expected):
        return Mistake(
            f"That is {kind_of(got)}, where {kind_of(expected)} is needed.",
            "wrong-type",
            "A result has the wrong type.",
        )
    return ""
