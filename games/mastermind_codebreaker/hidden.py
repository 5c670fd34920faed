"""The named tests from which the codebreaker's rubric levels are built."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Any

from ..kit.codebreaker import (
    CONTRADICTION,
    EFFORT,
    contradiction,
    judge_game,
    judge_verdict,
    play_match,
    spoilt_match,
)
from ..kit.examples import ANY_VALUE, Example
from ..kit.failures import WRONG, Failure, stopped, wrong_value
from ..kit.humans import Pins, SecretHolder, pegs_in
from ..kit.packed_replies import ALL_CODES, LETTERS
from ..kit.seam import Outcome
from ..kit.transcripts import mentions, typed
from ..kit.trials import Case, Trial, all_of
from .scoring import pairs, score
from .shrinking import scripted
from .tables import Table
from .wrong_scorers import wrong_scorers

Turns = Sequence[tuple[str, Pins]]
_score = lru_cache(maxsize=100_000)(score)


def _as_pair(value: Any) -> Any:
    is_pair = type(value) in (list, tuple) and [type(each) for each in value] == [int, int]
    return tuple(value) if is_pair else value


scores = Table(
    score,
    lambda seed: [("".join(guess), "".join(code)) for guess, code in pairs(LETTERS, seed)],
    wrong_scorers(LETTERS),
    accept=_as_pair,
)


def _user_game(secret: str, answers: str) -> Case:
    def is_miss(answer: str) -> bool:
        return answer.upper() != secret

    return scripted(answers.split(), partial(_documented_game, secret), is_miss)


def _documented_game(secret: str, answers: Sequence[str]) -> Example:
    lines = []
    for answer in answers:
        lines.append(f"What would you like to guess? «{answer}»")
        if answer.upper() not in ALL_CODES:
            lines.append("...")
            continue
        black, white = score(answer.upper(), secret)
        lines.append(f"{black} pegs (correct color in correct location)")
        lines.append(f"{white} pegs (correct color in incorrect location)")
    return Example((secret,), ANY_VALUE, "\n".join(["...", *lines, "You got it!", "..."]))


_USER_GAMES = {
    "PPWY": "PPWY",
    "GBBW": "RRRR BGWB GBBP GBBW",
    "YWRP": "ywrr XYZ PRWY " + "GGGG WWYY " * 50 + "ywrp",
}


def _scores_no_nonsense(trial: Trial) -> Failure | None:
    replies = trial.call("PPWY", player=["PPXZ", "PPWY"]).transcript.split("»")
    if len(replies) < 2 or not mentions(replies[1], "correct color in"):
        return None
    text = f"{trial.name}('PPWY')\ngave a score to «PPXZ», which is no code."
    return Failure(WRONG, text, mistake="Any text counts as a guess. input_combination checks it.")


user_game_right = all_of(
    [*(_user_game(*game) for game in _USER_GAMES.items()), _scores_no_nonsense]
)


def user_game_plays(trial: Trial) -> Failure | None:
    """In any wording, it shows numbers after a wrong guess and stops after the right one."""
    outcome = trial.call("GBBW", player=["RRRR", "GBBP", "GBBW"])
    replies = outcome.transcript.split("»")
    if outcome.problem or len(replies) != 4 or pegs_in(replies[1]) == pegs_in(replies[2]):
        return _user_game("GBBW", "RRRR GBBP GBBW")(trial)
    return None


def user_game_counts(trial: Trial) -> Failure | None:
    for guesses in (["GBBW"], ["RRRR", "RRRR", "GBBP", "GBBW"]):
        outcome = trial.call("GBBW", player=guesses)
        if failure := Example(("GBBW",), len(guesses)).judge(trial.name, outcome):
            return failure
    return None


@cache
def _secrets(seed: int) -> list[str]:
    return ["WWWW", "PWPG", *random.Random(seed).sample(ALL_CODES, 6)]


def _play(trial: Trial, secret: str, seed: int = 0) -> tuple[SecretHolder, Outcome]:
    holder = SecretHolder(lambda guess: _score(guess, secret))
    return holder, trial.call(player=holder, seed=seed, effort=EFFORT)


def _games(trial: Trial) -> list[tuple[SecretHolder, Outcome]]:
    if "games" not in trial.memo:
        secrets = enumerate(_secrets(trial.seed))
        trial.memo["games"] = [_play(trial, secret, seed) for seed, secret in secrets]
    return trial.memo["games"]  # type: ignore[no-any-return]


def _lucky_game(trial: Trial) -> tuple[SecretHolder, Outcome]:
    """The player's secret happens to be the computer's first guess."""
    holder = SecretHolder(lambda _guess: (4, 0))
    return holder, trial.call(player=holder, effort=EFFORT)


def computer_game_plays(trial: Trial) -> Failure | None:
    """It stops at four black pegs, and makes another guess after a miss."""
    holder, outcome = _lucky_game(trial)
    if outcome.problem or len(holder.turns) != 1:
        return judge_game(trial.name, holder, outcome, count=False)
    if any(len({guess for guess, _ in holder.turns}) > 1 for holder, _ in _games(trial)):
        return None
    return computer_game_right(trial)


def computer_game_right(trial: Trial) -> Failure | None:
    shortest_first = sorted(_games(trial), key=lambda game: len(game[0].turns))
    for game in shortest_first:
        if failure := judge_game(trial.name, *game, count=False):
            return failure
    return contradiction(3, 1)(trial) or contradiction(0, 0)(trial)


def computer_game_counts(trial: Trial) -> Failure | None:
    for holder, outcome in [_lucky_game(trial), *_games(trial)]:
        if outcome.problem and len(holder.turns) <= 1:
            return stopped(trial.name, (), outcome)
        if holder.found_out and not outcome.problem and outcome.value != len(holder.turns):
            return wrong_value(trial.name, (), outcome, len(holder.turns))
    return None


def _misfit(turns: Turns, part: slice = slice(None), memory: int = 99) -> tuple[int, int] | None:
    """Find the first guess that an earlier answer had ruled out: (its turn, the earlier turn)."""
    for now, (guess, _) in enumerate(turns):
        for before in range(max(0, now - memory), now):
            if _score(turns[before][0], guess)[part] != turns[before][1][part]:
                return now, before
    return None


def _survives_skipping(turns: Turns) -> bool:
    """Tell whether these guesses fit a list that was trimmed while a loop ran over it."""
    possible = list(ALL_CODES)
    for guess, pins in turns:
        if guess not in possible:
            return False
        kept, skip = [], False
        for code in possible:
            if skip or _score(guess, code) == pins:
                kept.append(code)
            skip = not skip and kept[-1:] != [code]
        possible = kept
    return True


_POOR_TRIMMING = {
    lambda turns: not _misfit(turns, slice(1)): "Only the black pegs are used for trimming."
    " The white ones must fit too.",
    lambda turns: not _misfit(turns, memory=1): "Only the latest answer is used. Trim the list"
    " that is left from the last round, not a fresh one.",
    _survives_skipping: "Codes are removed from a list while a loop runs over it, which skips"
    " every next one. Build a new list of the codes to keep.",
}


def every_guess_fits(trial: Trial) -> Failure | None:
    games = _games(trial)
    for holder, _ in games:
        if misfit := _misfit(holder.turns):
            now, before = (holder.turns[index] for index in misfit)
            text = (
                f"{trial.name}() was told that {before[0]} has {before[1][0]} black and"
                f" {before[1][1]} white.\nLater it guessed {now[0]}, which that answer rules out."
            )
            known = (
                say for fits, say in _POOR_TRIMMING.items() if all(fits(h.turns) for h, _ in games)
            )
            return Failure(WRONG, text, mistake=next(known, ""))
    # To stop too early is charged in the row of `computer_guesses`. To run out of codes is not.
    tested = any(len(holder.turns) > 2 for holder, _ in games)
    for holder, outcome in games:
        if not holder.found_out and (not tested or mentions(outcome.transcript, CONTRADICTION)):
            return judge_game(trial.name, holder, outcome, count=False)
    return None


def uses_answers(trial: Trial) -> bool:
    """From the same seed, other answers lead to other guesses."""
    first, again, *others = (_play(trial, code)[0] for code in ("WWPP", "WWPP", "RYBG", "GGYR"))
    if first.turns != again.turns:  # its chance does not come from `random`, so go by its results
        return sum(holder.found_out for holder, _ in _games(trial)) > len(_games(trial)) / 2
    for other in others:
        shorter, longer = sorted((first, other), key=lambda holder: len(holder.turns))
        gave_up_sooner = not shorter.found_out and len(shorter.turns) < len(longer.turns)
        turns = zip(shorter.turns, longer.turns, strict=False)
        if gave_up_sooner or any(ours != theirs for (ours, _), (theirs, _) in turns):
            return True
    return False


def _holding(secret: str) -> Any:
    return partial(_score, code=secret)


def match_runs(trial: Trial) -> Failure | None:
    """`main` plays both games, with a new secret each time, and survives a contradiction."""
    found = set()
    for seed in range(4):
        guesses, holder, outcome = play_match(trial, None, _holding("PWPG"), seed)
        if outcome.problem or not (guesses and holder.found_out):
            return judge_verdict(trial.name, len(guesses), holder, outcome) or _GAVE_UP
        if next(filter(None, typed(outcome.transcript))) != guesses[0]:
            return _WRONG_ORDER
        found.add(guesses[-1])
        if len(found) > 1:
            break
    else:
        return Failure(WRONG, f"In four calls of main(), the secret was {guesses[-1]} each time.")
    return spoilt_match(3, 1)(trial)


_WRONG_ORDER = Failure(WRONG, "In main(), the computer guessed first. The player does.")
_GAVE_UP = Failure(WRONG, "In main(), the computer stopped before it had found the code.")
returns_a_tuple: Case = Example(("RYBG", "RGPP"), (1, 1))
