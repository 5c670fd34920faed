"""Plays the student's `next_movement` in the arena. It sees positions, never the secret."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Sequence

import pegboard
from pegboard import Case, Failure, ProblemKind, Trial, example, stopped

from .game import MastermindMovement, MastermindPosition, MastermindRules

MOST_TURNS = 20
_EFFORT = 2  # allows the one second that the notebook states for a turn
_GAME_SECONDS = 0.6  # the mean time allowed for a game on a small board
_HEAD_START = 2  # seconds more in all, since a player may first build a table
_LARGE = 10**6  # a board with more codes than this is large


def take_turn(
    trial: Trial, rules: MastermindRules, position: MastermindPosition, seed: int = 0
) -> MastermindPosition | Failure:
    """Ask the student's player for a guess. Return the next position, or why there is none."""
    seed = seed * 100 + len(position.guesses)
    (outcome,) = trial.calls([(position,)], seed=seed, effort=_EFFORT, timed=True)
    trial.memo["seconds"] = trial.memo.get("seconds", 0) + outcome.seconds
    if outcome.problem:
        failure = stopped(trial.name, (position,), outcome)
        size = rules.m**rules.n
        if size > _LARGE and outcome.problem.kind in (ProblemKind.TOO_LONG, ProblemKind.TOO_BIG):
            advice = f"This board has {size:,} codes: too many to list or to try one by one."
            return failure.naming(advice)
        return failure
    try:
        return rules.next_position(outcome.value, position)
    except (TypeError, ValueError) as error:
        text = f"{trial.name}({position!r})\nreturned something that cannot be played:\n{error}"

    no_return = None
    if outcome.value is None:
        no_return = example(returns="a movement").judge(trial.name, outcome)
    failure = Failure(text, no_return.mistake if no_return else "")
    failure = failure.quoting((position,), outcome)
    # A plain list in place of a movement is a slip, so at grading the game goes on with it.
    if type(outcome.value) not in (list, tuple):
        return failure
    movement = MastermindMovement(outcome.value)
    if not rules.is_movement_possible(movement, position) or pegboard.slip(failure):
        return failure
    return rules.next_position(movement, position)


def turns_needed(trial: Trial, secrets: Iterable[Sequence[int]], m: int) -> Counter[int] | Failure:
    """Count the games by their length, or return why one of them was not won."""
    counts = Counter[int]()
    for game, secret in enumerate(secrets):
        is_timed = m ** len(secret) <= _LARGE
        if is_timed and "too slow" in trial.memo:  # not worth waiting for again
            return trial.memo["too slow"]  # type: ignore[no-any-return]
        rules = MastermindRules(secret=secret, m=m)
        position = rules.first_position()
        while not rules.finished(position):
            if len(position.guesses) == MOST_TURNS:
                return _not_won(trial.name, secret, position)
            after = take_turn(trial, rules, position, game)
            if isinstance(after, Failure):
                return after
            position = after
        counts[len(position.guesses)] += 1
        if is_timed and (failure := _too_slow(trial)):
            trial.memo["too slow"] = failure
            return failure
    return counts


def _too_slow(trial: Trial) -> Failure | None:
    """Count one more game, and tell whether the games so far have taken too long together."""
    games = trial.memo["games"] = trial.memo.get("games", 0) + 1
    if trial.memo["seconds"] <= _HEAD_START + _GAME_SECONDS * games:
        return None
    text = f"{trial.name} is too slow: a game may take {_GAME_SECONDS} seconds on average."
    return Failure(f"{text}\nTry fewer codes in each turn.")


def _not_won(name: str, secret: Sequence[int], position: MastermindPosition) -> Failure:
    """Return the failure for a game that reached the limit of turns."""
    last = "".join(f"\n    {movement.guess}" for movement in position.guesses[-3:])
    text = f"{name} had not found {list(secret)} after {MOST_TURNS} turns. It ended with:{last}"
    stuck = position.guesses[-1] == position.guesses[-2]
    advice = "It makes the same guess again. Each turn must use what the last one has shown."
    return Failure(text, advice if stuck else "")


def wins(*, secret: Sequence[int], m: int) -> Case:
    """Return a case in which the player must find this secret."""

    def case(trial: Trial) -> Failure | None:
        counts = turns_needed(trial, [secret], m)
        return counts if isinstance(counts, Failure) else None

    return case


def random_secrets(n: int, m: int, games: int, seed: int) -> list[list[int]]:
    """Return a secret of `n` numbers from `range(m)` for each game. A seed fixes them."""
    chance = random.Random(seed)
    secrets = []
    for _ in range(games):
        secrets.append([chance.randrange(m) for _ in range(n)])
    return secrets


def chart(name: str, *, n: int, m: int, games: int) -> None:
    """Play some games, and chart how many turns they took."""
    counts = turns_needed(pegboard.trial(name), random_secrets(n, m, games, 0), m)
    if isinstance(counts, Failure):
        pegboard.report(f"No chart for {n} by {m} yet", counts)
    else:
        headline = f"How many of {games} games on {n} by {m} took each number of turns"
        pegboard.histograms(headline, {"Your player": counts}, "turns")
