"""The hidden cases of `mastermind`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from ..kit.examples import ANY_VALUE, example
from ..kit.trials import Case
from .randomness import Randomness
from .scoring import no_repeats, pairs, score, some_repeat
from .shrinking import scripted
from .tables import Table
from .wrong_scorers import INSIDE_THE_LOOP, LAST_LEFT_OUT, wrong_scorers

COLORS = ("RED", "GREEN", "BLUE", "PURPLE", "BROWN", "YELLOW")

# Bad input is no color in any capitals, nor the start of one.
_OTHER_COLORS = ("ORANGE", "MAGENTA", "CYAN")
_OTHER_TEXT = ("INFRARED", "EVERGREEN", "LUE", "42", "DARK BLUE")
colors_table = Table(
    lambda color: color in COLORS,
    lambda _seed: [(text,) for text in (*COLORS, *_OTHER_COLORS, *_OTHER_TEXT)],
    {
        lambda color: color == COLORS[0]: "Only the first color is ever accepted. Is return False"
        " inside the loop? You know that there is no match only after the loop.",
        lambda color: color == COLORS[-1]: "Only the last color is ever accepted. A later round"
        " of the loop overwrites the match that an earlier one found.",
        lambda color: color in COLORS[:-1]: "The last color, YELLOW, is never looked at.",
    },
)
all_six_colors = colors_table.agrees(lambda text: text not in _OTHER_TEXT, unchanged=True)
similar_text = colors_table.agrees(lambda text: text in (*_OTHER_TEXT, "GREEN", "BLUE"))

new_code = Randomness(COLORS, 4)

black_table = Table(
    lambda guess, code: score(guess, code)[0],
    lambda seed: pairs(COLORS, seed),
    {
        lambda guess, code: int(guess[0] == code[0]): "Only the first position is looked at."
        f" {INSIDE_THE_LOOP}",
        lambda guess, code: min(1, score(guess, code)[0]): "The count never passes 1. Add 1 at"
        " each match, and return only after the loop.",
        lambda guess, code: score(guess[:3], code[:3])[0]: LAST_LEFT_OUT,
        lambda guess, code: score(guess[1:], code[1:])[0]: "The first position is left out."
        " Positions count from 0.",
        lambda guess, code: sum(peg in code for peg in guess): "A peg counts wherever its color"
        " is in the code. For a black pin, compare the two pegs at the same position.",
        lambda guess, code: sum(peg == code[guess.index(peg)] for peg in guess): "A repeated"
        " color is always compared at its first position, which is all that index() finds.",
    },
)
black_without_repeats = black_table.agrees(no_repeats, unchanged=True)
black_with_repeats = black_table.agrees(some_repeat, unchanged=True)


def _first(result: Any) -> Any:
    return result[0] if type(result) is tuple and len(result) == 2 else None


pins_table = Table(score, lambda seed: pairs(COLORS, seed), wrong_scorers(COLORS))
black_comes_first = pins_table.agrees(on=_first)
pins_without_repeats = pins_table.agrees(no_repeats)
pins_with_repeats = pins_table.agrees(some_repeat)
lists_left_alone = pins_table.agrees(on=_first, unchanged=True)


def _by_last_digit(n: int) -> str:
    return f"{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th') }"


def _ordinal(n: int) -> str:
    return f"{n}th" if _is_teen(n) else _by_last_digit(n)


def _is_teen(n: int) -> bool:
    return n % 100 in (11, 12, 13)


suffixes_table = Table(
    _ordinal,
    lambda _seed: [(n,) for n in (*range(1, 225), 311, 1001, 1011, 1012, 1013, 1123)],
    {
        _by_last_digit: "Only the last digit is looked at. Numbers that end in 11, 12 or 13 are"
        " the exception.",
        lambda n: _ordinal(n) if n < 100 else _by_last_digit(n): "11, 12 and 13 are right, but"
        " 111, 112 and 113 are not. Look at the last two digits, not at the whole number.",
        lambda n: _ordinal(n) if n < 4 else f"{n}th": "Only 1, 2 and 3 get their own endings."
        " So do 21, 22 and 23: look at the last digit, not at the whole number.",
    },
)
suffix_by_last_digit = suffixes_table.agrees(lambda n: not _is_teen(n))
suffix_of_teens = suffixes_table.agrees(lambda n: _is_teen(n) or n in (31, 102))


def _guess(typed: Sequence[str]) -> tuple[str, list[str]]:
    """Return the transcript of typing these words as one guess, and the guess."""
    lines, guess = ["Enter your guess:"], list[str]()
    for word in typed:
        lines.append(f"{_ordinal(len(guess) + 1)} color: «{word}»")
        if word in COLORS:
            guess.append(word)
        else:
            lines.append(f"Please input a color from the list {list(COLORS)}")
    return "\n".join(lines), guess


def _is_bad(word: str) -> bool:
    return word not in COLORS


@cache
def guesses(*typed: str) -> list[Case]:
    """`input_guess` is given each of these rows of words."""

    def case_for(words: Sequence[str]) -> Case:
        shows, guess = _guess(words)
        return example(shows=shows, returns=guess)

    return [scripted(each.split(), case_for, _is_bad) for each in typed]


@cache
def _round(code: str, typed: str) -> tuple[str, bool]:
    shows, guess = _guess(typed.split())
    black, white = score(guess, code.split())
    return f"{shows}\nScore: {black} black, {white} white", black == len(guess)


@cache
def rounds(code: str, *typed: str, result: bool = True) -> list[Case]:
    """`one_round` plays each guess against `code`. Its result counts only if `result` is set."""

    def case_for(words: Sequence[str]) -> Case:
        shows, won = _round(code, " ".join(words))
        return example(code.split(), shows=shows, returns=won if result else ANY_VALUE)

    return [scripted(each.split(), case_for, _is_bad) for each in typed]


@cache
def game(code: str, *misses: str) -> Case:
    """`play_mastermind` gets these wrong guesses, then the right one."""

    def case_for(wrong: Sequence[str]) -> Case:
        played = [_round(code, typed)[0] for typed in (*wrong, code)]
        lines = [f"Round {number}\n{shows}" for number, shows in enumerate(played, start=1)]
        return example(code.split(), shows="\n".join([*lines, "You win!"]))

    return scripted(misses, case_for)
