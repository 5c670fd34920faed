"""One small mistake is charged as one, and nothing untrue is said of it."""

import pytest

from pegboard.grading.notebook_grader import NotebookGrader
from tests.bank import bank

RPS, BOARD, CONSOLE = "rock_paper_scissors", "mastermind", "mastermind_console"
CODEBREAKER = "mastermind_codebreaker"
IN_CI = [pytest.mark.slow, pytest.mark.ci]


def case(name, exercise, answer, losses, never=(), marks=()):
    return pytest.param(name, exercise, answer, losses, never, id=answer, marks=marks)


@pytest.mark.parametrize(
    ("name", "exercise", "answer", "losses", "never"),
    [
        case(RPS, "determine_winner", "one_or_for_and", 7.5, ["wins every round"]),
        case(RPS, "validate_choice", "lower_not_kept", 8),
        case(RPS, "get_computer_choice", "or_for_commas", 7.5, ["seed", "inside the function"]),
        case(RPS, "play_game", "one_other_line", 18, ["✘ shows all", "✘ fails gracefully"]),
        case(RPS, "play_game", "other_line_and_exit", 11.25, ["✘ shows all"]),
        case(RPS, "play_game", "gets_the_choice_twice", 15, ["asks again"]),
        case(BOARD, "str_with_suffix", "or_twelve", 5),
        case(BOARD, "score_guess", "dictionary_and_miscount", 9),
        case(BOARD, "score_guess", "list_and_black_again", 6, ["✔ gives the whole"]),
        case(BOARD, "input_guess", "append_inside_while", 8, ["whole guess"]),
        case(BOARD, "play_mastermind", "win_inside_the_loop", 8, ["should now be finished"]),
        case(CONSOLE, "generateCode", "numbers_for_names", 9),
        case(CONSOLE, "generateCode", "three_pegs", 8, ["✘ draws for each", "✘ makes a new"]),
        case(CONSOLE, "generateCode", "list_outside_grows", 7.5, ["process", "loop"]),
        case(CONSOLE, "getGuess", "refuses_zero_by_one_sign", 12.5),
        case(CONSOLE, "main", "lower_without_brackets", 18, ["lower-case"], IN_CI),
        case(CONSOLE, "main", "has_won_never_reset", 24, ["should win"], IN_CI),
        case(CONSOLE, "main", "reveals_it_sorted", 15, ["same code as", "9 tries"], IN_CI),
        case(CONSOLE, "main", "plays_one_try", 15, ["different seeds"], IN_CI),
        case(CONSOLE, "main", "wins_when_different", 15, ["different seeds"], IN_CI),
        case(CONSOLE, "main", "clue_after_a_win_too", 18, ["smaller details"], IN_CI),
        case(CONSOLE, "main", "asks_again_after_other_answers", 24, ["now show:  Your g"], IN_CI),
        case(CODEBREAKER, "main", "function_as_secret", {"counting_guesses": 0}, ["square"], IN_CI),
        case(
            CODEBREAKER,
            "computer_guesses",
            "contradiction_after_a_win",
            {"computer_guesses": 3},
            marks=IN_CI,
        ),
        case(
            CODEBREAKER,
            "computer_guesses",
            "kept_never_emptied",
            {"computer_guesses": 3, "guesses_intelligently": 2},
            ["do not depend"],
            pytest.mark.slow,
        ),
    ],
)
def test_a_small_mistake_gets_a_fair_mark_and_no_false_advice(
    grade, name, exercise, answer, losses, never
):
    (wrong,) = (each for each in bank(name)[exercise] if each.name == f"wrong_{answer}")
    marks = grade(name, {exercise: wrong.source})
    assert marks.losses == (losses if name == CODEBREAKER else {exercise: losses})
    assert [phrase for phrase in never if phrase in marks.text] == []
    assert [faulty.text.strip() for faulty in marks.lines] == list(wrong.lines)


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("input_color", "def input_color(color):\n    return True"),
        ("input_color", "def input_color(color):\n    pass"),
        ("black_pins", "def black_pins(guess, code):\n    return 0"),
        ("create_code", "def create_code():\n    return ['RED', 'RED', 'BLUE', 'GREEN']"),
        ("str_with_suffix", "def str_with_suffix(n):\n    raise NotImplementedError()"),
        ("one_round", "def one_round(code):\n    return False"),
    ],
)
def test_a_blank_or_fixed_answer_gains_nothing_from_the_search(grade, monkeypatch, exercise, code):
    searched = grade(BOARD, {exercise: code}).losses
    monkeypatch.setattr(NotebookGrader, "searches", False)
    assert grade(BOARD, {exercise: code}).losses == searched
