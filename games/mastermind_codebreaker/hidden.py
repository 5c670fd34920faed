"""The named tests from which the codebreaker's rubric levels are built."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, tee
from typing import Any

from pegboard import (
    Case,
    Failure,
    Outcome,
    Trial,
    all_of,
    example,
    like_solution,
    mentions,
    solution,
    stopped,
    talks_like_solution,
)

from ..pegs.scoring import pairs, score
from ..pegs.wrong_scorers import wrong_scorers
from .visible import cases
from .visible.cases import EFFORT, Endings, play_match
from .visible.prompts import Prompts, question_in
from .visible.replies import ALL_CODES, LETTERS
from .visible.simulated_players import Pins, SecretHolder, pegs_in

Turns = Sequence[tuple[str, Pins]]
_FIRST_SEED = 1  # of the game that is played before the others: the place of PWPG in _secrets
_score = lru_cache(maxsize=100_000)(score)


def is_pair(value: Any) -> bool:
    return len(value) == 2 and type(value[0]) is type(value[1]) is int


def _as_pair(value: Any) -> Any:
    return tuple(value) if type(value) is list and is_pair(value) else value


scores = like_solution(pairs(LETTERS), wrong_scorers(LETTERS), accept=_as_pair)


def _wording() -> tuple[str, str]:
    """Return a round of the solution's `computer_guesses`, and its words when no code is left."""
    lines = solution().call("computer_guesses", player=["3", "1"]).transcript.strip().split("\n")
    asking = [index for index, line in enumerate(lines) if "«" in line]
    return "\n".join(lines[asking[0] - 1 : asking[-1] + 1]), lines[-1]


def _prompts() -> Prompts:
    """Return the questions that the solution asks in a match."""

    def read() -> Prompts:
        opening = solution().call("user_guesses", "RRRR", player=["RRRR"]).replies[0]
        return Prompts(_wording()[0], question_in(opening))

    return solution().once("codebreaker prompts", read)


def endings() -> Endings:
    """Return what the solution's `main` says in the end, for each way that a match can go."""

    def last_lines(user: int, computer: int | None) -> list[str]:
        counts: dict[str, Any] = {"user_guesses": [user], "computer_guesses": [computer]}
        return solution().call("main", returning=counts).transcript.strip().split("\n")

    others = (last_lines(*counts)[-1] for counts in ((5, 3), (3, 3), (3, None)))
    return Endings(*last_lines(3, 5)[-2:], *others)


def _judge_game(trial: Trial, holder: SecretHolder, outcome: Outcome) -> Failure | None:
    return cases.judge_game(trial.name, holder, outcome, _wording()[0], count=False)


def _in_own_words(shown: str) -> str:
    """Allow other lines before and after the game, and any message after text that is no code."""
    lines = shown.split("\n")
    for index, line in enumerate(lines):
        if "«" in line and line.rpartition("«")[2].strip("»").upper() not in ALL_CODES:
            lines[index + 1] = "..."
    return "\n".join(["...", *lines, "..."])


def _user_game(secret: str, answers: str) -> Case:
    """Its count is judged in another row."""
    return talks_like_solution(
        secret, typed=answers.split(), loosen=_in_own_words, on=["questions", "values"]
    )


def _scores_no_nonsense(trial: Trial) -> Failure | None:
    scored = solution().call(trial.name, "PPWY", player=["PPRR"]).replies[1].split("\n")[0]
    replies = trial.call("PPWY", player=["PPXZ", "PPWY"]).replies
    if len(replies) < 2 or not mentions(replies[1], scored):
        return None
    text = f"{trial.name}('PPWY')\ngave a score to «PPXZ», which is no code."
    return Failure(text, "Any text counts as a guess. input_combination checks it.")


user_game_right = all_of(
    [
        _user_game("PPWY", "PPWY"),
        _user_game("GBBW", "RRRR BGWB GBBP GBBW"),
        _user_game("YWRP", "ywrr XYZ PRWY " + "GGGG WWYY " * 50 + "ywrp"),
        _scores_no_nonsense,
    ]
)


def user_game_plays(trial: Trial) -> Failure | None:
    """In any wording, it shows numbers after a wrong guess and stops after the right one."""
    outcome = trial.call("GBBW", player=["RRRR", "GBBP", "GBBW"])
    replies = outcome.replies
    if outcome.problem or len(replies) != 4 or pegs_in(replies[1]) == pegs_in(replies[2]):
        return _user_game("GBBW", "RRRR GBBP GBBW")(trial)
    return None


def user_game_counts(trial: Trial) -> Failure | None:
    for guesses in (["GBBW"], ["RRRR", "RRRR", "GBBP", "GBBW"]):
        outcome = trial.call("GBBW", player=guesses)
        if failure := example("GBBW", returns=len(guesses)).judge(trial.name, outcome):
            return failure
    return None


@cache
def _secrets(seed: int) -> list[str]:
    return ["WWWW", "PWPG", *random.Random(seed).sample(ALL_CODES, 6)]


def _play(trial: Trial, secret: str, seed: int = 0) -> tuple[SecretHolder, Outcome]:
    holder = SecretHolder(
        lambda guess: _score(guess, secret), _prompts(), trial.memo.get("form", str)
    )
    return holder, trial.call(player=holder, seed=seed, effort=EFFORT)


