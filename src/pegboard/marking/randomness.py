"""Judges a random function by its properties, over enough calls to rule out bad luck.

The rarest thing asked for is a certain pair of options. With six options that has a chance of 1
in 36, and in 1,200 calls a right answer misses one of 216 such pairs less than once in 10**12
runs. Just as rarely, by Chernoff's bound, does it have under 81% of the equal items that chance
gives. More options get more calls.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise, product
from typing import Any, NamedTuple

from ..kit.chance import (
    FOLLOWS_A_PATTERN,
    Draws,
    call_often,
    draws_in,
    items_of,
    never_drawn,
    tied_items,
)
from ..kit.failures import Failure, Mistake
from ..kit.trials import Trial
from ..kit.workspace import Outcome

_FEWEST_REPEATS = 0.81


class _Fault(NamedTuple):
    seen: str  # continues "In 1,200 calls of f(),"
    mistake: str = ""


@dataclass(frozen=True)
class Randomness:
    """A case, and its three methods are cases too. They all share one batch of calls."""

    options: tuple[Any, ...]
    length: int | None = None
    repeats: bool = True

    def __call__(self, trial: Trial) -> Failure | None:
        return self.every_value(trial) or self.independent(trial) or self.fresh(trial)

    @property
    def _calls(self) -> int:
        return max(1200, 100 * len(self.options) ** 2 // 3)

    def every_value(self, trial: Trial) -> Failure | None:
        """Each result is a draw, and every option occurs in every position."""
        draws = self._draws(trial)
        if isinstance(draws, Failure):
            return draws
        # It is simpler to be told of an option that never came up at all.
        missing = never_drawn(trial.name, self.options, draws)
        return missing or _judged(trial, draws, self._missing_value)

    def independent(self, trial: Trial) -> Failure | None:
        """What stands in one position says nothing about another, but that it cannot repeat."""
        draws = self._whatever_was_drawn(trial)
        if isinstance(draws, Failure):
            return draws
        if (self.length or 1) == 1:
            return None
        tied = tied_items(trial.name, draws, self.repeats)
        return tied or _judged(trial, draws, self._tied_positions)

    def fresh(self, trial: Trial) -> Failure | None:
        """What one call gave says nothing about the next."""
        return _judged(trial, self._whatever_was_drawn(trial), self._tied_calls)

    def _calls_made(self, trial: Trial) -> tuple[list[Outcome], Draws | Failure]:
        """Call the function many times, unless this trial has done so already."""
        if self not in trial.memo:
            outcomes = call_often(trial, self._calls)
            draws = draws_in(trial.name, outcomes, self.options, self.length, self.repeats)
            trial.memo[self] = outcomes, draws
        made: tuple[list[Outcome], Draws | Failure] = trial.memo[self]
        return made

    def _draws(self, trial: Trial) -> Draws | Failure:
        return self._calls_made(trial)[1]

    def _whatever_was_drawn(self, trial: Trial) -> Draws | Failure:
        """Return the draws, even with a wrong length or item: `every_value` charges that."""
        outcomes, draws = self._calls_made(trial)
        if not isinstance(draws, Failure) or any(outcome.problem for outcome in outcomes):
            return draws
        drawn = [tuple(map(repr, items_of(outcome))) for outcome in outcomes]
        lengths = {len(items) for items in drawn}
        kinds = len(set(chain.from_iterable(drawn)))
        has_positions = len(lengths) == 1 and min(lengths) >= min(2, self.length or 1)
        # With many more kinds of item, these calls would be too few to show every pair.
        if has_positions and len(set(drawn)) > 1 and kinds <= len(self.options) + 1:
            return drawn
        return draws

    def _missing_value(self, draws: Draws) -> _Fault | None:
        for position, column in enumerate(_columns(draws)):
            for option in self.options:
                if option not in column:
                    return _Fault(f"{option!r} never stood at position {position}.")
        return None

    def _tied_positions(self, draws: Draws) -> _Fault | None:
        columns = _columns(draws)
        comparisons = 0
        repeats = 0
        for left, right in combinations(range(len(columns)), 2):
            pairs = list(zip(columns[left], columns[right], strict=True))
            possible_pairs = set(product(set(columns[left]), set(columns[right])))
            if not self.repeats:
                possible_pairs -= {(item, item) for item in columns[left]}
            if possible_pairs - set(pairs):
                return _Fault(f"positions {left} and {right} never held certain pairs.")
            comparisons += 1
            repeats += sum(first == second for first, second in pairs)
        kinds = max(len(self.options), len(set(chain.from_iterable(draws))))
        by_chance = comparisons * len(draws) / kinds
        if self.repeats and repeats < _FEWEST_REPEATS * by_chance:
            advice = "Items repeat too seldom. Each place is drawn from all the options."
            seen = "two positions had the same item far less often than by chance."
            return _Fault(seen, Mistake(advice, "seldom-repeats"))
        return None

    def _tied_calls(self, draws: Draws) -> _Fault | None:
        for column in _columns(draws):
            possible_pairs = len(set(column)) ** 2
            if len(set(pairwise(column))) < possible_pairs:
                return _Fault("one result told something about the next.", FOLLOWS_A_PATTERN)
        return None


def _judged(
    trial: Trial, draws: Draws | Failure, fault_in: Callable[[Draws], _Fault | None]
) -> Failure | None:
    if isinstance(draws, Failure):
        return draws
    if fault := fault_in(draws):
        return Failure(f"In {len(draws):,} calls of {trial.name}(), {fault.seen}", fault.mistake)
    return None


def _columns(draws: Draws) -> Sequence[tuple[Any, ...]]:
    """Return, for each position, the items that all the calls had there."""
    return list(zip(*draws, strict=True))


def randomness(
    options: Sequence[Any], *, length: int | None = None, repeats: bool = True
) -> Randomness:
    """Make a case: each call draws one of `options`, or a list of `length`."""
    if len(options) > 30:
        raise ValueError("randomness takes 30 options at most. Use random_draws for more.")
    if not repeats and (len(set(options)) < len(options) or (length or 1) > len(options)):
        raise ValueError("With repeats=False, the options must differ, and be at least `length`.")
    return Randomness(tuple(options), length, repeats)
