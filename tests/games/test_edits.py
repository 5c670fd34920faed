"""An instructor changes colors, wording or the number of pegs in the source notebook alone."""

import re

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import filled_in, save, solutions
from pegboard.release.build import release
from tests.bank import bank
from tests.games.hands import played
from tests.helpers import grade, losses, pegboard

pytestmark = pytest.mark.slow


def replaced(text, changes):
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


def edit(course, name, change):
    notebook = course.assignment(name).notebook
    for cell in notebook["cells"]:
        cell["source"] = change(cell["source"])
    save(notebook, course.source_path(name))


def assert_sound(course, name, change, wrong, play, picture, tmp_path):
    """`check` passes, these answers of the bank are caught, and the board shows `picture`."""
    checked = pegboard(course, "check", name)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert re.search(r"ok +the solution gets full marks", checked.stdout)
    right = solutions(course.assignment(name))
    solved = filled_in(Assignment.read(release(course, name)).notebook, right)
    answers = {f"{a.exercise}-{a.name}": a for group in bank(name).values() for a in group}
    notebooks = {
        key: filled_in(solved, {answers[key].exercise: change(answers[key].source)})
        for key in wrong
    }
    for key, result in grade(course, name, notebooks).items():
        assert list(losses(result)) == (
            wrong[key] if isinstance(wrong, dict) else [answers[key].exercise]
        ), key
        assert answers[key].message or answers[key].lines, f"{key} states nothing"
        told = str([*result["exercises"].values()]).replace("\\", "")
        assert change(answers[key].message) in told, key
        if not answers[key].message:
            assert any(each["lines"] for each in result["exercises"].values()), key
    assert re.search(picture, played(solved, play, tmp_path))


MASTERMIND_MISTAKES = [
    "input_color-wrong_last_color_left_out",
    "create_code-wrong_never_last",
    "score_guess-wrong_white_if_anywhere",
    "input_guess-wrong_asks_again_once",
    "play_mastermind-wrong_round_never_rises",
]


@pytest.mark.parametrize(
    ("name", "changes", "wrong", "play", "picture"),
    [
        (
            "mastermind",
            {
                "BROWN": "ORANGE",
                "YELLOW": "TEAL",
                "Enter your guess:": "Your turn!",
                "Score:": "Pins:",
            },
            MASTERMIND_MISTAKES,
            "create_code = lambda: ['TEAL', 'ORANGE', 'RED', 'RED']; press('New game')\n"
            "guess('ORANGE', 'TEAL', 'RED', 'BLUE'); guess('TEAL', 'ORANGE', 'RED', 'RED')",
            "orange teal red blue 1 black, 2 white .* cracked the code with guess 2",
        ),
        (
            "mastermind_console",
            {
                "orange": "pink",
                "purple": "teal",
                "Guess color:": "Which one?",
                "Your clue is:": "Hint:",
                "No more guesses, the hidden colors were:": "Lost! It was",
            },
            [
                "CheckGuess-wrong_last_color",
                "getGuess-wrong_accepts_six",
                "main-wrong_keeps_the_code",
            ],
            "generateCode = lambda: ['pink', 'teal', 'red', 'red']; press('New game')\n"
            "for _ in range(10): guess('teal', 'pink', 'red', 'blue')",
            "Code pink teal red red 1 teal pink red blue 1 black, 2 white .* No tries left",
        ),
        (
            "rock_paper_scissors",
            {
                "Please input your player name:": "Who are you?",
                "You won!": "Well done!",
                "Computer choice:": "I picked",
            },
            ["get_player_name-wrong_first_word", "play_game-wrong_shows_computer_first"],
            "get_computer_choice = lambda: 'scissors'; press('Play')",
            "1 Wins .* Computer scissors .* You won",
        ),
        (
            "mastermind_codebreaker",
            {
                "What would you like to guess?": "Your try:",
                "My guess is": "I try",
                "I win!": "Mine!",
                "Your answers contradict each other.": "No code fits.",
            },
            {
                "computer_guesses-wrong_black_only": ["guesses_intelligently"],
                "user_guesses-wrong_scores_any_text": ["user_guesses"],
            },
            "pick(4, 0, first=4); press('Answer')",
            "4 black, 0 white",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_search_and_replace(course, tmp_path, name, changes, wrong, play, picture):
    original = "\n".join(cell["source"] for cell in course.assignment(name).cells)
    assert [old for old in changes if old not in original] == []
    edit(course, name, lambda text: replaced(text, changes))
    assert_sound(course, name, lambda text: replaced(text, changes), wrong, play, picture, tmp_path)


def with_five_pegs(text):
    return replaced(
        text,
        {
            "range(4)": "range(5)",
            "length=4": "length=5",
            "== 4": "== 5",
            "< 4": "< 5",
            "k=4": "k=5",
        },
    )


def test_five_pegs_and_eight_colors(course, tmp_path):
    def fifth_peg(text):
        """Add a PINK peg to each code and guess of the examples, which earns one more black pin."""
        if "pegboard.check(" not in text or "input_color" in text:
            return text
        text = text.replace("«WHITE»", "«TURNIP»").replace("'YELLOW']", "'YELLOW', 'PINK', 'GRAY']")
        text = re.sub(r'(\[(?:"[A-Z]+",? ?){4})\]', r'\1, "PINK"]', text)
        text = re.sub(r"( *)4th color: «\w+»\n", r"\g<0>\g<1>5th color: «PINK»\n", text)
        more = r"(Score: |returns=\(?)(\d)"
        return re.sub(more, lambda match: f"{match[1]}{int(match[2]) + 1}", text)

    eight = {'"YELLOW"]\npegboard.protect': '"YELLOW", "PINK", "GRAY"]\npegboard.protect'}
    edit(course, "mastermind", lambda text: with_five_pegs(fifth_peg(replaced(text, eight))))
    said = pegboard(course, "check", "mastermind", status=1).stdout
    assert "FAILED the text's calls and transcripts" in said  # they still have four pegs
    notebook = course.assignment("mastermind").notebook
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["metadata"].setdefault("tags", []).append("not-compared")
    save(notebook, course.source_path("mastermind"))
    play = (
        "create_code = lambda: ['GRAY', 'PINK', 'RED', 'RED', 'RED']; press('New game')\n"
        "guess('PINK', 'GRAY', 'RED', 'RED', 'BLUE'); guess(*create_code())"
    )
    picture = "2 black, 2 white .* 5 black, 0 white .* cracked the code with guess 2"
    wrong = [key for key in MASTERMIND_MISTAKES if key.startswith(("score", "input_guess", "play"))]
    assert_sound(course, "mastermind", with_five_pegs, wrong, play, picture, tmp_path)
