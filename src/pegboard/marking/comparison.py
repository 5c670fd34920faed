"""Compares a function that asks no questions with the solution, over many inputs in one batch."""

from __future__ import annotations

import builtins
import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, repeat
from operator import ne
from typing import Any, NamedTuple, TypeVar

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
Value = TypeVar("Value")
Program = Callable[..., Any]
Inputs = Iterable[Arguments] | Callable[[random.Random], Iterable[Arguments]]
_QUIET = Outcome()


class _Expected(NamedTuple):
    inputs: Sequence[Arguments]
    outcomes: list[Outcome]
    needs_a_look: bool  # an equal outcome may still be wrong: 1 equals True


@dataclass(frozen=True, eq=False)
class Comparison:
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
        """Make a case of the inputs `where` holds. `on` picks the part of a result to compare."""

        def case(trial: Trial) -> Failure | None:
            expected, outcomes, suspects = self._run(trial)
            has_slipped = False
            for index in suspects:
                arguments, got, right = (
                    expected.inputs[index],
                    outcomes[index],
                    expected.outcomes[index],
                )
                if where and not where(*arguments):
                    continue
                if right.problem or right.transcript or got.problem:
                    example = as_example(trial.name, arguments, right, self.exact)
                    if failure := example.judge(trial.name, got._replace(changed="")):
                        return failure
                elif not self._agrees(got.value, right.value, on):
                    is_form = lenience() and self._agrees(
                        self._once(trial, self._contents)[index], right.value, on
                    )
                    if not (is_form and has_slipped):
                        failure = wrong_value(trial.name, arguments, got, self.accept(right.value))
                        if not is_form:
                            return failure.naming(self._once(trial, self._known_mistake))
                        has_slipped = not slip(failure)
                if got.changed != right.changed and (
                    failure := _change(trial, arguments, got, right, unchanged)
                ):
                    return failure
            return None

        return case

    def rows(self, trial: Trial) -> list[tuple[Arguments, Any, Any]]:
        """Return each input, with the student's result and the right one."""
        expected, outcomes, _ = self._run(trial)
        return list(
            zip(
                expected.inputs,
                self._values(outcomes),
                self._values(expected.outcomes),
                strict=True,
            )
        )

    def _agrees(self, got: Any, right: Any, on: Program | None) -> bool:
        got, right = self.accept(got), self.accept(right)
        return same(on(got), on(right)) if on else same(got, right)

    def _contents(self, trial: Trial) -> list[Any]:
        """Return the student's results, in the right form as far as only their form is wrong."""
        expected, outcomes, _ = self._run(trial)
        return in_the_right_form(self._values(outcomes), self._values(expected.outcomes))

    def _once(self, trial: Trial, compute: Callable[[Trial], Value]) -> Value:
        """Work something out once for all the behaviors that share these calls."""
        if compute not in trial.memo:
            trial.memo[compute] = compute(trial)
        return trial.memo[compute]  # type: ignore[no-any-return]

    def _values(self, outcomes: list[Outcome]) -> list[Any]:
        return [self.accept(outcome.value) for outcome in outcomes]

    def _run(self, trial: Trial) -> tuple[_Expected, list[Outcome], list[int]]:
        """Return the right outcomes, the student's, and the indexes of those not plainly right."""
        if self not in trial.memo:
            expected = solution().once((self, trial.seed), lambda: self._expected(trial))
            outcomes = trial.calls(expected.inputs)
            doubts = repeat(True) if expected.needs_a_look else map(ne, outcomes, expected.outcomes)
            suspects = [
                index
                for index in compress(range(len(outcomes)), doubts)
                if not self._is_right(outcomes[index], expected.outcomes[index])
            ]
            trial.memo[self] = expected, outcomes, suspects
        return trial.memo[self]  # type: ignore[no-any-return]

    def _is_right(self, got: Outcome, right: Outcome) -> bool:
        """Tell whether a call did nothing but return a result that is accepted."""
        is_quiet = got[1:] == right[1:] == _QUIET[1:]
        return is_quiet and self._agrees(got.value, right.value, None)

    def _expected(self, trial: Trial) -> _Expected:
        made = self.inputs(random.Random(trial.seed)) if callable(self.inputs) else self.inputs
        inputs = tuple(made)
        if not inputs or any(type(each) is not tuple for each in inputs):
            raise TypeError("like_solution needs tuples of arguments, such as [(1,), (2,)].")
        outcomes = solution().calls(trial.name, inputs)
        solution().wrong_programs.setdefault(trial.name, {}).update(self.mistakes)
        needs_a_look = re.search("True|False|<", repr([each.value for each in outcomes]))
        return _Expected(
            inputs, outcomes, bool(needs_a_look or any(each.problem for each in outcomes))
        )

    def _known_mistake(self, trial: Trial) -> str:
        """Name the wrong program that gives the student's result for every input."""
        expected, outcomes, suspects = self._run(trial)

        def results(program: Program) -> list[Any]:
            return [self.accept(result_of(program, each)) for each in expected.inputs]

        values, as_given = (
            [*map(self.accept, self._once(trial, self._contents))],
            self._values(outcomes),
        )
        for sentence, programs in self.mistakes.items():
            for program in programs:
                at = suspects[0]  # one result rules most of them out
                if self.accept(result_of(program, expected.inputs[at])) not in (
                    values[at],
                    as_given[at],
                ):
                    continue
                known = solution().once((self, trial.seed, program), partial(results, program))
                if known in (values, as_given):
                    return sentence
        right = sum(map(same, values, self._values(expected.outcomes)))
        if right == len(values) - 1 >= 5 and None not in values:
            return f"The other {right} calls are right. This one case has a wrong branch, or none."
        return ""


def _change(
    trial: Trial, arguments: Arguments, got: Outcome, right: Outcome, is_stated: bool
) -> Failure | None:
    if right.changed:
        return Failure(f"{call_text(trial.name, arguments)}\nshould have changed {right.changed}.")
    failure = changed_input(trial.name, arguments, got)
    return failure if is_stated else slip(failure, Slip.CHANGE)


def result_of(program: Program, arguments: Arguments) -> Any:
    """Return what a wrong program gives. Where it crashes, that is None, as for an answer."""
    try:
        return program(*map(plain, arguments))
    except Exception:
        return None


def as_example(name: str, arguments: Arguments, right: Outcome, exact: bool = False) -> Example:
    """Return the example that describes a call of the solution."""
    problem, shows = right.problem, right.transcript or None
    if not problem:
        returns = ANY_VALUE if right.value is None and shows else right.value
        return Example(arguments, returns, shows=shows, exact=exact)
    if problem.kind is not ProblemKind.CRASHED or not problem.line.startswith("raise"):
        right = right._replace(problem=problem._replace(line=""))  # feedback may quote this error
        raise ValueError(f"The solution cannot do this test:\n{stopped(name, arguments, right)}")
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
    programs = {say: [each] if callable(each) else each for say, each in mistakes.items()}
    return Comparison(inputs if callable(inputs) else tuple(inputs), programs, accept, exact)
