"""`pegboard.marking.mastermind_console`."""

from pegboard import all_of, like_solution, randomness

from ..mastermind_console import hidden
from ..mastermind_console.hidden import in_order, one_game, twos
from ..pegs.scoring import no_repeats, pairs, some_repeat

_COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
_clues = like_solution(pairs(_COLORS), hidden.wrong_clues(_COLORS), accept=hidden.upward)

new_code = randomness(_COLORS, length=4)
guesses, replay, seeding = hidden.guesses, hidden.replay, hidden.seeding
exact_matches = _clues.only(on=twos)
clue_without_repeats = _clues.only(no_repeats, on=in_order)
clue_with_repeats = _clues.only(some_repeat, on=in_order)
sorted_and_harmless = _clues.only(
    on=lambda clue: (twos(clue), clue == in_order(clue)), unchanged=True
)
rounds_and_wins = all_of(
    [one_game(11, misses=0), one_game(12, misses=3, typos=True), one_game(13, misses=4)]
)
ten_tries = all_of([one_game(11, misses=10), one_game(12, misses=9)])
