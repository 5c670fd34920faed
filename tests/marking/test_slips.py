"""One slip is charged once: in its own exercise, which keeps at least half of its points."""

import ast
import re

import pytest

from pegboard.course.notebooks import solutions
from tests.bank import bank
from tests.helpers import ASSIGNMENTS, source
from tests.marking.rerun import untrue

pytestmark = pytest.mark.slow
RUBRIC = "mastermind_codebreaker"
OTHER_FORM = """
def other_form(value):
    if value is None:
        return None
    if type(value) in (list, tuple):
        return list(value) if type(value) is tuple else tuple(value)
    if type(value) in (int, bool):
        return str(value)
    return [value] if type(value) is str else value.guess
"""
# The tasks leave these lines to the student.
FREE = re.compile("Sorry, that|I have hidden|Now think")


def reworded(code):
    """Yield the code with the last word of one text changed, for each text that is shown."""
    tree = ast.parse(code)
    lines = (each for each in ast.walk(tree) if isinstance(each, (ast.Expr, ast.Assign)))
    shown = (each for each in lines if re.search(r"print\(|input\(|prompt =", ast.unparse(each)))
    for line in shown:
        texts = (each for each in ast.walk(line) if isinstance(each, ast.Constant))
        for text in texts:
            kept = text.value
            if type(kept) is str and re.search("[a-z]{3}", kept) and not FREE.match(kept):
                text.value = re.sub(r"[A-Za-z]{3,}(?!.*[A-Za-z]{3})", "zebra", kept)
                yield ast.unparse(tree)
                text.value = kept


def reformed(code):
    """Yield the code with all its results in another form, if it has any."""
    changed = re.sub(r"(?m)^( +return) (?!None)(.+)$", r"\1 other_form(\2)", code)
    if changed != code:
        yield changed + OTHER_FORM


SLIPS = [
    pytest.param(name, exercise, changed, id=f"{name}-{exercise}-{change.__name__}-{number}")
    for name in ASSIGNMENTS
    for exercise, code in solutions(source(name)).items()
    for change in (reworded, reformed)
    for number, changed in enumerate(change(code))
]


@pytest.mark.parametrize(("name", "exercise", "changed"), SLIPS)
def test_one_word_or_the_form_of_a_result_costs_once(grade, name, exercise, changed):
    marks = grade(name, {exercise: changed})
    if name == RUBRIC:
        assert list(marks.losses.values()) == [3], marks.text
    else:
        assert list(marks.losses) == [exercise], marks.text
        assert marks.losses[exercise] >= source(name).max_scores[exercise] / 2, marks.text
    assert untrue(name, {exercise: changed}, marks.text)[1] == []


def answer(name, exercise, called):
    return {exercise: next(each.source for each in bank(name)[exercise] if each.name == called)}


def crosses(text, exercise):
    """Return the behaviors that the hidden tests of an exercise mark as failed."""
    card = text.partition(f"{exercise}, hidden tests")[2].split("\n❌")[0]
    return re.findall("✘ (.*)", card)


@pytest.mark.parametrize(
    ("name", "exercise", "called", "score", "failed"),
    [
        ("mastermind", "play_mastermind", "wrong_says_won", 9, "prints the same words"),
        ("mastermind", "input_guess", "wrong_asks_for_a_peg", 9, "prints the same words"),
        ("mastermind", "score_guess", "wrong_list", 12, "gives its result in the form"),
        ("mastermind", "play_mastermind", "wrong_round_never_rises", 8, "shows the right lines"),
        ("mastermind_console", "CheckGuess", "wrong_special_win", 18, ""),
        ("rock_paper_scissors", "determine_winner", "wrong_says_draw", 9, "gives its result"),
    ],
)
def test_only_the_behavior_that_fails_is_marked(grade, name, exercise, called, score, failed):
    marks = grade(name, answer(name, exercise, called))
    assert marks.losses == {exercise: score}
    [row] = crosses(marks.text, exercise)
    assert row.startswith(failed)


def test_the_differing_word_is_pointed_out(grade):
    marks = grade("mastermind", answer("mastermind", "play_mastermind", "wrong_says_won"))
    assert re.search(r"( +)but it showed:    You won!\n\1 {22}\^\^\^\n", marks.text)


def test_a_crash_that_only_our_stand_in_causes_is_not_shown(grade):
    scorer = solutions(source("mastermind"))["score_guess"].replace("- black)", "- black, 0)")
    round_ = """
def one_round(code):
    black, white, spare = score_guess(input_guess(), code)
    print(f"Score: {black} black, {white} white")
    return black > 4
"""
    marks = grade("mastermind", {"score_guess": scorer, "one_round": round_})
    card = marks.text.partition("one_round, hidden tests")[2].partition("play_mastermind")[0]
    assert marks.losses["one_round"] >= 4
    assert "This guess is the code, so the round is won." in card
    assert "ValueError" not in marks.text


def test_a_name_in_other_capitals_earns_the_hidden_marks(grade):
    name = "mastermind_console"
    marks = grade(name, answer(name, "CheckGuess", "wrong_spelling"))
    assert marks.losses == {"CheckGuess": 24}  # of 30: the visible check needs the right name
    assert "checkGuess" in marks.text


def test_each_row_names_its_own_fault(grade):
    name = "rock_paper_scissors"
    marks = grade(name, answer(name, "play_game", "wrong_exits_on_capitals"))
    first, second = marks.text.partition("hidden tests")[2].split("✘")[1:]
    assert "«ROCK»" in first
    assert "exit()" in second


def test_a_variable_that_hides_a_built_in_costs_nothing_later(grade):
    pins = "sum = 0\n" + solutions(source("mastermind"))["black_pins"]
    scorer = """
def score_guess(guess, code):
    black = black_pins(guess, code)
    return black, sum(min(guess.count(each), code.count(each)) for each in COLORS) - black
"""
    assert grade("mastermind", {"black_pins": pins, "score_guess": scorer}).losses == {}


def test_the_second_run_notices_a_false_report(grade):
    wrong = answer("mastermind", "score_guess", "wrong_swapped")
    text = grade("mastermind", wrong).text
    count, found = untrue("mastermind", wrong, text)
    assert count and not found
    assert len(untrue("mastermind", {}, text)[1]) == count
