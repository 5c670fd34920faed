"""`like_solution`: compares a function that asks no questions with the solution, over many inputs.

All inputs are sent in one batch. The behaviors that `.only(...)` makes share that batch, and each
looks at its own part of it.
"""

from __future__ import annotations

import builtins
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from ..kit.examples import Example
from ..kit.explanations import call_text, changed_input, stopped, wrong_value
from ..kit.failures import ANY_VALUE, Failure, Slip
from ..kit.session import lenience, slip
from ..kit.trials import Case, Trial
from ..kit.values import plain, same
from ..kit.workspace import Outcome, ProblemKind
from .forms import in_the_right_form
from .solution import solution

Arguments = tuple[Any, ...]
Program = Callable[..., Any]
Inputs = Iterable[Arguments] | Callable[[random.Random], Iterable[Arguments]]


class _Expected(NamedTuple):
    """The inputs under one seed, and what the solution does with them."""

    inputs: Sequence[Arguments]
    outcomes: list[Outcome]
    equal_means_right: bool  # not if True or False is among the results, since 1 == True

    def only(self, places: Sequence[int]) -> _Expected:
        inputs = [self.inputs[place] for place in places]
        return self._replace(inputs=inputs, outcomes=[self.outcomes[place] for place in places])


@dataclass(frozen=True, eq=False)
class Comparison:
    """A case, from which `only` makes narrower ones. docs/reference.md describes the fields."""

    inputs: Sequence[Arguments] | Callable[[random.Random], Iterable[Arguments]]
    mistakes: Mapping[str, Sequence[Program]]
    accept: Program
    exact: bool

    def __call__(self, trial: Trial) -> Failure | None:
        return self.only()(trial)

    def only(
        self,
        where: Callable[..., bool] | None = None,
        *,
        on: Program | None = None,
        unchanged: bool = False,
    ) -> Case:
        """Make a case of the inputs for which `where` is true.

        `on` picks the part of a result to compare. With `unchanged`, changing an argument fails
        the case, and is not just a slip.
        """
        return lambda trial: self._batch(trial).first_failure(where, on, unchanged)

    def rows(self, trial: Trial) -> list[tuple[Arguments, Any, Any]]:
        """Return each input, with the student's result and the right one."""
        batch = self._batch(trial)
        return list(zip(batch.inputs, batch.values, batch.right_values, strict=True))

    def agrees(self, got: Any, right: Any, on: Program | None = None) -> bool:
        """Tell whether two results are the same once accepted, or in the part that `on` picks."""
        got, right = self.accept(got), self.accept(right)
        return same(on(got), on(right)) if on else same(got, right)

    def _batch(self, trial: Trial) -> _Batch:
        """Call the student's function on all inputs, unless this trial has done so already."""
        if self not in trial.memo:
            expected = solution().once((self, trial.seed), partial(self._expected, trial))
            samples = trial.samples
            if samples and samples.is_in_use and self in samples.places:
                expected = expected.only(samples.places[self])
            new = trial.memo[self] = _Batch(self, trial, expected)
            if samples:
                samples.wrong += len(new.suspects)
            if samples and not samples.is_in_use:
                samples.remember(self, len(expected.inputs), new.suspects)
        batch: _Batch = trial.memo[self]
        return batch

    def _expected(self, trial: Trial) -> _Expected:
        made = self.inputs(random.Random(trial.seed)) if callable(self.inputs) else self.inputs
        inputs = tuple(made)
        if not inputs or any(type(arguments) is not tuple for arguments in inputs):
            raise TypeError("like_solution needs tuples of arguments, such as [(1,), (2,)].")
        outcomes = solution().calls(trial.name, inputs)
        solution().wrong_programs.setdefault(trial.name, {}).update(self.mistakes)
        solution().hidden_inputs.setdefault(trial.name, []).append(self.inputs)
        written = repr([outcome.value for outcome in outcomes])
        # "<" begins an object that is not plain data, which equals no result.
        has_odd_values = "True" in written or "False" in written or "<" in written
        has_problems = any(outcome.problem for outcome in outcomes)
        return _Expected(inputs, outcomes, not (has_odd_values or has_problems))


