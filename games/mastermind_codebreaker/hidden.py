"""The hidden tests of the codebreaker, from which `rubric.py` builds its levels.

Most take a `Trial` and return a `Failure`, or None for a pass. Games are slow, so each is played
once and kept in `trial.memo`.
"""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, tee
from typing import Any

from pegboard import (
    Case,
    Failure,
    Outcome,
    ProblemKind,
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
_OUT_OF_ROOM = (ProblemKind.TOO_LONG, ProblemKind.TOO_BIG, ProblemKind.TOO_DEEP)
_score = lru_cache(maxsize=100_000)(score)


def is_pair(value: Any) -> bool:
    """Tell whether a list or tuple holds exactly two whole numbers."""
    return len(value) == 2 and type(value[0]) is type(value[1]) is int


def _as_pair(value: Any) -> Any:
    """Accept a list `[black, white]` in place of the tuple."""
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

    counts_line, user_wins = last_lines(3, 5)[-2:]
    return Endings(
        counts=counts_line,
        user_wins=user_wins,
        computer_wins=last_lines(5, 3)[-1],
        tie=last_lines(3, 3)[-1],
        no_winner=last_lines(3, None)[-1],
    )


def _judge_game(trial: Trial, holder: SecretHolder, outcome: Outcome) -> Failure | None:
    """Judge a game of `computer_guesses`, apart from the count that it returns."""
    each_round, contradiction = _wording()
    failure = cases.judge_game(trial.name, holder, outcome, each_round, count=False)
    if not failure and mentions(outcome.replies[-1], contradiction):
        text = f"{trial.name}()\nwas told the truth up to 4 black, and then showed:"
        return Failure(f"{text}\n  | {contradiction}")
    return failure


def _in_own_words(shown: str) -> str:
    """Loosen a transcript: allow extra lines around the game, and any message for a bad code."""
    lines = shown.split("\n")
    for index, line in enumerate(lines):
        if "«" in line and line.rpartition("«")[2].strip("»").upper() not in ALL_CODES:
            lines[index + 1] = "..."
    return "\n".join(["...", *lines, "..."])


def _user_game(secret: str, answers: str) -> Case:
    """Return a case in which `user_guesses` gets these answers. Its count is not judged."""
    return talks_like_solution(
        secret, typed=answers.split(), loosen=_in_own_words, on=["questions", "values"]
    )


def _scores_no_nonsense(trial: Trial) -> Failure | None:
    """Fail a game that gives a score to text that is not a code."""
    scored = solution().call(trial.name, "PPWY", player=["PPRR"]).replies[1].split("\n")[0]
    replies = trial.call("PPWY", player=["PPXZ", "PPWY"]).replies
    if len(replies) < 2 or not mentions(replies[1], scored):
        return None
    text = f"{trial.name}('PPWY')\ngave a score to «PPXZ», which is no code."
    return Failure(text, "Only a real code counts as a guess.")


user_game_right = all_of(
    [
        _user_game("PPWY", "PPWY"),
        _user_game("GBBW", "RRRR BGWB GBBP GBBW"),
        _user_game("YWRP", "ywrr XYZ PRWY " + "GGGG WWYY " * 50 + "ywrp"),
        _scores_no_nonsense,
    ]
)


def user_game_plays(trial: Trial) -> Failure | None:
    """Pass a game that, in any wording, scores wrong guesses and stops at the right one."""
    outcome = trial.call("GBBW", player=["RRRR", "GBBP", "GBBW"])
    replies = outcome.replies
    if outcome.problem or len(replies) != 4 or pegs_in(replies[1]) == pegs_in(replies[2]):
        return _user_game("GBBW", "RRRR GBBP GBBW")(trial)
    return None


def user_game_counts(trial: Trial) -> Failure | None:
    """Fail unless `user_guesses` returns the number of guesses that were made."""
    for guesses in (["GBBW"], ["RRRR", "RRRR", "GBBP", "GBBW"]):
        outcome = trial.call("GBBW", player=guesses)
        if failure := example("GBBW", returns=len(guesses)).judge(trial.name, outcome):
            return failure
    return None


@cache
def _secrets(seed: int) -> list[str]:
    return ["WWWW", "PWPG", *random.Random(seed).sample(ALL_CODES, 6)]


def _play(trial: Trial, secret: str, seed: int = 0) -> tuple[SecretHolder, Outcome]:
    """Play one game of `computer_guesses` against `secret`, with true answers."""
    answer_type = trial.memo.get("form", str)
    holder = SecretHolder(lambda guess: _score(guess, secret), _prompts(), answer_type)
    return holder, trial.call(player=holder, seed=seed, effort=EFFORT)


def _games(trial: Trial) -> list[tuple[SecretHolder, Outcome]]:
    """Return the games of `computer_guesses` against `_secrets`. The first call plays them."""
    if "games" not in trial.memo:
        _play_a_lucky_game(trial)  # first, since a time-out ends all further calls
        first = _play(trial, "PWPG", _FIRST_SEED)
        if not first[0].found_out:
            # A forgotten int() is charged once: all else is judged as if input gave numbers.
            trial.memo["form"] = int
            if (again := _play(trial, "PWPG", _FIRST_SEED))[0].found_out:
                first = again
                _play_a_lucky_game(trial)
            else:
                del trial.memo["form"]
        games = []
        for seed, secret in enumerate(_secrets(trial.seed)):
            games.append(first if seed == _FIRST_SEED else _play(trial, secret, seed))
        trial.memo["games"] = games
    return trial.memo["games"]  # type: ignore[no-any-return]


def _play_a_lucky_game(trial: Trial) -> None:
    lucky = SecretHolder(lambda _guess: (4, 0), _prompts(), trial.memo.get("form", str))
    trial.memo["lucky"] = lucky, trial.call(player=lucky, effort=EFFORT)


def _lucky_game(trial: Trial) -> tuple[SecretHolder, Outcome]:
    """Return the game in which the secret happens to be the computer's first guess."""
    _games(trial)
    return trial.memo["lucky"]  # type: ignore[no-any-return]


def computer_game_plays(trial: Trial) -> Failure | None:
    """Pass a game that stops at four black pegs, and makes another guess after a miss."""
    holder, outcome = _lucky_game(trial)
    if outcome.problem or len(holder.turns) != 1:
        return _judge_game(trial, holder, outcome)
    if any(len({guess for guess, _ in holder.turns}) > 1 for holder, _ in _games(trial)):
        return None
    return computer_game_right(trial)


def _long_games(trial: Trial) -> Iterator[tuple[SecretHolder, Outcome]]:
    """Yield games against a secret that keeps changing, until one takes seven guesses."""

    def evasive(guess: str) -> Pins:
        """Give the answer that leaves the most codes possible."""
        parts = defaultdict(list)
        for code in possible:
            parts[_score(guess, code)].append(code)
        pins = max(parts, key=lambda pins: (len(parts[pins]), -pins[0]))
        possible[:] = parts[pins]
        return pins

    games = [holder.turns for holder, _ in _games(trial)]
    seconds = 0.0
    for seed in range(20):
        if max(map(len, games)) > 6 or games[-1] == games[-2] or seconds > 1:
            return
        possible = list(ALL_CODES)
        holder = SecretHolder(evasive, _prompts())
        outcome = trial.call(player=holder, seed=seed, effort=EFFORT, timed=True)
        games.append(holder.turns)
        seconds += outcome.seconds
        yield holder, outcome


def computer_game_right(trial: Trial) -> Failure | None:
    """Fail unless every game finds its secret, and contradicting answers are noticed."""
    shortest_first = sorted(_games(trial), key=lambda game: len(game[0].turns))
    if "form" in trial.memo:
        holder = SecretHolder(lambda guess: _score(guess, "PWPG"), _prompts())
        shortest_first.insert(0, (holder, trial.call(player=holder, effort=EFFORT)))
    for game in chain(shortest_first, _long_games(trial)):
        if failure := _judge_game(trial, *game):
            return failure
    return all_of([cases.gives_up(pins, *_wording()) for pins in ((3, 1), (0, 0))])(trial)


def computer_game_counts(trial: Trial) -> Failure | None:
    """Fail unless `computer_guesses` returns the number of guesses that it made."""
    for holder, outcome in [_lucky_game(trial), *_games(trial)]:
        if outcome.problem and len(holder.turns) <= 1 and not gets_stuck(trial):
            return stopped(trial.name, (), outcome)
        counted = holder.found_out and not outcome.problem
        if counted and (failure := example(returns=len(holder.turns)).judge(trial.name, outcome)):
            return failure
    return None


def _misfit(turns: Turns, part: slice = slice(None), memory: int = 99) -> tuple[int, int] | None:
    """Find the first guess that an earlier answer ruled out. Return the indexes of both turns.

    Only this `part` of each score is compared, and only with the last `memory` turns.
    """
    for now, (guess, _) in enumerate(turns):
        for before in range(max(0, now - memory), now):
            earlier_guess, answer = turns[before]
            if _score(earlier_guess, guess)[part] != answer[part]:
                return now, before
    return None


# Each sentence, with a test of whether it is true of the turns of a game.
_POOR_TRIMMING: dict[str, Callable[[Turns], bool]] = {
    "It makes the same guess every time.": lambda turns: len(dict(turns)) == 1,
    "Its guesses fit the black pegs of all earlier answers, but not the white ones.": (
        lambda turns: not _misfit(turns, slice(1))
    ),
    "Each guess fits the latest answer, but not all the earlier ones.": (
        lambda turns: not _misfit(turns, memory=1)
    ),
}


def _trimming_advice(games: list[tuple[SecretHolder, Outcome]]) -> str:
    """Return the sentence for the first known mistake that explains all the games, or ""."""
    for sentence, explains in _POOR_TRIMMING.items():
        if all(explains(holder.turns) for holder, _ in games):
            return sentence
    return ""


def every_guess_fits(trial: Trial) -> Failure | None:
    """Fail a program that makes a guess which an earlier answer had ruled out."""
    games = _games(trial)
    for holder, _ in games:
        if misfit := _misfit(holder.turns):
            now, before = misfit
            earlier_guess, (black, white) = holder.turns[before]
            later_guess, _ = holder.turns[now]
            text = (
                f"{trial.name}() was told that {earlier_guess} has {black} black and"
                f" {white} white.\nLater it guessed {later_guess}, which that answer rules out."
            )
            return Failure(text, _trimming_advice(games))
    # Stopping too early costs in the row of `computer_guesses`. Running out of codes costs here.
    tested = any(len(holder.turns) > 2 for holder, _ in games)
    for holder, outcome in games:
        if not holder.found_out and (not tested or mentions(outcome.transcript, _wording()[1])):
            return _judge_game(trial, holder, outcome)
    return None


def gets_stuck(trial: Trial) -> bool:
    """Tell whether it can win at once, but runs out of time before any guess could be unwise."""
    games = _games(trial)
    if _lucky_game(trial)[1].problem or any(_misfit(holder.turns) for holder, _ in games):
        return False
    return any(outcome.problem and outcome.problem.kind in _OUT_OF_ROOM for _, outcome in games)


def guesses_twice(trial: Trial) -> bool:
    """Tell whether any game gets as far as a second guess."""
    return any(len(holder.turns) > 1 for holder, _ in _games(trial))


def uses_answers(trial: Trial) -> bool:
    """Tell whether, from the same seed, different answers lead to different guesses."""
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
    """Return the function that gives the true answer to a guess, for this secret."""
    return partial(_score, code=secret)


def match_runs(trial: Trial) -> Failure | None:
    """Fail unless `main` plays both games, with a new secret, and survives a contradiction."""
    secrets = set()
    for seed in range(4):
        guesses, holder, outcome = play_match(trial, _prompts(), None, _holding("PWPG"), seed)
        if outcome.problem or not (guesses and holder.found_out):
            return cases.judge_verdict(trial.name, guesses, holder, outcome, endings()) or _GAVE_UP
        first_answer = next(answer for answer in outcome.typed if answer)
        if first_answer != guesses[0]:
            return _WRONG_ORDER
        secrets.add(guesses[-1])
        if len(secrets) > 1:
            break
    else:
        return Failure(f"In four calls of main(), the secret was {guesses[-1]} each time.")
    return cases.spoilt_match((3, 1), _prompts(), endings())(trial)


_WRONG_ORDER = Failure("In main(), the computer guessed first. The player does.")
_GAVE_UP = Failure("In main(), the computer stopped before it had found the code.")
returns_a_tuple: Case = example("RYBG", "RGPP", returns=(1, 1))


def _matches(trial: Trial) -> Iterator[cases.Match]:
    """Return the close matches of `main`. Each is played once, though two rows judge it."""
    if "matches" not in trial.memo:
        trial.memo["matches"] = cases.close_matches(trial, _prompts(), _holding("GRYB"))
    trial.memo["matches"], again = tee(trial.memo["matches"])
    return again


def names_the_winner(trial: Trial) -> Failure | None:
    """Fail unless `main` names the right winner, in different words for each result."""
    endings_said: dict[int, str] = {}  # by result: -1 if the player won, 0 for a tie, or else 1
    for guesses, holder, outcome in _matches(trial):
        if holder.turns or not endings_said:
            failure = cases.judge_verdict(trial.name, guesses, holder, outcome, endings())
            if failure:
                return failure
        result = max(-1, min(1, len(guesses) - len(holder.turns)))
        endings_said[result] = re.sub(r"\d", "", outcome.replies[-1])
    if len(set(endings_said.values())) < len(endings_said):
        return Failure("main() ends with the same words, whoever has won.")
    return None
