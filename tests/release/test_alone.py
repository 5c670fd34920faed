"""A released notebook in a real kernel, in an empty folder, with no package of ours."""

import pytest

from pegboard.course.cells import grade_id, new_cell
from pegboard.course.notebooks import filled_in
from tests.helpers import ASSIGNMENTS, cell, one_is_quick, released, run_all, shown, solved

HALF_WRITTEN = """def input_color(color):
    if color in COLORS:
        return True
    raise NotImplementedError()"""


def checks(notebook):
    names = [grade_id(each) for each in notebook["cells"]]
    return [shown(notebook, name) for name in names if name.endswith("_examples")]


@pytest.mark.parametrize("name", one_is_quick(*ASSIGNMENTS))
def test_untouched_it_runs_to_the_end_calmly(name, tmp_path):
    notebook = run_all(released(name), tmp_path)
    assert shown(notebook, "set_up").startswith("✅ Pegboard is ready.")
    assert checks(notebook)
    assert all("not attempted yet" in text for text in checks(notebook))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", one_is_quick(*ASSIGNMENTS))
def test_solved_it_passes_every_check(name, tmp_path):
    notebook = run_all(solved(name), tmp_path)
    count = len(checks(notebook))
    assert all(text.startswith("✅") for text in checks(notebook))
    assert f"{count} of {count} checks pass" in shown(notebook, "progress")


@pytest.mark.slow
def test_misbehaving_answers_are_explained_and_the_kernel_lives(tmp_path):
    answers = {
        "get_player_name": "def get_player_name():\n    exit()",
        "get_user_choice": "def get_user_choice():\n"
        "    while True:\n        try:\n            input()\n        except:\n            pass",
        "validate_choice": "def validate_choice(text):\n    while True: pass",
        "determine_winner": "def determine_winner(user, computer):\n    return winner",
        "play_game": "def play_game():\n    get_computer_choice()",
    }
    notebook = filled_in(released("rock_paper_scissors"), answers)
    cell(notebook, "scratch")["source"] = "pegboard.hint('play_game')"
    notebook = run_all(notebook, tmp_path)
    assert "Use return" in shown(notebook, "get_player_name_examples")
    assert "kept asking" in shown(notebook, "get_user_choice_examples")
    assert "while True: pass" in shown(notebook, "validate_choice_examples")
    assert "return winner" in shown(notebook, "determine_winner_examples")
    assert "needs get_computer_choice" in shown(notebook, "play_game_examples")
    assert "hint 1 of 3" in shown(notebook, "scratch")


def test_checks_tell_the_truth_after_a_broken_edit_and_a_second_set_up(tmp_path):
    notebook = solved("mastermind", input_color=HALF_WRITTEN)
    right = cell(notebook, "score_guess")["source"]
    again = [
        ("broken", "def create_code():\n    return 'It's'"),
        ("quotes", cell(notebook, "create_code_examples")["source"]),
        ("no_colon", right.replace("in COLORS:", "in COLORS")),
        ("stale", cell(notebook, "score_guess_examples")["source"]),
        ("set_up_again", cell(notebook, "set_up")["source"]),
        ("one_check", cell(notebook, "black_pins_examples")["source"]),
        ("summary", "pegboard.progress()"),
    ]
    for name, code in again:
        tags = {"tags": ["raises-exception"]}
        notebook["cells"].append(new_cell("code", code, name, tags))
    ran = run_all(notebook, tmp_path)
    assert "(2 of 4 examples pass)" in shown(ran, "input_color_examples")
    assert "Delete that line" in shown(ran, "input_color_examples")
    assert "none ends it" in shown(ran, "quotes")
    assert "SyntaxError in line 4" in shown(ran, "stale")
    assert "still has the old version of score_guess" in shown(ran, "stale")
    assert "1 of 8 checks pass" in shown(ran, "summary")