class _Batch:
    """What one student's function did with all the inputs of a comparison."""

    def __init__(self, comparison: Comparison, trial: Trial, expected: _Expected) -> None:
        self._comparison = comparison
        self._name = trial.name
        self._seed = trial.seed
        self._is_a_search = trial.samples is not None
        self.inputs = expected.inputs
        self._right = expected.outcomes
        self._got = trial.calls(expected.inputs)
        self.suspects = []  # the index of each call that is not plainly right
        for index, (got, right) in enumerate(zip(self._got, self._right, strict=True)):
            if expected.equal_means_right and got == right:
                continue
            both_only_return = _only_returns(got) and _only_returns(right)
            if not (both_only_return and comparison.agrees(got.value, right.value)):
                self.suspects.append(index)

    @cached_property
    def values(self) -> list[Any]:
        return [self._comparison.accept(outcome.value) for outcome in self._got]

    @cached_property
    def right_values(self) -> list[Any]:
        return [self._comparison.accept(outcome.value) for outcome in self._right]

    @cached_property
    def _reformed_values(self) -> list[Any]:
        """The student's results, corrected as far as only their form is wrong."""
        return in_the_right_form(self.values, self.right_values)

    def first_failure(
        self, where: Callable[..., bool] | None, on: Program | None, unchanged: bool
    ) -> Failure | None:
        """Judge the calls in their order. The arguments are those of `Comparison.only`."""
        comparison = self._comparison
        has_slipped = False
        for index in self.suspects:
            arguments, got, right = self.inputs[index], self._got[index], self._right[index]
            if where and not where(*arguments):
                continue
            if right.problem or right.transcript or got.problem:
                example = as_example(self._name, arguments, right, comparison.exact)
                if failure := example.judge(self._name, got._replace(changed="")):
                    return failure
            elif not comparison.agrees(got.value, right.value, on):
                if not (lenience() and self._is_right_but_for_form(index, on)):
                    return self._wrong_value(index).naming(self._known_mistake)
                if not has_slipped:
                    slip(self._wrong_value(index))
                    has_slipped = True
            if failure := _wrong_change(self._name, arguments, got, right, unchanged):
                return failure
        return None

    def _is_right_but_for_form(self, index: int, on: Program | None) -> bool:
        return self._comparison.agrees(self._reformed_values[index], self._right[index].value, on)

    def _wrong_value(self, index: int) -> Failure:
        right = self._comparison.accept(self._right[index].value)
        return wrong_value(self._name, self.inputs[index], self._got[index], right)

    @cached_property
    def _known_mistake(self) -> str:
        """The sentence of the wrong program that gives the student's result for every input."""
        if self._is_a_search:
            return ""
        values = [self._comparison.accept(value) for value in self._reformed_values]
        for sentence, programs in self._comparison.mistakes.items():
            for program in programs:
                if self._gives(program, values) or self._gives(program, self.values):
                    return sentence
        return ""

    def _gives(self, program: Program, values: list[Any]) -> bool:
        """Tell whether a wrong program returns exactly these values."""
        accept = self._comparison.accept
        first = self.suspects[0]  # one result rules most programs out
        if accept(result_of(program, self.inputs[first])) != values[first]:
            return False

        def results() -> list[Any]:
            return [accept(result_of(program, arguments)) for arguments in self.inputs]

        return solution().once((self._comparison, self._seed, program), results) == values


def _only_returns(outcome: Outcome) -> bool:
    """Tell whether a call did nothing but return a value."""
    return not (outcome.transcript or outcome.problem or outcome.changed or outcome.seconds)


def _wrong_change(
    name: str, arguments: Arguments, got: Outcome, right: Outcome, is_strict: bool
) -> Failure | None:
    """Judge what a call did to its arguments. A needless change is a slip, unless `is_strict`."""
    if got.changed == right.changed:
        return None
    if right.changed:
        return Failure(f"{call_text(name, arguments)}\nshould have changed {right.changed}.")
    failure = changed_input(name, arguments, got)
    return failure if is_strict else slip(failure, Slip.CHANGE)


def result_of(program: Program, arguments: Arguments) -> Any:
    """Return what a wrong program gives. Where it crashes, that is None, as for an answer."""
    try:
        return program(*map(plain, arguments))
    except Exception:
        return None


def as_example(name: str, arguments: Arguments, right: Outcome, exact: bool = False) -> Example:
    """Return the example that describes a call of the solution."""
    problem = right.problem
    shows = right.transcript or None
    if not problem:
        returns = ANY_VALUE if right.value is None and shows else right.value
        return Example(arguments, returns, shows=shows, exact=exact)
    is_raised_on_purpose = problem.kind is ProblemKind.CRASHED and problem.line.startswith("raise")
    if not is_raised_on_purpose:
        right = right._replace(problem=problem._replace(line=""))  # feedback may quote this error
        raise ValueError(f"The solution cannot do this test:\n{stopped(name, arguments, right)}")
    # Exceptions are compared by name, so a new class can stand for one of the solution's own.
    raises = getattr(builtins, problem.error, None) or type(problem.error, (Exception,), {})
    return Example(arguments, raises=raises, shows=shows, exact=exact)


def like_solution(
    inputs: Inputs,
    mistakes: Mapping[str, Program | Sequence[Program]] = {},
    *,
    accept: Program = lambda result: result,
    exact: bool = False,
) -> Comparison:
    """Make a case: on each tuple of arguments, the answer agrees with the source's solution.

    `inputs` may be a function of a `random.Random`. The first that fails is shown.
    """
    programs: dict[str, Sequence[Program]] = {}
    for sentence, wrong in mistakes.items():
        programs[sentence] = [wrong] if callable(wrong) else wrong
    return Comparison(inputs if callable(inputs) else tuple(inputs), programs, accept, exact)
