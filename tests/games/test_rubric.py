"""The codebreaker's levels that need more than one wrong function. The bank has the others."""

from pegboard.course.cells import Role, grade_id, role
from tests.bank import bank
from tests.helpers import released

NAME = "mastermind_codebreaker"
STUBS = {grade_id(c): c["source"] for c in released(NAME)["cells"] if role(c) is Role.ANSWER}
LOWER_LEVELS = {
    "black_pegs": {0, 2, 4},
    "white_pegs": {0, 2},
    "user_guesses": {0, 3},
    "computer_guesses": {0, 3},
    "guesses_intelligently": {0, 2},
    "execution": {0},
    "correctness": {3},
    "function_independence": {0},
    "counting_guesses": {0, 3},
}


def test_the_bank_reaches_each_level():
    reached = {}
    for answer in (each for found in bank(NAME).values() for each in found if not each.is_right):
        for row, level in answer.levels.items():
            reached.setdefault(row, set()).add(level)
    assert reached == LOWER_LEVELS


def test_no_row_scores_for_stubs(grade):
    assert grade(NAME, STUBS).losses == dict.fromkeys([*LOWER_LEVELS, "function_specifications"], 0)


def test_some_of_the_functions_earn_2(grade):
    losses = grade(NAME, {"computer_guesses": STUBS["computer_guesses"]}).losses
    assert losses["function_specifications"] == 2


def test_no_correct_result_earns_0_for_correctness(grade):
    attempt = "def check_guess(guess, secret):\n    return len(guess), len(secret)"
    losses = grade(NAME, STUBS | {"check_guess": attempt}).losses
    assert losses["correctness"] == 0
    assert "execution" not in losses


def test_break_and_global_never_count_in_a_comment_or_a_string(grade):
    answers = {each.name: each.source for each in bank(NAME)["user_guesses"]}
    code = answers["right_words_in_comments_and_strings"]
    assert grade(NAME, {"user_guesses": code}).losses == {}
    real = code.replace("# break", "if done: break")
    assert grade(NAME, {"user_guesses": real}).losses == {"user_guesses": 3}


def test_state_in_a_class_attribute_is_global_state(grade):
    right = bank(NAME)["check_guess"][0].source
    counting = right.replace("    black", "    Calls.count += 1\n    black", 1)
    code = f"class Calls:\n    count = 0\n{counting}"
    assert grade(NAME, {"check_guess": code}).losses["function_independence"] == 0
