"""The board, with the wording that it had built in."""

from ...rock_paper_scissors.board import play


def board() -> None:
    play(won="You won!", tie="It's a tie!", lost="The computer won!")
