"""`talks_like_solution`: compares a conversation with the solution's, given the same answers.

The solution's transcript becomes an ordinary example. A conversation that fails is cut down to the
fewest answers that still show the fault, so that the student has less to read.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..kit.failures import Failure, Status
from ..kit.folders import as_files
from ..kit.mistakes import named
from ..kit.trials import Case, Trial
from ..kit.workspace import Outcome, Request
from .comparison import as_example
from .solution import solution

Step = str | Sequence[str]  # one answer, or several that belong together
_MOST_CUTS = 16  # of one size: a fault that needs a hundred rounds is not worth a hundred games


@dataclass(frozen=True, eq=False)
class Conversation:
    """A case. docs/reference.md describes the fields, under `talks_like_solution`."""

    arguments: tuple[Any, ...]
    steps: Sequence[Step]
    loosen: Callable[[str], str] | None = None
    returning: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)  # as for an example

    def __call__(self, trial: Trial) -> Failure | None:
        example = solution().once((self, trial.name), partial(self._example, trial, self.steps))
        failure = example(trial)
        if failure and failure.status is not Status.NOT_ATTEMPTED:
            # Put off, since most failures are dropped once a stand-in has had its turn.
            return replace(failure, shrunk=partial(self._shrunk, trial, failure))
        return failure

    def request(self, name: str, seed: int) -> Request:
        """Return the call that this case makes."""
        files = self.options.get("files", ())
        return Request(name, [self.arguments], _answers(self.steps), seed, files=files)

    def _played(self, trial: Trial, steps: Sequence[Step]) -> tuple[Outcome, bool]:
        """Return what the solution does with these answers, and whether it takes them all."""
        answers = _answers(steps)
        files = self.options.get("files", ())
        right = solution().call(
            trial.name, *self.arguments, player=answers, returning=self.returning, files=files
        )
        return right, len(right.typed) == len(answers)

    def _example(self, trial: Trial, steps: Sequence[Step]) -> Case:
        """Return the example that describes what the solution does with these answers."""
        right, takes_all = self._played(trial, steps)
        if not takes_all:
            raise ValueError(
                f"The solution of {trial.name} ends after {right.typed}, but more is typed."
            )
        if right.problem and right.problem.kind in self.options.get("may_end", ()):
            right = right._replace(problem=None)
        example = as_example(trial.name, self.arguments, right)
        return replace(
            example,
            shows=self.loosen(right.transcript) if self.loosen else right.transcript,
            **self.options,
        )

    def _shrunk(self, trial: Trial, failure: Failure) -> Failure:
        """Leave out steps for as long as the solution ends as before, and the fault stays."""
        steps = self.steps
        fault = _fault(trial.name, failure)
        size = len(steps)  # of the stretch to leave out. It is halved after each pass
        whole, _ = self._played(trial, steps)
        while size and size * _MOST_CUTS >= len(steps):
            start = 0
            while start < len(steps):
                fewer = [*steps[:start], *steps[start + size :]]
                right, takes_all = self._played(trial, fewer)
                again = None
                if fewer and takes_all and right.problem == whole.problem:
                    example = self._example(trial, fewer)
                    again = example(trial)
                if again and _fault(trial.name, again) == fault:
                    steps, failure = fewer, again
                else:
                    start += size
            size //= 2
        return failure


def _answers(steps: Sequence[Step]) -> list[str]:
    answers: list[str] = []
    for step in steps:
        answers += [step] if isinstance(step, str) else step
    return answers


def _fault(name: str, failure: Failure) -> tuple[Status, str]:
    """Return what two failures must share to count as the same fault."""
    return failure.status, named(failure, name).mistake


def talks_like_solution(
    *arguments: Any,
    typed: Sequence[Step],
    loosen: Callable[[str], str] | None = None,
    returning: Mapping[str, Sequence[Any]] = {},
    **options: Any,
) -> Case:
    """Make a case: given these answers, the function shows and returns what the solution does.

    `options` are those of `example`, such as `on=["questions"]`.
    """
    if "files" in options:
        options["files"] = as_files(options["files"])
    return Conversation(arguments, typed, loosen, returning, options)
