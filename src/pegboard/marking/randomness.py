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
from typing import Any, NamedTuple

from ..kit.chance import FOLLOWS_A_PATTERN, Draws, draw, never_drawn
from ..kit.failures import Failure, Mistake
from ..kit.trials import Trial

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
        """Every option occurs, in every position."""
        failure = self._judge(trial, self._missing_value)
        draws = self._draws(trial)
        if failure and not isinstance(draws, Failure):
            # It is simpler to be told of an option that never came up at all.
            return never_drawn(trial.name, self.options, draws) or failure
        return failure

    def independent(self, trial: Trial) -> Failure | None:
        """What stands in one position says nothing about another, but that it cannot repeat."""
        return self._judge(trial, self._tied_positions)

    def fresh(self, trial: Trial) -> Failure | None:
        """What one call gave says nothing about the next."""
        return self._judge(trial, self._tied_calls)

    def _draws(self, trial: Trial) -> Draws | Failure:
        """Call the function many times, unless this trial has done so already."""
        if self not in trial.memo:
            trial.memo[self] = draw(trial, self.options, self.length, self._calls, self.repeats)
        draws: Draws | Failure = trial.memo[self]
        return draws

    def _judge(self, trial: Trial, fault_in: Callable[[Draws], _Fault | None]) -> Failure | None:
        draws = self._draws(trial)
        if isinstance(draws, Failure):
            return draws
        if fault := fault_in(draws):
            text = f"In {len(draws):,} calls of {trial.name}(), {fault.seen}"
            return Failure(text, fault.mistake)
        return None

    def _missing_value(self, draws: Draws) -> _Fault | None:
        for position, column in enumerate(_columns(draws)):
            for option in self.options:
                if option not in column:
                    return _Fault(f"{option!r} never stood at position {position}.")
        return None

    def _tied_positions(self, draws: Draws) -> _Fault | None:
        if (self.length or 1) == 1:
            return None
        if self.repeats and all(len(set(items)) == len(items) for items in draws):
            advice = "Items never repeat. Draw each one from all the options, whatever came before."
            return _Fault("no list had the same item twice.", Mistake(advice, "never-repeats"))
        if all(len(set(items)) == 1 for items in draws):
            advice = "One item is drawn and then used again and again. Draw anew for each place."
            return _Fault("every list had a single item, repeated.", Mistake(advice, "one-draw"))

        columns = _columns(draws)
        comparisons = 0
        repeats = 0
        for left, right in combinations(range(len(columns)), 2):
            pairs = list(zip(columns[left], columns[right], strict=True))
            possible_pairs = set(product(set(columns[left]), set(columns[right])))
            if not self.repeats:
                possible_pairs -= {(option, option) for option in self.options}
            if set(pairs) != possible_pairs:
                return _Fault(f"positions {left} and {right} never held certain pairs.")
            comparisons += 1
            repeats += sum(first == second for first, second in pairs)
        by_chance = comparisons * len(draws) / len(self.options)
        if self.repeats and repeats < _FEWEST_REPEATS * by_chance:
            advice = "Items repeat too seldom. Drawing one must not use it up."
            seen = "two positions had the same item far less often than by chance."
            return _Fault(seen, Mistake(advice, "seldom-repeats"))
        return None

    def _tied_calls(self, draws: Draws) -> _Fault | None:
        for column in _columns(draws):
            possible_pairs = len(set(column)) ** 2
            if len(set(pairwise(column))) < possible_pairs:
                return _Fault("one result told something about the next.", FOLLOWS_A_PATTERN)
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
