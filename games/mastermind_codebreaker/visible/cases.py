"""Checks the codebreaker's games, in which the computer's guesses cannot be foreseen.

So a simulated player answers whatever is guessed, and the expected transcript is written
afterwards, from the guesses that were made. The notebook calls `computer_games` and `matches`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from textwrap import dedent
from typing import NamedTuple

from pegboard import Case, Failure, Outcome, Trial, example, stopped

from .prompts import Prompts
from .replies import REPLIES
from .simulated_players import (
    MOST_GUESSES,
    PatientGuesser,
    Pins,
    SecretHolder,
    guess_in,
    in_turn,
    pauses_in,
)

EFFORT = 4  # allows the two seconds that the notebook states for a game
# For an older notebook, whose checks do not all state the wording.
ROUND = """My guess is GGPR
How many black pegs (correct color in correct location)? «1»
How many white pegs (correct color in incorrect location)? «1»"""
Match = tuple[list[str], SecretHolder, Outcome]  # with the player's guesses


class Endings(NamedTuple):
    """What `main` says once both games are over."""

    counts: str  # a sample, with the player's count before the computer's
    user_wins: str
    computer_wins: str
    tie: str
    no_winner: str


def _rounds_text(holder: SecretHolder, outcome: Outcome, each_round: str) -> str:
    """Return the transcript that the played rounds should have, worded like `each_round`."""
    sample = dedent(each_round).strip()
    turns = holder.turns[:MOST_GUESSES] or [("(a code)", (0, 0))]
    wording = re.sub(r"«\d»", "«{}»", sample.replace(str(guess_in(sample)), "{}"))
    text = "\n".join(wording.format(guess, *pins) for guess, pins in turns)
    if holder.found_out and len(outcome.typed) < 2 * len(turns):
        text = text.rpartition("\n")[0]  # after four black pegs, the white question may be skipped
    return f"...\n{text}"


def _last_line(reply: str) -> str:
    return reply.strip().rpartition("\n")[2][:200]


def judge_game(
    name: str, holder: SecretHolder, outcome: Outcome, each_round: str, *, count: bool = True
) -> Failure | None:
    """Judge a game in which `holder` told the truth. With `count`, judge its result too."""
    if outcome.typed and not holder.prompts.asks_for_pegs(outcome.replies[0]):
        question = _last_line(outcome.replies[0])
        text = f"{name}()\nshould ask only for the black and the white pegs, but began with:"
        wants_secret = re.search("(?i)(type|enter|what|which).*(secret|code|guess)", question)
        return Failure(
            f"{text}\n  | {question}", "The player never types the secret." if wants_secret else ""
        )
    if len(holder.turns) > MOST_GUESSES:
        text = f"{name}()\nhad not found the code after {MOST_GUESSES} guesses."
        return Failure(text)
    if holder.turns and not holder.found_out and not outcome.problem:
        told = "".join(f"\n    {guess}: {b} black, {w} white" for guess, (b, w) in holder.turns)
        text = f"{name}()\nstopped before it had found the code. These answers were true:{told}"
        if last_words := _last_line(outcome.replies[-1]):
            text += f"\nIts last words were:\n  | {last_words}"
        return Failure(f"{text}\nThe secret fits all these answers, so it was still to be found.")
    shows = f"{_rounds_text(holder, outcome, each_round)}\n..."
    expected = example(shows=shows, returns=len(holder.turns)) if count else example(shows=shows)
    return expected.judge(name, outcome)


def finds(secret: str, each_round: str) -> Case:
    """Return a case in which the computer must find `secret`, in the words of `each_round`."""

    def case(trial: Trial) -> Failure | None:
        holder = SecretHolder(REPLIES[secret].__getitem__, Prompts(each_round))
        return judge_game(trial.name, holder, trial.call(player=holder, effort=EFFORT), each_round)

    return case


def gives_up(pins: Pins, each_round: str, says: str) -> Case:
    """Return a case in which every guess gets `pins`, and the computer must give up."""

    def case(trial: Trial) -> Failure | None:
        holder = SecretHolder(lambda _guess: pins, Prompts(each_round))
        outcome = trial.call(player=holder, effort=EFFORT)
        if len(holder.turns) > MOST_GUESSES:
            text = f"{trial.name}()\nwas told {pins[0]} black and {pins[1]} white for every guess,"
            return Failure(f"{text} and did not notice that no code fits.")
        shows = f"{_rounds_text(holder, outcome, each_round)}\n...\n{says}\n..."
        return example(shows=shows, returns=None).judge(trial.name, outcome)

    return case


def computer_games(*, each_round: str, contradiction: str) -> list[Case]:
    """Return the check of `computer_guesses`: three secrets, and an impossible answer."""
    return [
        *(finds(secret, each_round) for secret in sorted(REPLIES)),
        gives_up((3, 1), each_round, contradiction),
    ]


def play_match(
    trial: Trial,
    prompts: Prompts,
    guesses: Sequence[str] | None,
    reply: Callable[[str], Pins],
    seed: int = 0,
) -> Match:
    """Play `main` with these guesses, or with None by working the secret out.

    `reply` answers the computer's guesses. The match that is returned has the player's guesses.
    """
    patient = PatientGuesser()
    holder = SecretHolder(reply, prompts)
    planned = list(guesses or ())

    def from_the_plan(_transcript: str) -> str | None:
        if len(patient.guesses) == len(planned):
            return None
        patient.guesses.append(planned[len(patient.guesses)])
        return patient.guesses[-1]

    pauses = pauses_in(trial.workspace.source())
    player = in_turn(from_the_plan if guesses else patient, holder, pauses)
    return patient.guesses, holder, trial.call(player=player, seed=seed, effort=EFFORT)


def judge_verdict(
    name: str, guesses: Sequence[str], holder: SecretHolder, outcome: Outcome, endings: Endings
) -> Failure | None:
    """Judge what `main` says once both games are over."""
    if outcome.problem:
        return stopped(name, (), outcome)
    user, computer = len(guesses), len(holder.turns)
    if not (user and computer):
        return Failure(f"{name}()\nended before both games had been played.")
    if any(black == 4 for _, (black, _) in holder.turns[:-1]):
        return Failure(f"In {name}(), the computer was told 4 black, and then guessed again.")
    before, between, after = re.split(r"\d+", endings.counts)
    played = "".join(f"...\n«{answer}»\n" for answer in outcome.typed)
    if not holder.found_out:
        expected = example(shows=f"{played}...\n{endings.no_winner}", never=[between.strip()])
        return expected.judge(name, outcome)
    if user < computer:
        verdict = endings.user_wins
    elif user > computer:
        verdict = endings.computer_wins
    else:
        verdict = endings.tie
    counts = f"{before}{user}{between}{computer}{after}"
    return example(shows=f"{played}...\n{counts}\n{verdict}").judge(name, outcome)


def close_matches(trial: Trial, prompts: Prompts, reply: Callable[[str], Pins]) -> Iterator[Match]:
    """Play a match that finds the code, and then a win, a tie and a loss against that code."""
    guesses, holder, outcome = play_match(trial, prompts, None, reply)
    yield guesses, holder, outcome
    right, computer = guesses[-1], len(holder.turns)
    wrong = "RRRR" if right != "RRRR" else "YYYY"
    for count in range(max(1, computer - 1), computer + 2):
        yield play_match(trial, prompts, [wrong] * (count - 1) + [right], reply)


def whole_match(secret: str, prompts: Prompts, endings: Endings) -> Case:
    """Return a case in which `main` must play both games and name the winner, whoever it is."""

    def case(trial: Trial) -> Failure | None:
        played = close_matches(trial, prompts, REPLIES[secret].__getitem__)
        for index, (guesses, holder, outcome) in enumerate(played):
            if holder.turns or index == 0:
                failure = judge_verdict(trial.name, guesses, holder, outcome, endings)
                if failure:
                    return failure
        return None

    return case


def spoilt_match(pins: Pins, prompts: Prompts, endings: Endings) -> Case:
    """Return a case in which the player answers impossibly, so `main` must name no winner."""

    def case(trial: Trial) -> Failure | None:
        guesses, holder, outcome = play_match(trial, prompts, None, lambda _guess: pins)
        return judge_verdict(trial.name, guesses, holder, outcome, endings)

    return case


def matches(*, guess_prompt: str = "", each_round: str = ROUND, **endings: str) -> list[Case]:
    """Return the check of `main`: each side wins, and contradicting answers give no winner."""
    wording = Prompts(each_round, guess_prompt), Endings(**endings)
    return [whole_match("RYGW", *wording), spoilt_match((3, 1), *wording)]
