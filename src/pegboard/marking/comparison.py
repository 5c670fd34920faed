"""`like_solution`: compares a function that asks no questions with the solution, over many inputs.

All inputs are sent in one batch. The behaviors that `.only(...)` makes share that batch, and each
looks at its own part of it. `expected.py` says what is demanded of each call.
"""

from __future__ import annotations

import builtins
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..kit.changes import wrong_change
from ..kit.examples import Example
from ..kit.explanations import changed_input, stopped, wrong_value
from ..kit.failures import ANY_VALUE, Failure, Slip
from ..kit.folders import as_files, in_folder_with
from ..kit.session import lenience, slip
from ..kit.trials import Case, Trial
from ..kit.values import plain, same
from ..kit.with_files import run_with_files
from ..kit.workspace import Files, Outcome, ProblemKind, Request
from .expected import Expected
from .forms import in_the_right_form
from .solution import solution

Arguments = tuple[Any, ...]
Program = Callable[..., Any]
Inputs = Iterable[Arguments] | Callable[[random.Random], Iterable[Arguments]]


@dataclass(frozen=True, eq=False)
class Comparison:
    """A case, from which `only` makes narrower ones. docs/reference.md describes the fields."""

    inputs: Sequence[Arguments] | Callable[[random.Random], Iterable[Arguments]]
    mistakes: Mapping[str, Sequence[Program]]
    accept: Program
    exact: bool
    shows: bool = False
    changes: bool = False
    ordered: bool = False
    files: Files = ()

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
        return Part(self, where, on, unchanged)

    def rows(self, trial: Trial) -> list[tuple[Arguments, Any, Any]]:
        """Return each input, with the student's result and the right one."""
        batch = self.batch(trial)
        return list(zip(batch.inputs, batch.values, batch.right_values, strict=True))

    def agrees(self, got: Any, right: Any, on: Program | None = None) -> bool:
        """Tell whether two results are the same once accepted, or in the part that `on` picks."""
        got, right = self.accept(got), self.accept(right)
        return same(on(got), on(right)) if on else same(got, right)

    def batch(self, trial: Trial) -> _Batch:
        """Call the student's function on all inputs, unless this trial has done so already."""
        samples = trial.samples
        if self not in trial.memo:
            expected = self.expected(trial.name, trial.seed)
            places: Sequence[int] = range(len(expected.outcomes))
            if samples and samples.is_in_use:
                places = samples.places.get(self, places)
            new = _Batch(self, replace(trial, files=self.files), expected, places)
            trial.memo[self] = new
            if samples:
                samples.wrong += len(new.suspects)
            if samples and not samples.is_in_use:
                samples.remember(self, len(places), new.suspects)
        if samples:
            samples.batches += 1
        batch: _Batch = trial.memo[self]
        return batch

    def request(self, name: str, seed: int) -> Request:
        """Return the calls that this case makes under a seed."""
        made = self.inputs(random.Random(seed)) if callable(self.inputs) else self.inputs
        inputs = tuple(made)
        if not inputs or any(type(arguments) is not tuple for arguments in inputs):
            raise TypeError("like_solution needs tuples of arguments, such as [(1,), (2,)].")
        return Request(name, inputs, files=self.files)

    def expected(self, name: str, seed: int) -> Expected:
        """Return what the solution does with the inputs. It is the same for every student."""

        def run_the_solution() -> Expected:
            solution().called.add(name)
            solution().wrong_programs.setdefault(name, {}).update(self.mistakes)
            solution().hidden_inputs.setdefault(name, []).append(self.inputs)
            return Expected(
                self.request(name, seed),
                shows=self.shows,
                changes=self.changes,
                exact=self.exact,
                ordered=self.ordered,
            )

        return solution().once((self, name, seed), run_the_solution)


