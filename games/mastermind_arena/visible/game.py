"""The arena's game. It has the interface of Mastermind in the IArena library, version 0.4."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import product
from numbers import Integral
from typing import Any

from pegboard import value_type


class MastermindCorrectness(IntEnum):
    Wrong = 0
    Misplaced = 1
    Correct = 2

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


_WRONG, _MISPLACED, _CORRECT = MastermindCorrectness
_USED = object()  # takes the place of a number that has earned its mark
_MARKS = {int(mark): mark for mark in MastermindCorrectness}  # quicker than calling the class


def clue(guess: Iterable[int], secret: Iterable[int]) -> list[MastermindCorrectness]:
    """Return a mark for each place of `guess`, if `secret` were the secret."""
    numbers = list(guess)
    unused: list[Any] = list(secret)
    if len(numbers) != len(unused):
        raise ValueError("clue needs a guess and a secret of the same length")
    marks = [_WRONG] * len(numbers)
    open_places = []
    for place in range(len(numbers)):
        if numbers[place] == unused[place]:
            marks[place] = _CORRECT
            unused[place] = _USED
        else:
            open_places.append(place)
    for place in open_places:
        if numbers[place] in unused:
            unused.remove(numbers[place])
            marks[place] = _MISPLACED
    return marks


@value_type
class MastermindMovement:
    """One guess."""

    def __init__(self, guess: Iterable[int]) -> None:
        self.guess = list(guess)

    def __getitem__(self, place: int) -> int:
        return self.guess[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self.guess)

    def __len__(self) -> int:
        return len(self.guess)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MastermindMovement) and self.guess == other.guess

    def __repr__(self) -> str:
        return f"MastermindMovement(guess={self.guess})"

    def to_data(self) -> Any:
        return list(self.guess)

    @classmethod
    def from_data(cls, data: Any) -> MastermindMovement:
        return cls(data)


@value_type
class MastermindPosition:
    """The turns so far. It does not hold the secret."""

    MastermindCorrectness = MastermindCorrectness

    def __init__(
        self, rules: PublicRules, guesses: list[MastermindMovement], correctness: list[list[Any]]
    ) -> None:
        self.rules = PublicRules(rules.n, rules.m)
        self.guesses = guesses
        self.correctness = correctness

    def get_rules(self) -> PublicRules:
        return self.rules

    def next_player(self) -> int:
        return 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MastermindPosition) and self.to_data() == other.to_data()

    def __repr__(self) -> str:
        turns = zip(self.guesses, self.correctness, strict=False)
        lines = "".join(f"\n    {list(guess)} got {marks}" for guess, marks in turns)
        size = f"position, N={self.rules.n} and M={self.rules.m}"
        return f"<{size}:{lines}>" if lines else f"<{size}, before the first turn>"

    def to_data(self) -> Any:
        guesses = [list(guess) for guess in self.guesses]
        marks = [list(row) for row in self.correctness]
        return self.rules.n, self.rules.m, guesses, marks

    @classmethod
    def from_data(cls, data: Any) -> MastermindPosition:
        n, m, guesses, correctness = data
        marks = []
        for row in correctness:
            marks.append([_MARKS[mark] for mark in row])
        movements = [MastermindMovement(guess) for guess in guesses]
        return cls(PublicRules(n, m), movements, marks)


class ScoreBoard:
    """The score of a game: the number of turns that player 0 has taken."""

    def __init__(self, turns: int) -> None:
        self.score = {0: turns}

    def get_score(self, player: int) -> int:
        return self.score[player]


class PublicRules:
    """The part of the rules that a player may see."""

    def __init__(self, n: int, m: int) -> None:
        self.n, self.m = n, m

    def get_size_code(self) -> int:
        return self.n

    def get_number_colors(self) -> int:
        return self.m

    def n_players(self) -> int:
        return 1

    def first_position(self) -> MastermindPosition:
        return MastermindPosition(self, [], [])

    def possible_movements(self, position: MastermindPosition) -> Iterator[MastermindMovement]:
        return map(MastermindMovement, product(range(self.m), repeat=self.n))

    def is_movement_possible(self, movement: Any, position: MastermindPosition) -> bool:
        return isinstance(movement, MastermindMovement) and not self._fault_in(movement.guess)

    def score(self, position: MastermindPosition) -> ScoreBoard:
        return ScoreBoard(len(position.guesses))

    def _fault_in(self, numbers: Sequence[Any]) -> str:
        """Say why these numbers are no code of this game, or return "" if they are one."""
        if len(numbers) != self.n:
            return f"{numbers} has {len(numbers)} numbers, but this game needs {self.n}."
        for number in numbers:
            if type(number) is int and 0 <= number < self.m:
                continue  # much quicker than the test below
            if not (isinstance(number, Integral) and 0 <= int(number) < self.m):
                return f"{numbers} holds {number!r}, but the numbers are 0 to {self.m - 1}."
        return ""


class MastermindRules(PublicRules):
    """One game: a secret of `n` numbers from `range(m)`, given or drawn."""

    def __init__(
        self, n: int = 4, m: int = 6, seed: int | None = None, secret: Sequence[int] | None = None
    ) -> None:
        super().__init__(n if secret is None else len(secret), m)
        if self.n < 1 or m < 1:
            raise ValueError("A game needs at least one place and at least one number.")
        if secret is None:
            chance = random.Random(seed)
            secret = [chance.randint(0, m - 1) for _ in range(n)]
        self.__secret = list(secret)
        if fault := self._fault_in(self.__secret):
            raise ValueError(f"The secret {fault} Give a larger m.")

    def next_position(
        self, movement: MastermindMovement, position: MastermindPosition
    ) -> MastermindPosition:
        if not isinstance(movement, MastermindMovement):
            raise TypeError(f"{movement!r} is not a movement. Write MastermindMovement(guess=...).")
        if fault := self._fault_in(movement.guess):
            raise ValueError(f"The guess {fault}")
        guesses = [*position.guesses, MastermindMovement(movement.guess)]
        marks = [*position.correctness, clue(movement.guess, self.__secret)]
        return MastermindPosition(self, guesses, marks)

    def finished(self, position: MastermindPosition) -> bool:
        return bool(position.guesses) and position.guesses[-1].guess == self.__secret


def position_after(
    *guesses: Sequence[int], secret: Sequence[int], m: int = 6
) -> MastermindPosition:
    """Return the position that these guesses lead to."""
    rules = MastermindRules(secret=secret, m=m)
    position = rules.first_position()
    for guess in guesses:
        position = rules.next_position(MastermindMovement(guess), position)
    return position
