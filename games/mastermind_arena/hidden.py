"""Generated positions, wrong programs and whole games, for the hidden tests of the arena.

A game of size `(n, m)` has `n` places, and the numbers `range(m)`.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from statistics import mean

from pegboard import Case, Failure, Trial, figure

from .visible.game import MastermindCorrectness, MastermindPosition, clue, position_after
from .visible.matches import random_secrets, turns_needed

# The same for every student and every seed, so that the leaderboard is fair.
SECRETS = random_secrets(4, 6, games=100, seed=1296)
LARGE_SECRETS = [[0] * 7 + [7], [7] * 8, *random_secrets(8, 8, games=4, seed=16_777_216)]

_SIZES = ((4, 6),) * 60 + ((3, 3), (5, 8), (8, 8), (2, 10)) * 6
Position = MastermindPosition


def _games(chance: random.Random) -> Iterator[tuple[list[int], Position]]:
    """Yield a secret of each size, with a position after up to seven guesses that are near it."""
    for index, (n, m) in enumerate(_SIZES):
        secret = [chance.randrange(m) for _ in range(n)]
        turn_count = 7 if index % 7 == 0 else index % 5
        guesses = [_near(secret, m, chance) for _ in range(turn_count)]
        yield secret, position_after(*guesses, secret=secret, m=m)


def _near(code: list[int], m: int, chance: random.Random) -> list[int]:
    """Return a code that shares enough with `code` for all three marks to come up."""
    return [chance.choice([number, chance.choice(code), chance.randrange(m)]) for number in code]


def _turns(position: Position) -> list[tuple[list[int], list[MastermindCorrectness]]]:
    """Return each guess of a position, with its marks."""
    return [
        (movement.guess, position.correctness[i]) for i, movement in enumerate(position.guesses)
    ]


def _known(position: Position, turns: slice = slice(None), least: int = 2) -> list[int | None]:
    """Solve `known_places`, or solve it wrongly: from only some `turns`, or with a lower mark.

    A number counts as known if its mark is at `least` this one: 2 is Correct, and 1 Misplaced.
    """
    known: list[int | None] = [None] * position.rules.n
    for guess, marks in _turns(position)[turns]:
        for place, mark in enumerate(marks):
            if mark >= least:
                known[place] = guess[place]
    return known


_LAST_ONLY = "Only the last turn counts. What an earlier turn showed is still true."
_FIRST_ONLY = "Only the first turn counts. The later ones must count too."
WRONG_PLACES = {
    _LAST_ONLY: lambda position: _known(position, slice(-1, None)),
    _FIRST_ONLY: lambda position: _known(position, slice(1)),
    "It stores the place, not the number that was guessed there.": lambda position: [
        None if number is None else place for place, number in enumerate(_known(position))
    ],
    "A Misplaced number is taken as known. Only Correct says where a number belongs.": (
        lambda position: _known(position, least=1)
    ),
}


def positions(chance: random.Random) -> list[tuple[Position]]:
    """Make positions of several sizes, after up to seven turns, the simplest first."""
    inputs = [(position,) for _, position in _games(chance)]
    return sorted(inputs, key=lambda arguments: len(repr(arguments)))


def _fits(code: list[int], position: Position, turns: slice = slice(None)) -> bool:
    """Tell whether `code`, as the secret, would have given the marks of these turns."""
    return all(clue(guess, code) == marks for guess, marks in _turns(position)[turns])


def _ruled_out_once(chance: random.Random) -> Iterator[tuple[list[int], Position]]:
    """Yield long games, each with a code that only one of its turns rules out."""
    for turn in range(8):
        secret, other, *rest = ([number] * 4 for number in chance.sample(range(6), 6))
        guesses = [[chance.choice(rest)[0] for _ in range(4)] for _ in range(8)]
        guesses[turn] = [other[0], *guesses[turn][1:]]
        position = position_after(*guesses, secret=secret)
        yield other, position
        yield secret, position


def codes_and_positions(chance: random.Random) -> list[tuple[list[int], Position]]:
    """Make the inputs of `is_possible`: each position with its secret, and with codes near it."""
    cases = []
    for secret, position in _games(chance):
        m = position.rules.m
        codes = [secret]
        for place in (0, len(secret) - 1):
            changed = list(secret)
            changed[place] = chance.randrange(m)
            codes.append(changed)
        codes.append(chance.sample(secret, len(secret)))
        codes.append(_near(secret, m, chance))
        cases += [(code, position) for code in codes]
    return sorted([*cases, *_ruled_out_once(chance)], key=lambda case: len(repr(case)))


WRONG_POSSIBLE = {
    _LAST_ONLY: lambda code, position: _fits(code, position, slice(-1, None)),
    _FIRST_ONLY: lambda code, position: _fits(code, position, slice(1)),
    "The guess is treated as the secret. It is the code that takes the secret's place.": (
        lambda code, position: all(clue(code, guess) == marks for guess, marks in _turns(position))
    ),
    "After the first turn, no code is ever possible.": lambda code, position: not position.guesses,
    "Only the Correct marks are used. The Misplaced and Wrong ones must fit too.": (
        lambda code, position: all(
            known in (None, number) for known, number in zip(_known(position), code, strict=True)
        )
    ),
}


def _season(trial: Trial) -> Counter[int] | Failure:
    """Play all of SECRETS, once for each student, and count the games by their length."""
    if "season" not in trial.memo:
        counts = trial.memo["season"] = turns_needed(trial, SECRETS, 6)
        if not isinstance(counts, Failure):
            figure("mean_turns", mean(counts.elements()), best="lowest")
    return trial.memo["season"]  # type: ignore[no-any-return]


def wins_every_game(trial: Trial) -> Failure | None:
    """Fail a player that does not find every one of SECRETS in time."""
    counts = _season(trial)
    return counts if isinstance(counts, Failure) else None


def mean_turns_under(limit: float) -> Case:
    """Return a case that fails unless the player's mean number of turns is below `limit`."""

    def case(trial: Trial) -> Failure | None:
        counts = _season(trial)
        if isinstance(counts, Failure):
            return counts
        turns = mean(counts.elements())
        if turns < limit:
            return None
        return Failure(f"Over {len(SECRETS)} games, the mean was {turns:.2f} turns.")

    return case


def wins_large_games(trial: Trial) -> Failure | None:
    """Fail a player that cannot win on 8 by 8.

    Put this case last, since a time-out ends all further calls of the function.
    """
    counts = turns_needed(trial, LARGE_SECRETS, 8)
    return counts if isinstance(counts, Failure) else None
