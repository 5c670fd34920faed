"""The hidden cases of `mastermind_arena`."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator

from ..kit.arena import MastermindCorrectness, MastermindPosition, clue, position_after
from ..kit.charts import mean
from ..kit.failures import WRONG, Failure
from ..kit.matches import random_secrets, turns_needed
from ..kit.session import current
from ..kit.trials import Case, Trial
from .tables import Table

# The same for every student and every seed, so that the leaderboard is fair.
SECRETS = random_secrets(4, 6, games=100, seed=1296)
LARGE_SECRETS = [[0] * 7 + [7], [7] * 8, *random_secrets(8, 8, games=4, seed=16_777_216)]

_SIZES = ((4, 6),) * 60 + ((3, 3), (5, 8), (8, 8), (2, 10)) * 6
Position = MastermindPosition


def _games(seed: int) -> Iterator[tuple[list[int], Position, random.Random]]:
    chance = random.Random(seed)
    for index, (n, m) in enumerate(_SIZES):
        secret = [chance.randrange(m) for _ in range(n)]
        guesses = [_near(secret, m, chance) for _ in range(index % 5)]
        yield secret, position_after(*guesses, secret=secret, m=m), chance


def _near(code: list[int], m: int, chance: random.Random) -> list[int]:
    """Return a code that shares enough with `code` for all three marks to come up."""
    return [chance.choice([number, chance.choice(code), chance.randrange(m)]) for number in code]


def _turns(position: Position) -> list[tuple[list[int], list[MastermindCorrectness]]]:
    return [(each.guess, position.correctness[i]) for i, each in enumerate(position.guesses)]


def _known(position: Position, turns: slice = slice(None), least: int = 2) -> list[int | None]:
    known: list[int | None] = [None] * position.rules.n
    for guess, marks in _turns(position)[turns]:
        known = [guess[i] if marks[i] >= least else old for i, old in enumerate(known)]
    return known


_LAST_ONLY = "Only the last turn is looked at. What an earlier turn showed is still true."
_FIRST_ONLY = "Only the first turn is looked at. Is return inside the loop over the turns?"
places_table = Table(
    _known,
    lambda seed: sorted(((each,) for _, each, _ in _games(seed)), key=lambda a: len(repr(a))),
    {
        lambda position: _known(position, slice(-1, None)): _LAST_ONLY,
        lambda position: _known(position, slice(1)): _FIRST_ONLY,
        lambda position: _known(position, least=1): "A Misplaced number is taken as known."
        " Only Correct says where a number belongs.",
    },
)
places_after_one_turn = places_table.agrees(lambda each: len(each.guesses) <= 1)
places_after_many_turns = places_table.agrees(lambda each: len(each.guesses) > 1, unchanged=True)


def _fits(code: list[int], position: Position, turns: slice = slice(None)) -> bool:
    return all(clue(guess, code) == marks for guess, marks in _turns(position)[turns])


def _codes_and_positions(seed: int) -> list[tuple[list[int], Position]]:
    cases = []
    for secret, position, chance in _games(seed):
        m = position.rules.m
        one_change = [
            [*secret[:i], chance.randrange(m), *secret[i + 1 :]] for i in (0, len(secret) - 1)
        ]
        codes = [secret, *one_change, chance.sample(secret, len(secret)), _near(secret, m, chance)]
        cases += [(code, position) for code in codes]
    return sorted(cases, key=lambda case: len(repr(case)))


possible_table = Table(
    _fits,
    _codes_and_positions,
    {
        lambda code, position: _fits(code, position, slice(-1, None)): _LAST_ONLY,
        lambda code, position: _fits(code, position, slice(1)): _FIRST_ONLY,
        lambda code, position: all(
            clue(code, guess) == marks for guess, marks in _turns(position)
        ): "The two arguments of clue are swapped. The code takes the place of the secret.",
        lambda code, position: all(
            known in (None, number) for known, number in zip(_known(position), code, strict=True)
        ): "Only the Correct marks are used. The Misplaced and Wrong ones must fit too.",
    },
)
possible_after_one_turn = possible_table.agrees(lambda _code, each: len(each.guesses) <= 1)
possible_after_many_turns = possible_table.agrees(
    lambda _code, each: len(each.guesses) > 1, unchanged=True
)


def _season(trial: Trial) -> Counter[int] | Failure:
    if "season" not in trial.memo:
        counts = trial.memo["season"] = turns_needed(trial, SECRETS, 6)
        if not isinstance(counts, Failure):
            figures = current().figures
            figures["mean_turns"] = min(mean(counts), figures.get("mean_turns", mean(counts)))
    return trial.memo["season"]  # type: ignore[no-any-return]


def wins_every_game(trial: Trial) -> Failure | None:
    counts = _season(trial)
    return counts if isinstance(counts, Failure) else None


def mean_turns_under(limit: float) -> Case:
    def case(trial: Trial) -> Failure | None:
        counts = _season(trial)
        if isinstance(counts, Failure):
            return counts
        if mean(counts) < limit:
            return None
        return Failure(WRONG, f"Over {len(SECRETS)} games, the mean was {mean(counts):.2f} turns.")

    return case


def wins_large_games(trial: Trial) -> Failure | None:
    """Put this last: a time-out here ends all further tries of the function."""
    counts = turns_needed(trial, LARGE_SECRETS, 8)
    return counts if isinstance(counts, Failure) else None
