"""A function that talks is shown the fewest answers that bring its fault out."""

import re

import pytest

from pegboard.course.notebooks import solutions
from tests.helpers import source


def answers_in(text, behavior):
    """Return all that was typed in the counterexample of one hidden behavior."""
    return re.findall("«(.*?)»", re.split("[✔✘]", text.partition(f"✘ {behavior}")[2])[0])


def test_the_rounds_that_play_no_part_are_left_out(grade):
    never_ends = """def play_mastermind(code):
    for number in range(1, 1000):
        print("Round", number)
        one_round(code)"""
    text = grade("mastermind", {"play_mastermind": never_ends}).text
    assert answers_in(text, "asks for guesses until") == ["YELLOW", "RED", "RED", "BLUE"]


def test_the_rounds_that_the_fault_needs_stay(grade):
    three_rounds = """def play_mastermind(code):
    for number in range(1, 4):
        print("Round", number)
        if one_round(code):
            break
    print("You win!")"""
    text = grade("mastermind", {"play_mastermind": three_rounds}).text
    assert len(answers_in(text, "asks for guesses until")) == 3 * 4


def test_only_the_bad_answer_that_matters_is_shown(grade):
    right = solutions(source("mastermind_console"))["getGuess"]
    picky = f"""def ask(prompt):
    answer = input(prompt)
    assert answer != "?"
    return answer

{right.replace("input(", "ask(")}"""
    text = grade("mastermind_console", {"getGuess": picky}).text
    assert answers_in(text, "asks again after text") == ["5", "?"]


@pytest.mark.slow
def test_what_was_typed_is_shown_even_after_a_flood_of_output(grade):
    floods = """def input_guess():
    print("Enter your guess:")
    input("1st color: ")
    while True:
        print("Again")"""
    text = grade("mastermind", {"input_guess": floods}).text
    assert "(earlier lines left out, with the answers «RED»)" in text
    assert answers_in(text, "numbers its prompts")[0] == "GREEN"
