"""The known ways to score wrongly, each as a program, with the sentence that names it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .scoring import score

Code = Sequence[Any]
Scorer = Callable[[Code, Code], tuple[int, int]]
INSIDE_THE_LOOP = "Is return inside the loop?"
LAST_LEFT_OUT = "The last position is left out. Remember that range(n) stops before n."


def _leftovers(guess: Code, code: Code) -> tuple[list[Any], list[Any]]:
    misses = [(ours, theirs) for ours, theirs in zip(guess, code, strict=True) if ours != theirs]
    return [ours for ours, _ in misses], [theirs for _, theirs in misses]


def _guess_peg_reused(guess: Code, code: Code) -> tuple[int, int]:
    ours, theirs = _leftovers(guess, code)
    return score(guess, code)[0], sum(peg in ours for peg in theirs)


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
    ours, theirs = _leftovers(guess, code)
    return score(guess, code)[0], len(set(ours) & set(theirs))


def _once_for_each_peg(guess: Code, code: Code) -> tuple[int, int]:
    black = score(guess, code)[0]
    return black, sum(min(guess.count(peg), code.count(peg)) for peg in guess) - black


def _in_one_pass(guess: Code, code: Code) -> tuple[int, int]:
    paired = [i for i, peg in enumerate(guess) if guess[: i + 1].count(peg) <= code.count(peg)]
    black = sum(guess[i] == code[i] for i in paired)
    return black, len(paired) - black


def _first_position_only(guess: Code, code: Code) -> tuple[int, int]:
    hit = guess[0] == code[0]
    return int(hit), int(not hit and guess[0] in code)


def wrong_scorers(
    colors: Sequence[Any],
    again: str = "A pin that is already black is being counted again as white.",
) -> dict[str, list[Scorer]]:
    """Return the known mistakes of a game with these colors."""

    def only(counted: Sequence[Any]) -> Scorer:
        def scorer(guess: Code, code: Code) -> tuple[int, int]:
            black = score(guess, code)[0]
            return black, sum(min(guess.count(c), code.count(c)) for c in counted) - black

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
        "A color is counted once for each of its pegs. Let the loop run over the colors, so that"
        " each has one turn.": [
            _once_for_each_peg,
            lambda guess, code: _once_for_each_peg(code, guess),
        ],
        "A peg in a wrong place uses up the partner of a later exact match. Find all exact matches"
        " first, in a loop of their own.": [_in_one_pass],
        "The two kinds of match are swapped.": [lambda guess, code: score(guess, code)[::-1]],
        LAST_LEFT_OUT: [lambda guess, code: score(guess[:-1], code[:-1])],
        f"The last color, {colors[-1]}, is left out of the count.": [only(colors[:-1])],
        f"Only the first color is counted. {INSIDE_THE_LOOP}": [only(colors[:1])],
        f"Only the first position is looked at. {INSIDE_THE_LOOP}": [_first_position_only],
    }
