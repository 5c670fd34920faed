"""The known ways to score wrongly, each as a program, with the sentence that names it.

A student whose scorer gives the same results as one of these programs reads its sentence.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .scoring import score

Code = Sequence[Any]
Scorer = Callable[[Code, Code], tuple[int, int]]
LAST_LEFT_OUT = "The last position is left out."


def _leftovers(guess: Code, code: Code) -> tuple[list[Any], list[Any]]:
    """Return the pegs of the guess and of the code, without those that earn a black pin."""
    guess_left, code_left = [], []
    for guess_peg, code_peg in zip(guess, code, strict=True):
        if guess_peg != code_peg:
            guess_left.append(guess_peg)
            code_left.append(code_peg)
    return guess_left, code_left


def _guess_peg_reused(guess: Code, code: Code) -> tuple[int, int]:
    guess_left, code_left = _leftovers(guess, code)
    return score(guess, code)[0], sum(peg in guess_left for peg in code_left)


def _code_peg_reused(guess: Code, code: Code) -> tuple[int, int]:
    return _guess_peg_reused(code, guess)


def _white_if_anywhere(guess: Code, code: Code) -> tuple[int, int]:
    return score(guess, code)[0], sum(peg in code for peg in _leftovers(guess, code)[0])


def _black_counted_again(guess: Code, code: Code) -> tuple[int, int]:
    black, white = score(guess, code)
    return black, black + white


def _black_counted_again_loosely(guess: Code, code: Code) -> tuple[int, int]:
    return score(guess, code)[0], sum(peg in code for peg in guess)


def _as_sets(guess: Code, code: Code) -> tuple[int, int]:
    black = score(guess, code)[0]
    return black, len(set(guess) & set(code)) - black


def _leftovers_as_sets(guess: Code, code: Code) -> tuple[int, int]:
    guess_left, code_left = _leftovers(guess, code)
    return score(guess, code)[0], len(set(guess_left) & set(code_left))


def _once_for_each_peg(guess: Code, code: Code) -> tuple[int, int]:
    black = score(guess, code)[0]
    return black, sum(min(guess.count(peg), code.count(peg)) for peg in guess) - black


def _in_one_pass(guess: Code, code: Code) -> tuple[int, int]:
    """Pair the pegs from left to right, without setting the exact matches aside first."""
    paired = []
    for place, peg in enumerate(guess):
        if guess[: place + 1].count(peg) <= code.count(peg):
            paired.append(place)
    black = sum(guess[place] == code[place] for place in paired)
    return black, len(paired) - black


def _first_position_only(guess: Code, code: Code) -> tuple[int, int]:
    hit = guess[0] == code[0]
    return int(hit), int(not hit and guess[0] in code)


def wrong_scorers(
    colors: Sequence[Any],
    again: str = "A pin that is already black is being counted again as white.",
) -> dict[str, list[Scorer]]:
    """Return the wrong scorers for a game with these colors, under the sentence for each.

    `again` is the sentence for counting an exact match twice, in the game's own words.
    """

    def only(counted: Sequence[Any]) -> Scorer:
        """Return a scorer that looks for white pins among these colors only."""

        def scorer(guess: Code, code: Code) -> tuple[int, int]:
            black = score(guess, code)[0]
            return black, sum(
                min(guess.count(color), code.count(color)) for color in counted
            ) - black

        return scorer

    return {
        "One peg of the guess is being matched with several pegs of the code. Once it has found a"
        " partner, it is used up.": [_guess_peg_reused],
        "One peg of the code is being matched with several pegs of the guess. Once it has found a"
        " partner, it is used up.": [_code_peg_reused],
        "A peg counts whenever its color is somewhere in the code, even when every peg of that"
        " color there already has a partner.": [_white_if_anywhere],
        again: [_black_counted_again, _black_counted_again_loosely],
        "A color that is in both codes twice is being counted only once. How many of it match?": [
            _as_sets,
            _leftovers_as_sets,
        ],
        "A color is counted once for each of its pegs, so a repeated color counts too often.": [
            _once_for_each_peg,
            lambda guess, code: _once_for_each_peg(code, guess),
        ],
        "A peg in a wrong place uses up the partner of a later exact match. Exact matches have"
        " the first claim.": [_in_one_pass],
        "The two kinds of match are swapped.": [lambda guess, code: score(guess, code)[::-1]],
        LAST_LEFT_OUT: [lambda guess, code: score(guess[:-1], code[:-1])],
        f"The last color, {colors[-1]}, is left out of the count.": [only(colors[:-1])],
        "Only the first color is counted.": [only(colors[:1])],
        "Your function counts only the first position.": [_first_position_only],
    }
