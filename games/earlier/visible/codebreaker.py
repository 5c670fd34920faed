"""The codebreaker's visible cases, with the wording that they had built in."""

from pegboard import Case

from ...mastermind_codebreaker.visible import cases
from ...mastermind_codebreaker.visible.prompts import Prompts

_ENDINGS = cases.Endings(
    "You took 3 guesses and I took 5 guesses.",
    "You win!",
    "I win!",
    "It's a tie!",
    "No winner this time.",
)


def computer_game(secret: str, *, each_round: str = cases.ROUND) -> Case:
    return cases.finds(secret, each_round)


def contradiction(
    black: int, white: int, *, says: str = "Your answers contradict each other."
) -> Case:
    return cases.gives_up((black, white), cases.ROUND, says)


def whole_match(secret: str) -> Case:
    return cases.whole_match(secret, Prompts(cases.ROUND), _ENDINGS)


def spoilt_match(black: int, white: int) -> Case:
    return cases.spoilt_match((black, white), Prompts(cases.ROUND), _ENDINGS)
