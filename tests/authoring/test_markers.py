"""A course may choose its own words for the lines that mark solutions and hidden tests."""

import pickle

from pegboard.course.folder import Course
from pegboard.course.markers import Markers
from pegboard.course.notebooks import save, solutions

ANSWER = "def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION\nf()"
TEST = "assert f()\n### BEGIN HIDDEN TESTS\nassert f() == 1\n### END HIDDEN TESTS\nprint()"
SETTINGS = """
c.ClearSolutions.begin_solution_delimeter = "SOLUTION (START)"
c.ClearSolutions.end_solution_delimeter = "SOLUTION (STOP)"
c.ClearHiddenTests.begin_test_delimeter = "SECRET (START)"
c.ClearHiddenTests.end_test_delimeter = "SECRET (STOP)"
"""


def reworded(text):
    text = text.replace("BEGIN SOLUTION", "SOLUTION (START)")
    text = text.replace("END SOLUTION", "SOLUTION (STOP)")
    text = text.replace("BEGIN HIDDEN TESTS", "SECRET (START)")
    return text.replace("END HIDDEN TESTS", "SECRET (STOP)")


def test_regions_are_found_and_cut_out():
    markers = Markers()
    assert markers.without_hidden_tests(TEST) == "assert f()\nprint()"
    assert markers.without_solution_markers(ANSWER) == "def f():\n    return 1\nf()"
    assert markers.replace_solutions(ANSWER, "pass") == "def f():\n    pass\nf()"
    assert markers.secret_regions(f"{ANSWER}\n{TEST}") == ["    return 1\n", "assert f() == 1\n"]
    assert markers.has_solution_comment(ANSWER)
    assert not markers.has_solution_comment("print('BEGIN SOLUTION')")


def test_a_courses_own_delimiters_are_followed_also_in_a_worker(course):
    before = course.assignment("mastermind")
    expected = solutions(before)
    for cell in before.cells:
        cell["source"] = reworded(cell["source"])
    save(before.notebook, course.source_path("mastermind"))
    with (course.root / "nbgrader_config.py").open("a") as file:
        file.write(SETTINGS)

    in_a_worker = pickle.loads(pickle.dumps(Course.open(course.root)))
    assignment = in_a_worker.assignment("mastermind")
    assert solutions(assignment) == expected
    assert assignment.markers.without_hidden_tests(reworded(TEST)) == "assert f()\nprint()"
    assert assignment.markers.has_solution_comment(reworded(ANSWER))
