"""`pegboard.marking.mastermind_arena`."""

from pegboard import like_solution

from ..mastermind_arena import hidden

_places = like_solution(hidden.positions, hidden.WRONG_PLACES)
_possible = like_solution(hidden.codes_and_positions, hidden.WRONG_POSSIBLE)

places_after_one_turn = _places.only(lambda each: len(each.guesses) <= 1)
places_after_many_turns = _places.only(lambda each: len(each.guesses) > 1, unchanged=True)
possible_after_one_turn = _possible.only(lambda _code, each: len(each.guesses) <= 1)
possible_after_many_turns = _possible.only(
    lambda _code, each: len(each.guesses) > 1, unchanged=True
)
wins_every_game, wins_large_games = hidden.wins_every_game, hidden.wins_large_games
mean_turns_under = hidden.mean_turns_under
