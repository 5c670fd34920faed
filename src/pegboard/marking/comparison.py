"""Tests a function that only computes against a reference, over many inputs in one batch."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import compress, repeat
from operator import ne
from typing import Any

from ..kit.failures import Failure, changed_input, stopped, wrong_value
from ..kit.seam import Outcome
from ..kit.trials import Case, Trial
from ..kit.values import same

Arguments = tuple[Any, ...]
Program = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Table:
    reference: Program
    inputs: Callable[[int], Sequence[Arguments]]  # from a seed; the simplest come first
    mistakes: Mapping[Any, str] = field(default_factory=dict)  # wrong program: its message
    accept: Program | None = None  # maps a result's other valid forms to the reference's
    # For mistakes that no one program stands for: (inputs, results, right results) -> message
    signs: Sequence[Callable[[Sequence[Arguments], list[Any], list[Any]], str]] = ()

    def agrees(
        self,
        where: Callable[..., bool] | None = None,
        *,
        on: Program | None = None,
        unchanged: bool = False,
    ) -> Case:
        """Make a case from the inputs `where` holds. `on` picks the part of a result to compare."""

        def case(trial: Trial) -> Failure | None:
            inputs, expected = _inputs(self, trial.seed), _results(self, self.reference, trial.seed)
            outcomes, suspects = self._run(trial)
            for index in suspects:
                arguments, outcome = inputs[index], outcomes[index]
                if where and not where(*arguments):
                    continue
                if outcome.problem:
                    return stopped(trial.name, arguments, outcome)
                value = self._accepted(outcome.value)
                if not (
                    same(on(value), on(expected[index])) if on else same(value, expected[index])
                ):
                    failure = wrong_value(trial.name, arguments, outcome, expected[index])
                    return failure.naming(self._diagnose(trial))
                if unchanged and outcome.changed:
                    return changed_input(trial.name, arguments, outcome)
            return None

        return case

    def rows(self, trial: Trial) -> list[tuple[Arguments, Any, Any]]:
        """Return each input, with the student's result and the right one."""
        values = [self._accepted(outcome.value) for outcome in self._run(trial)[0]]
        expected = _results(self, self.reference, trial.seed)
        return list(zip(_inputs(self, trial.seed), values, expected, strict=True))

    def _accepted(self, value: Any) -> Any:
        return self.accept(value) if self.accept else value

    def _run(self, trial: Trial) -> tuple[list[Outcome], list[int]]:
        """Return the outcomes, and the indexes of those that are not plainly right."""
        if self not in trial.memo:
            outcomes = trial.calls(_inputs(self, trial.seed))
            flawless, has_truths = _flawless(self, trial.seed)
            # 1 equals True, so where True is expected every outcome gets a second look.
            doubts = repeat(True) if has_truths else map(ne, outcomes, flawless)
            trial.memo[self] = outcomes, list(compress(range(len(outcomes)), doubts))
        return trial.memo[self]  # type: ignore[no-any-return]

    def _diagnose(self, trial: Trial) -> str:
        """Name the known mistake that gives the student's result for every input."""
        values = [self._accepted(outcome.value) for outcome in self._run(trial)[0]]
        for program, message in self.mistakes.items():
            if values == _results(self, program, trial.seed):
                return message
        inputs, expected = _inputs(self, trial.seed), _results(self, self.reference, trial.seed)
        return next(filter(None, (sign(inputs, values, expected) for sign in self.signs)), "")


@cache
def _inputs(table: Table, seed: int) -> Sequence[Arguments]:
    return tuple(table.inputs(seed))


@cache
def _results(table: Table, program: Program, seed: int) -> list[Any]:
    return [table._accepted(program(*arguments)) for arguments in _inputs(table, seed)]


@cache
def _flawless(table: Table, seed: int) -> tuple[list[Outcome], bool]:
    """Return the outcomes of a right answer, and whether True or False is among the results."""
    expected = _results(table, table.reference, seed)
    return [*map(Outcome, expected)], bool(re.search("True|False", repr(expected)))
