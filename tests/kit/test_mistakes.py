"""A student's own notebook names slips and known mistakes, in a kernel without Pegboard."""

import pytest

from tests.bank import bank
from tests.helpers import one_is_quick, run_all, shown, solved

SLIPS = {
    "mastermind": {
        "input_color": "return_in_loop",
        "create_code": "return_in_loop",
        "black_pins": "prints",
        "score_guess": "white_if_anywhere",
        "str_with_suffix": "112nd",
    },
    "mastermind_console": {"getGuess": "crashes_on_a_word", "CheckGuess": "each_kind_once"},
    "mastermind_arena": {"known_places": "last_turn_only", "is_possible": "string"},
}


@pytest.mark.parametrize("name", one_is_quick(*SLIPS))
def test_a_released_notebook_names_the_mistake(name, tmp_path):
    wrong = {
        exercise: next(each for each in bank(name)[exercise] if each.name == f"wrong_{slip}")
        for exercise, slip in SLIPS[name].items()
    }
    notebook = run_all(solved(name, **{key: each.source for key, each in wrong.items()}), tmp_path)
    for exercise, answer in wrong.items():
        assert answer.message in shown(notebook, f"{exercise}_examples")


@pytest.mark.slow
def test_a_misspelt_name_and_a_cell_not_yet_run_are_named(tmp_path):
    notebook = solved("mastermind", black_pins="def black_pin(a, b): ...", create_code="")
    notebook = run_all(notebook, tmp_path)
    assert "There is one named black_pin:" in shown(notebook, "black_pins_examples")
    assert "Its cell has not run" in shown(notebook, "create_code_examples")
