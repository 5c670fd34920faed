"""Answers that are right only together, or beside code in other cells. The bank has the rest."""

import pytest

from pegboard.course.notebooks import solutions
from tests.helpers import edited, grade, losses, solved, source, with_cell


def test_main_may_seed_a_generator_of_the_student_s_own(course):
    name = "mastermind_console"
    right = solutions(source(name))
    draws = right["generateCode"].replace("random.randint", "chance.randint")
    notebook = solved(
        name,
        generateCode=f"{draws}\n\nchance = random.Random()",
        main=right["main"].replace("random.seed", "chance.seed"),
    )
    assert grade(course, name, {"own_generator": notebook})["own_generator"]["score"] == 100


@pytest.mark.slow
def test_codes_that_no_seed_repeats_cost_the_seeding_and_no_more(course):
    name = "mastermind_console"
    notebook = edited(
        solved(name),
        "generateCode",
        lambda text: text.replace("code = []", "code = []; random.seed()"),
    )
    result = grade(course, name, {"reseeds": notebook})["reseeds"]
    assert losses(result) == {"main": 24}
    assert "No seed can repeat these games" in result["exercises"]["main"]["message"]


def test_the_challenge_is_not_graded(course):
    name = "mastermind_codebreaker"
    notebook = edited(solved(name), "challenge", lambda text: f"import a_plotting_library\n{text}")
    assert losses(grade(course, name, {"curious": notebook})["curious"]) == {}


@pytest.mark.slow
def test_a_cell_that_is_too_slow_is_left_to_a_person_and_named_where_it_is_missed(course):
    name = "mastermind_codebreaker"
    slow = "for round in range(10**12):\n    pass\nelse:\n    ZERO = 0"
    unused = with_cell(solved(name), "given_functions", slow)
    needed = edited(unused, "check_guess", lambda text: text.replace("black = 0", "black = ZERO"))
    results = grade(course, name, {"unused": unused, "needed": needed})
    assert losses(results["unused"]) == {}
    assert "Execution got full points, but a cell was too slow" in results["unused"]["attention"][0]
    assert "took too long" in results["needed"]["exercises"]["black_pegs"]["message"]
