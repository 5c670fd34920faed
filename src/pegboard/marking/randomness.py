"""Judges a random function by its properties, over enough calls to rule out bad luck.

The rarest thing asked for is a certain pair of options. With six options that has a chance of 1
in 36, and in 1,200 calls a right answer misses one of 216 such pairs less than once in 10**12
runs. Just as rarely, by Chernoff's bound, does it have under 81% of the equal items that chance
gives. More options get more calls.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from operator import eq
from typing import Any

from ..kit.chance import FOLLOWS_A_PATTERN, draw, never_drawn
from ..kit.failures import Failure
from ..kit.trials import Trial

_FEWEST_REPEATS = 0.81
Draws = list[tuple[Any, ...]]


@dataclass(frozen=True)
class Randomness:
    options: tuple[Any, ...]
    length: int | None = None

    def __call__(self, trial: Trial) -> Failure | None:
        return self.every_value(trial) or self.independent(trial) or self.fresh(trial)

    @property
    def _calls(self) -> int:
        return max(1200, 100 * len(self.options) ** 2 // 3)

    def every_value(self, trial: Trial) -> Failure | None:
        """Every option occurs, in every position."""
        failure, draws = self._judge(trial, self._missing_value), trial.memo[self]
        if failure and not isinstance(draws, Failure):
            return never_drawn(trial.name, self.options, draws) or failure
        return failure

    def independent(self, trial: Trial) -> Failure | None:
        """What stands in one position says nothing about another."""
        return self._judge(trial, self._tied_positions)

    def fresh(self, trial: Trial) -> Failure | None:
        """What one call gave says nothing about the next."""
        return self._judge(trial, self._tied_calls)

    def _judge(
        self, trial: Trial, fault_in: Callable[[Draws], tuple[str, str] | None]
    ) -> Failure | None:
        if self not in trial.memo:
            trial.memo[self] = draw(trial, self.options, self.length, self._calls)
        draws = trial.memo[self]
        if isinstance(draws, Failure):
            return draws
        if fault := fault_in(draws):
            return Failure(f"In {len(draws):,} calls of {trial.name}(), {fault[0]}", fault[1])
        return None

    def _missing_value(self, draws: Draws) -> tuple[str, str] | None:
        columns = _columns(draws)
        for position, option in product(range(len(columns)), self.options):
            if option not in columns[position]:
                return f"{option!r} never stood at position {position}.", ""
        return None

    def _tied_positions(self, draws: Draws) -> tuple[str, str] | None:
        if (self.length or 1) == 1:
            return None
        if all(len(set(items)) == len(items) for items in draws):
            advice = "Items never repeat. Draw each one from all the options, whatever came before."
            return "no list had the same item twice.", advice
        if all(len(set(items)) == 1 for items in draws):
            advice = "One item is drawn and then used again and again. Draw anew for each place."
            return "every list had a single item, repeated.", advice
        columns = _columns(draws)
        for left, right in combinations(range(len(columns)), 2):
            seen = set(zip(columns[left], columns[right], strict=True))
            for a, b in product(set(columns[left]), set(columns[right])):
                if (a, b) not in seen:
                    return f"positions {left} and {right} never held certain pairs.", ""
        equal = [sum(map(eq, *pair)) for pair in combinations(columns, 2)]
        if sum(equal) < _FEWEST_REPEATS * len(equal) * len(draws) / len(self.options):
            advice = "Items repeat too seldom. Drawing one must not use it up."
            return "two positions had the same item far less often than by chance.", advice
        return None

    def _tied_calls(self, draws: Draws) -> tuple[str, str] | None:
        for column in _columns(draws):
            if len(set(pairwise(column))) < len(set(column)) ** 2:
                return "one result told something about the next.", FOLLOWS_A_PATTERN
        return None


def _columns(draws: Draws) -> Sequence[tuple[Any, ...]]:
    return list(zip(*draws, strict=True))


def randomness(options: Sequence[Any], *, length: int | None = None) -> Randomness:
    """Make a case: each call draws one of `options`, or a list of `length`, with repeats."""
    if len(options) > 30:
        raise ValueError("randomness takes 30 options at most. Use random_draws for more.")
    return Randomness(tuple(options), length)