def _games(trial: Trial) -> list[tuple[SecretHolder, Outcome]]:
    if "games" not in trial.memo:
        first = _play(trial, "PWPG", _FIRST_SEED)
        if not first[0].found_out:
            # A forgotten int() is charged once: all else is judged as if input gave numbers.
            trial.memo["form"] = int
            if (again := _play(trial, "PWPG", _FIRST_SEED))[0].found_out:
                first = again
            else:
                del trial.memo["form"]
        trial.memo["games"] = [
            first if seed == _FIRST_SEED else _play(trial, secret, seed)
            for seed, secret in enumerate(_secrets(trial.seed))
        ]
        lucky = SecretHolder(lambda _guess: (4, 0), _prompts(), trial.memo.get("form", str))
        trial.memo["lucky"] = lucky, trial.call(player=lucky, effort=EFFORT)
    return trial.memo["games"]  # type: ignore[no-any-return]


def _lucky_game(trial: Trial) -> tuple[SecretHolder, Outcome]:
    """The player's secret happens to be the computer's first guess."""
    _games(trial)
    return trial.memo["lucky"]  # type: ignore[no-any-return]


def computer_game_plays(trial: Trial) -> Failure | None:
    """It stops at four black pegs, and makes another guess after a miss."""
    holder, outcome = _lucky_game(trial)
    if outcome.problem or len(holder.turns) != 1:
        return _judge_game(trial, holder, outcome)
    if any(len({guess for guess, _ in holder.turns}) > 1 for holder, _ in _games(trial)):
        return None
    return computer_game_right(trial)


def _long_games(trial: Trial) -> Iterator[tuple[SecretHolder, Outcome]]:
    """Play against a secret that stays out of the way, until a game takes seven guesses."""

    def evasive(guess: str) -> Pins:
        parts = defaultdict(list)
        for code in possible:
            parts[_score(guess, code)].append(code)
        pins = max(parts, key=lambda pins: (len(parts[pins]), -pins[0]))
        possible[:] = parts[pins]
        return pins

    games, seconds = [holder.turns for holder, _ in _games(trial)], 0.0
    for seed in range(20):
        if max(map(len, games)) > 6 or games[-1] == games[-2] or seconds > 1:
            return
        possible, holder = list(ALL_CODES), SecretHolder(evasive, _prompts())
        outcome = trial.call(player=holder, seed=seed, effort=EFFORT, timed=True)
        games.append(holder.turns)
        seconds += outcome.seconds
        yield holder, outcome


def computer_game_right(trial: Trial) -> Failure | None:
    shortest_first = sorted(_games(trial), key=lambda game: len(game[0].turns))
    if "form" in trial.memo:
        holder = SecretHolder(lambda guess: _score(guess, "PWPG"), _prompts())
        shortest_first.insert(0, (holder, trial.call(player=holder, effort=EFFORT)))
    for game in chain(shortest_first, _long_games(trial)):
        if failure := _judge_game(trial, *game):
            return failure
    return all_of([cases.gives_up(pins, *_wording()) for pins in ((3, 1), (0, 0))])(trial)


def computer_game_counts(trial: Trial) -> Failure | None:
    for holder, outcome in [_lucky_game(trial), *_games(trial)]:
        if outcome.problem and len(holder.turns) <= 1:
            return stopped(trial.name, (), outcome)
        counted = holder.found_out and not outcome.problem
        if counted and (failure := example(returns=len(holder.turns)).judge(trial.name, outcome)):
            return failure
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
    lambda turns: len(dict(turns)) == 1: "It makes the same guess every time. Keep the codes that"
    " fit the answer, and take each guess from those.",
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
            return Failure(text, next(known, ""))
    # To stop too early is charged in the row of `computer_guesses`. To run out of codes is not.
    tested = any(len(holder.turns) > 2 for holder, _ in games)
    for holder, outcome in games:
        if not holder.found_out and (not tested or mentions(outcome.transcript, _wording()[1])):
            return _judge_game(trial, holder, outcome)
    return None


def guesses_twice(trial: Trial) -> bool:
    return any(len(holder.turns) > 1 for holder, _ in _games(trial))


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
        guesses, holder, outcome = play_match(trial, _prompts(), None, _holding("PWPG"), seed)
        if outcome.problem or not (guesses and holder.found_out):
            return cases.judge_verdict(trial.name, guesses, holder, outcome, endings()) or _GAVE_UP
        if next(filter(None, outcome.typed)) != guesses[0]:
            return _WRONG_ORDER
        found.add(guesses[-1])
        if len(found) > 1:
            break
    else:
        return Failure(f"In four calls of main(), the secret was {guesses[-1]} each time.")
    return cases.spoilt_match((3, 1), _prompts(), endings())(trial)


_WRONG_ORDER = Failure("In main(), the computer guessed first. The player does.")
_GAVE_UP = Failure("In main(), the computer stopped before it had found the code.")
returns_a_tuple: Case = example("RYBG", "RGPP", returns=(1, 1))


def _matches(trial: Trial) -> Iterator[cases.Match]:
    """Each match is played once, though one row judges it strictly and another leniently."""
    if "matches" not in trial.memo:
        trial.memo["matches"] = cases.close_matches(trial, _prompts(), _holding("GRYB"))
    trial.memo["matches"], again = tee(trial.memo["matches"])
    return again


def names_the_winner(trial: Trial) -> Failure | None:
    """Each side gets to win, and `main` has an ending of its own for each result."""
    said: dict[int, str] = {}
    for played, other, outcome in _matches(trial):
        is_judged = other.turns or not said
        if is_judged and (
            failure := cases.judge_verdict(trial.name, played, other, outcome, endings())
        ):
            return failure
        margin = max(-1, min(1, len(played) - len(other.turns)))
        said[margin] = re.sub(r"\d", "", outcome.replies[-1])
    if len(set(said.values())) < len(said):
        return Failure("main() ends with the same words, whoever has won.")
    return None
