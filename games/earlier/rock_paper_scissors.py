"""`pegboard.marking.rock_paper_scissors`."""

from itertools import product

from pegboard import Case, all_of, like_solution, randomness

from ..rock_paper_scissors import hidden
from ..rock_paper_scissors.hidden import CHOICES

_OTHER = ("lizard", "", "42", "bedrock", "newspaper", "ock", "rock paper")
_CAPITALS = ("ROCK", "Paper", "SCISSORS", "Rock", "PAPER", "Scissors", "rOcK", "paPEr", "sCiSsOrS")
_texts = like_solution(
    [(text,) for text in (*CHOICES, *_CAPITALS, *_OTHER)], hidden.WRONG_VALIDATIONS
)
_rounds = like_solution(product(CHOICES, repeat=2), hidden.WRONG_WINNERS)
_PLAYERS = {
    "Player Two": "paper",
    "Player Three": "scissors",
    "Champion": "rock",
    "Player Four": "ROCK",
}

returns_name = returns_choice = hidden.answers
lower_case_words = _texts.only(lambda text: text in CHOICES)
any_capitals = _texts.only(lambda text: text in _CAPITALS)
other_text = _texts.only(lambda text: text in (*_OTHER, "paper"))
computer_choice = randomness(CHOICES)
whole_rounds = all_of([hidden.every_round(*each) for each in _PLAYERS.items()])
invalid_choice = hidden.invalid_choice


def winner_when_user_picks(choice: str) -> Case:
    return _rounds.only(lambda user, _computer: user == choice)
