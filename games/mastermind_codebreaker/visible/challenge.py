"""The codebreaker's challenge: a strategy against all 1,296 secrets."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from pegboard import Failure, Fault, histograms, report, results

from .replies import ALL_CODES

# How many secrets take each number of guesses.
KNOWN = {
    "First code still possible": {1: 1, 2: 4, 3: 25, 4: 108, 5: 305, 6: 602, 7: 196, 8: 49, 9: 6},
    "Knuth's minimax": {1: 1, 2: 6, 3: 62, 4: 533, 5: 694},
    "Most parts": {1: 1, 2: 12, 3: 72, 4: 635, 5: 569, 6: 7},
}
_MOST_GUESSES = 15
_EFFORT = 120  # a good strategy scores over a million pairs for its first guess
# A checksum of the true scores of these guesses against every code. A scorer would give one away.
_TRIED = ("RRRR", "RRRY", "RYRR", "RRYY", "GBBG", "RYBR", "GPWW", "WPGB")
_TRUE_SCORES = 1640586694


def guesses_needed(
    pick: Callable[[list[str]], str],
    scores: Callable[[str, list[str]], Sequence[Any]],
    on_turn: Callable[[int], None] = lambda turn: None,
) -> Counter[int]:
    """Count how many secrets a strategy finds with one guess, with two, and so on.

    `pick` chooses a guess from the possible codes, and `scores` scores it against each of them. All
    secrets are played at once, since those that have had the same replies get the same guess.
    """
    counts = Counter[int]()
    groups: dict[tuple[tuple[str, str], ...], list[str]] = {(): list(ALL_CODES)}  # by their turns
    for turn in range(1, _MOST_GUESSES + 1):
        if not groups:
            break
        parts = defaultdict(list)
        on_turn(turn)
        for turns, possible in groups.items():
            guess = pick(possible)
            for secret, reply in zip(possible, scores(guess, possible), strict=True):
                if secret == guess:
                    counts[turn] += 1
                else:
                    parts[(*turns, (guess, repr(reply)))].append(secret)
        groups = parts
    for turns, possible in groups.items():
        made = [guess for guess, _ in turns]
        text = f"The secret {possible[0]} was not found in {_MOST_GUESSES} guesses."
        if len(set(made)) == 1:
            advice = (
                f"Your strategy always makes the same guess, {made[0]}. To make it on the first"
                f" turn only, test whether len(possible) == {len(ALL_CODES)}."
            )
        else:
            advice = "Each guess should rule out some codes. When only one is left, guess it."
        raise Fault(Failure(f"{text}\n{advice}"))
    return counts


def _require_true_scores() -> None:
    """Raise a `Fault` if `check_guess` is wrong: a game with other scores is another game."""
    scores = results("check_guess", list(product(_TRIED, ALL_CODES)))
    as_tuples = [tuple(score) if type(score) is list else score for score in scores]
    if zlib.crc32(repr(as_tuples).encode(errors="replace")) != _TRUE_SCORES:
        text = (
            "check_guess gives a wrong score for some guesses and secrets. A chart that rests on it"
            " could not be compared with the others, so correct check_guess first."
        )
        raise Fault(Failure(text))


def chart(name: str) -> None:
    """Chart the strategy `name`, scored by the student's own `check_guess`."""

    def pick(possible: list[str]) -> str:
        (guess,) = results(name, [(possible,)], _EFFORT)
        if guess not in ALL_CODES:
            raise Fault(Failure(f"{name} returned {guess!r}, which is not a code."))
        return str(guess)

    try:
        _require_true_scores()
        print("A thorough strategy takes minutes. To skip it, put a # before the line with chart.")
        print("Choosing guess", end=" ")
        yours = guesses_needed(
            pick,
            lambda guess, codes: results("check_guess", [(guess, code) for code in codes]),
            lambda turn: print(turn, end=" ", flush=True),
        )
    except Fault as fault:
        report("No chart yet", fault.failure)
        return
    note = "The best that is possible: total 5,625, mean 4.340, worst 6."
    headline = "How many of the 1,296 secrets take each number of guesses"
    histograms(headline, {"Your strategy": yours, **KNOWN}, "guesses", note)