@dataclass(frozen=True, eq=False)
class Part:
    """A case that looks at a part of a comparison. `Comparison.only` describes the fields."""

    comparison: Comparison
    where: Callable[..., bool] | None
    on: Program | None
    unchanged: bool

    def __call__(self, trial: Trial) -> Failure | None:
        return run_with_files(self._judge, trial, self.comparison.files)

    def _judge(self, trial: Trial) -> Failure | None:
        return self.comparison.batch(trial).first_failure(self.where, self.on, self.unchanged)

    def request(self, name: str, seed: int) -> Request:
        return self.comparison.request(name, seed)


class _Batch:
    """What one student's function did with all the inputs of a comparison."""

    def __init__(
        self, comparison: Comparison, trial: Trial, expected: Expected, places: Sequence[int]
    ) -> None:
        """`places` are those of the inputs to try: all of them, but in a search."""
        self._comparison = comparison
        self._name = trial.name
        self._seed = trial.seed
        self._is_a_search = trial.samples is not None
        self._expected = expected
        self._places = places
        self.inputs = [expected.request.arguments[place] for place in places]
        self._right = [expected.outcomes[place] for place in places]
        self._got = trial.calls(self.inputs, to_change=expected.demands.changes)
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
        demands = self._expected.demands
        has_slipped = False
        for index in self.suspects:
            arguments, got = self.inputs[index], self._got[index]
            if where and not where(*arguments):
                continue
            right = self._expected.nearest_to(got, self._places[index])
            if right.problem or got.problem or demands.shows:
                example = self._example(arguments, got, right)
                if failure := example.judge(self._name, got._replace(changed="")):
                    return failure
            elif demands.returns and not comparison.agrees(got.value, right.value, on):
                if not (lenience() and self._is_right_but_for_form(index, on)):
                    failure = self._wrong_value(index).naming(self._known_mistake)
                    return replace(failure, is_understood=bool(self._known_mistake))
                if not has_slipped:
                    slip(self._wrong_value(index))
                    has_slipped = True
            if failure := self._wrong_change(arguments, got, right, unchanged):
                return failure
        return None

    def _example(self, arguments: Arguments, got: Outcome, right: Outcome) -> Example:
        """Return the example that demands of a call what is demanded of this function."""
        demands = self._expected.demands
        example = as_example(self._name, arguments, right, self._comparison.exact)
        if not demands.returns:
            example = replace(example, returns=ANY_VALUE)
        if demands.shows and not right.problem:
            is_shown = got.transcript == right.transcript
            example = replace(example, shows=None if is_shown else right.transcript)
        return example

    def _wrong_change(
        self, arguments: Arguments, got: Outcome, right: Outcome, is_strict: bool
    ) -> Failure | None:
        """Judge what a call did to its arguments. A needless change is a slip, unless strict."""
        for position in self._expected.demands.changes:
            if position < len(arguments) and not right.problem:
                wanted = dict(right.after).get(position, arguments[position])
                if failure := wrong_change(self._name, arguments, got, position, wanted):
                    return failure
        if not got.changed:
            return None
        failure = changed_input(self._name, arguments, got)
        if is_strict:
            return failure
        if got.changed.startswith("its argument") and self._expected.may_change_others:
            return None
        return slip(failure, Slip.CHANGE)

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
        with in_folder_with(self._comparison.files):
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
    return not (outcome.transcript or outcome.problem or outcome.changed or outcome.after)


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
    if not (is_raised_on_purpose or problem.is_a(FileNotFoundError)):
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
    shows: bool = False,
    changes: bool = False,
    ordered: bool = False,
    files: Mapping[str, str] = {},
) -> Comparison:
    """Make a case: on each tuple of arguments, the answer agrees with the source's solution.

    `inputs` may be a function of a `random.Random`. The first that fails is shown.
    """
    programs: dict[str, Sequence[Program]] = {}
    for sentence, wrong in mistakes.items():
        programs[sentence] = [wrong] if callable(wrong) else wrong
    kept = inputs if callable(inputs) else tuple(inputs)
    return Comparison(kept, programs, accept, exact, shows, changes, ordered, as_files(files))
