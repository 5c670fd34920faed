import pytest

from games.mastermind_console.visible import in_any_order
from pegboard.kit.transcripts import first_difference


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ("Score: 2 black, 1 white", "score :  2 BLACK 1 white."),
        ("1st color: «RED»", "1st color:\n«RED»\n"),
        ("Round 1\nGo", "\n\n   Round  1\n-----\nGo\n\n"),
        ("Good-bye! It's over", "Goodbye. It\u2019s over"),
        ("You have 1 guesses left", "You have 1 guess left"),
        ("1 pegs (correct color)", "1 peg (correct color)"),
        (in_any_order("Your clue is: [1, 2, 2]"), "Your clue is: [2, 2, 1]"),
        (in_any_order("Your clue is: [1, 2, 2]"), "Your clue is: 122"),
        ("Word: D _ G", "Word: D_G\n________"),
        ("Round 1", "__ Round 1 __"),
        ("You win!", "You win! 🎉"),
        ("Name: «Q»\n...\nBye", "Name: «Q»\nHello there\nBye"),
    ],
)
def test_layout_costs_nothing(expected, got):
    assert first_difference(expected, got) is None


@pytest.mark.parametrize(
    ("expected", "got", "lines"),
    [
        ("Round 1\nGo", "Round 10\nGo", ("Round 1", "Round 10")),
        ("1 black, 1 white", "1 black, -1 white", ("1 black, 1 white", "1 black, -1 white")),
        ("Word: D _ G", "Word: D G", ("Word: D _ G", "Word: D G")),
        ("Total = -5", "Total = 5", ("Total = -5", "Total = 5")),
        ("The clue is 21", "The clue is 12", ("The clue is 21", "The clue is 12")),
        ("1 1", "11", ("1 1", "11")),
        ("Go\nYou win!", "Go\nYou won!", ("You win!", "You won!")),
        ("Go\nYou win!", "Go\nYou winner!", ("You win!", "You winner!")),
        ("Go\nYou win!", "Go", ("You win!", "")),
        ("Go", "Go\ndebug", ("", "debug")),
        ("Name: «Q»", "«Q»\nName:", ("Name: «Q»", "«Q»")),
        (
            "Your clue is: [1, 2]",
            "Your clue is: [2, 2]",
            ("Your clue is: [1, 2]", "Your clue is: [2, 2]"),
        ),
        ("Name: «Q»\n...", "Name: «Q»\nAgain: «Q»", ("", "Again: «Q»")),
    ],
)
def test_the_first_differing_line_is_found(expected, got, lines):
    difference = first_difference(expected, got)
    assert (difference.expected, difference.got) == lines
