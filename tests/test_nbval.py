from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import save
from tests.helpers import ROOT, cell, command


def test_one_changed_word_in_a_solution_fails_nbval(course):
    notebook = Assignment.read(ROOT / "source/mastermind/mastermind.ipynb").notebook
    answer = cell(notebook, "play_mastermind")
    answer["source"] = answer["source"].replace("You win!", "You won!")
    path = save(notebook, course.source_path("mastermind"))
    done = command("pytest", "--nbval", path, "-p", "no:cacheprovider", cwd=course.root, status=1)
    assert "play_mastermind: not yet" in done.stdout
    assert "2 failed" in done.stdout  # the visible check and the summary
