"""Checks the codebreaker's games, in which the computer's guesses cannot be foreseen."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from .examples import ANY_VALUE, Example
from .failures import WRONG, Failure, stopped
from .humans import MOST_GUESSES, PatientGuesser, Pins, SecretHolder, guess_in, in_turn
from .packed_replies import REPLIES
from .seam import Outcome
from .transcripts import tidy, typed
from .trials import Case, Trial

EFFORT = 4  # the two seconds that the notebook states for a game
CONTRADICTION = "Your answers contradict each other."
_SAMPLE_ROUND = """My guess is GGPR
How many black pegs (correct color in correct location)? «1»
How many white pegs (correct color in incorrect location)? «1»"""


def rounds_text(holder: SecretHolder, outcome: Outcome, sample: str = _SAMPLE_ROUND) -> str:
    """Return the documented transcript of the rounds that were played."""
    turns = holder.turns[:MOST_GUESSES] or [("(a code)", (0, 0))]
    wording = re.sub(r"«\d»", "«{}»", sample.replace(str(guess_in(sample)), "{}"))
    text = "\n".join(wording.format(guess, *pins) for guess, pins in turns)
    if holder.found_out and outcome.transcript.count("«") < 2 * len(turns):
        text = text.rpartition("\n")[0]  # after four black pegs, the white question may be skipped
    return f"...\n{text}"


def judge_game(
    name: str,
    holder: SecretHolder,
    outcome: Outcome,
    sample: str = _SAMPLE_ROUND,
    *,
    count: bool = True,
) -> Failure | None:
    """Judge a game in which `holder` told the truth."""
    if len(holder.turns) > MOST_GUESSES:
        text = f"{name}()\nhad not found the code after {MOST_GUESSES} guesses."
        return Failure(WRONG, f"{text} Is the list trimmed after each answer?", "never found")
    if holder.turns and not holder.found_out and not outcome.problem:
        told = "".join(f"\n    {guess}: {b} black, {w} white" for guess, (b, w) in holder.turns)
        text = f"{name}()\nstopped before it had found the code. These answers were true:{told}"
        advice = (
            "Guess until you are told 4 black. If your list ran empty, look at its test: input"
            " gives strings, so use int, and a tuple never equals a list."
        )
        return Failure(WRONG, f"{text}\n{advice}", "gave up")
    shows = f"{rounds_text(holder, outcome, sample)}\n..."
    return Example((), len(holder.turns) if count else ANY_VALUE, shows).judge(name, outcome)


def computer_game(secret: str, *, each_round: str = _SAMPLE_ROUND) -> Case:
    """The computer finds `secret`, and each round is worded like the sample `each_round`."""
    sample = tidy(each_round)

    def case(trial: Trial) -> Failure | None:
        holder = SecretHolder(REPLIES[secret].__getitem__)
        outcome = trial.call(player=holder, effort=EFFORT)
        return judge_game(trial.name, holder, outcome, sample)

    return case


def contradiction(black: int, white: int, *, says: str = CONTRADICTION) -> Case:
    """Given this reply to every guess, the computer says that no code is left."""

    def case(trial: Trial) -> Failure | None:
        holder = SecretHolder(lambda _guess: (black, white))
        outcome = trial.call(player=holder, effort=EFFORT)
        if len(holder.turns) > MOST_GUESSES:
            text = f"{trial.name}()\nwas told {black} black and {white} white for every guess,"
            return Failure(WRONG, f"{text} and did not notice that no code fits.", "never noticed")
        shows = f"{rounds_text(holder, outcome)}\n...\n{says}\n..."
        failure = Example((), None, shows).judge(trial.name, outcome)
        return failure and failure._replace(symptom=f"no code left: {failure.symptom}")

    return case


def play_match(
    trial: Trial, guesses: Sequence[str] | None, reply: Callable[[str], Pins], seed: int = 0
) -> tuple[list[str], SecretHolder, Outcome]:
    """Play `main` with these guesses, or else by working the secret out. Return those made."""
    patient, holder, planned = PatientGuesser(), SecretHolder(reply), list(guesses or ())

    def from_the_plan(_transcript: str) -> str | None:
        if len(patient.guesses) == len(planned):
            return None
        patient.guesses.append(planned[len(patient.guesses)])
        return patient.guesses[-1]

    player = in_turn(from_the_plan if guesses else patient, holder)
    return patient.guesses, holder, trial.call(player=player, seed=seed, effort=EFFORT)


def judge_verdict(name: str, user: int, holder: SecretHolder, outcome: Outcome) -> Failure | None:
    """Judge what `main` says once both games are over."""
    if outcome.problem:
        return stopped(name, (), outcome)
    if not (user and holder.turns):
        return Failure(WRONG, f"{name}()\nended before both games had been played.", "one game")
    computer = len(holder.turns)
    verdict = "You win!" if user < computer else "I win!" if computer < user else "It's a tie!"
    ending = f"You took {user} guesses and I took {computer} guesses.\n{verdict}"
    before = "".join(f"...\n«{answer}»\n" for answer in typed(outcome.transcript))
    shows = f"{before}...\n{ending if holder.found_out else 'No winner this time.'}"
    never = () if holder.found_out else ("guesses and I took",)
    return Example((), shows=shows, never=never).judge(name, outcome)


def whole_match(secret: str) -> Case:
    """`main` plays both games and names the winner, whoever that is."""
    reply = REPLIES[secret].__getitem__

    def case(trial: Trial) -> Failure | None:
        guesses, holder, outcome = play_match(trial, None, reply)
        failure = judge_verdict(trial.name, len(guesses), holder, outcome)
        if failure:
            return failure
        # The same seed hides the same code again, so the player can now win at any guess.
        right, computer = guesses[-1], len(holder.turns)
        wrong = "RRRR" if right != "RRRR" else "YYYY"
        for count in range(max(1, computer - 1), computer + 2):
            guesses, holder, outcome = play_match(trial, [wrong] * (count - 1) + [right], reply)
            if holder.turns and (
                failure := judge_verdict(trial.name, len(guesses), holder, outcome)
            ):
                return failure
        return None

    return case


def spoilt_match(black: int, white: int) -> Case:
    """`main` names no winner when the player gives this impossible reply."""

    def case(trial: Trial) -> Failure | None:
        guesses, holder, outcome = play_match(trial, None, lambda _guess: (black, white))
        failure = judge_verdict(trial.name, len(guesses), holder, outcome)
        return failure and failure._replace(symptom=f"no count: {failure.symptom}")

    return case
