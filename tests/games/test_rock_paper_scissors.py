from pegboard.course.notebooks import solutions
from tests.helpers import grade, losses, solved, source

NAME = "rock_paper_scissors"


def test_each_of_the_two_rubric_rows_of_play_game_is_worth_15(course):
    game = solutions(source(NAME))["play_game"]
    versions = {
        "exits": game.replace("        return\n", "        exit()\n"),
        "says_nothing": game.replace('print("Sorry', 'str("Sorry'),
        "wrong_ending": game.replace("It's a tie!", "Draw!"),
    }
    results = grade(course, NAME, {k: solved(NAME, play_game=v) for k, v in versions.items()})
    assert [losses(results[student]) for student in versions] == [{"play_game": 15}] * 3
    assert any("called exit()" in note for note in results["exits"]["notes"])
