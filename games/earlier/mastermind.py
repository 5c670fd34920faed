"""`pegboard.marking.mastermind`."""

from pegboard import Case, like_solution, randomness

from ..mastermind import hidden
from ..pegs.scoring import no_repeats, pairs, some_repeat
from ..pegs.wrong_scorers import wrong_scorers

_COLORS = ("RED", "GREEN", "BLUE", "PURPLE", "BROWN", "YELLOW")
_SIMILAR = ("INFRARED", "EVERGREEN", "LUE", "42", "DARK BLUE")
_TEXTS = (*_COLORS, "ORANGE", "MAGENTA", "CYAN", *_SIMILAR)
_NUMBERS = (*range(1, 225), 311, 1001, 1011, 1012, 1013, 1123)
_texts = like_solution([(text,) for text in _TEXTS], hidden.wrong_color_tests(_COLORS))
_black = like_solution(pairs(_COLORS), hidden.WRONG_BLACK_PINS)
_pins = like_solution(pairs(_COLORS), wrong_scorers(_COLORS))
_suffixes = like_solution([(n,) for n in _NUMBERS], hidden.WRONG_SUFFIXES)
_scripts = hidden.Scripts(_COLORS, 4)

all_six_colors = _texts.only(lambda text: text not in _SIMILAR, unchanged=True)
similar_text = _texts.only(lambda text: text in (*_SIMILAR, "GREEN", "BLUE"))
new_code = randomness(_COLORS, length=4)
black_without_repeats = _black.only(no_repeats, unchanged=True)
black_with_repeats = _black.only(some_repeat, unchanged=True)
black_comes_first = _pins.only(on=hidden.first_of)
pins_without_repeats = _pins.only(no_repeats)
pins_with_repeats = _pins.only(some_repeat)
lists_left_alone = _pins.only(on=hidden.first_of, unchanged=True)
suffix_by_last_digit = _suffixes.only(lambda n: n % 100 not in (11, 12, 13))
suffix_of_teens = _suffixes.only(lambda n: n % 100 in (11, 12, 13) or n in (31, 102))
guesses, game = _scripts.guesses, _scripts.game


def rounds(code: str, *typed: str, result: bool = True) -> list[Case]:
    return _scripts.rounds(code, *typed, on=["questions", "result" if result else "values"])
