"""All that a student wrote is graded, or shown to a person."""

import copy
import re

import pytest

from pegboard.course.assignment import Assignment
from pegboard.course.notebooks import filled_in, save, solutions
from pegboard.release.build import release
from pegboard.release.points import rubric_of, with_points
from pegboard.release.set_up_cell import hints_in
from tests.helpers import (
    ASSIGNMENTS,
    cell,
    edited,
    feedback,
    grade,
    grade_paths,
    losses,
    pegboard,
    released,
    solved,
    source,
    text_of,
    with_cell,
)
from tests.repair.accidents import SCRIPTS
from tests.repair.rearranging import translated, untagged, with_other_ids, without_metadata
from tests.repair.written import STUB, by_hand, with_a_question

NAME = "mastermind"
RIGHT = solutions(source(NAME))
EXPERIMENT = "def score_guess(guess, code):\n    return 0, 0"


def changed(notebook, *changes):
    cells = notebook["cells"]
    for change in changes:
        cells = change(cells)
    return {**notebook, "cells": cells}


def rewrite_the_source(course, *changes):
    """Return the release of the changed source, with the solutions typed in."""
    save(changed(course.assignment(NAME).notebook, *changes), course.source_path(NAME))
    return filled_in(Assignment.read(release(course, NAME)).notebook, RIGHT)


def with_an_experiment(notebook):
    notebook = copy.deepcopy(notebook)
    notebook["cells"][-1]["source"] = EXPERIMENT
    return notebook


def with_text(notebook, after, text):
    notebook = with_cell(notebook, after, text)
    cell(notebook, f"new-{len(notebook['cells']) - 1}")["cell_type"] = "markdown"
    return notebook


def grade_files(course, folder, notebooks, scripts):
    for student, notebook in notebooks.items():
        save(notebook, folder / f"{student}.ipynb")
    for student, content in scripts.items():
        (folder / f"{student}.py").write_bytes(content)
    return grade_paths(course, NAME, folder)


def assert_full_marks_and_nobody_listed(results):
    outcomes = {name: (result["score"], result["attention"]) for name, result in results.items()}
    assert outcomes == {name: (100, []) for name in results}


@pytest.mark.slow
def test_scratch_work_is_known_under_any_heading(course, tmp_path):
    upload = with_an_experiment(rewrite_the_source(course, translated, with_other_ids))
    earlier = with_an_experiment(changed(solved(NAME), untagged))
    notebooks = {
        "as_released": upload,
        "metadata_lost": changed(upload, without_metadata),
        "earlier_release": earlier,
        "earlier_release_metadata_lost": changed(earlier, without_metadata),
    }
    scripts = {name: export(upload) for name, (_, export) in SCRIPTS.items()}
    assert_full_marks_and_nobody_listed(grade_files(course, tmp_path / "in", notebooks, scripts))


@pytest.mark.slow
@pytest.mark.parametrize("change", [translated, with_other_ids])
def test_a_source_without_tags_is_known_by_its_ids_or_its_headings(course, change):
    upload = with_an_experiment(rewrite_the_source(course, untagged, change))
    assert_full_marks_and_nobody_listed(grade(course, NAME, {"experiment": upload}))


@pytest.mark.slow
def test_with_nothing_to_know_scratch_work_by_the_student_is_listed(course):
    upload = with_an_experiment(rewrite_the_source(course, untagged, translated, with_other_ids))
    (note,) = grade(course, NAME, {"experiment": upload})["experiment"]["attention"]
    assert "score_guess is written in more than one way" in note


@pytest.mark.parametrize("name", ASSIGNMENTS)
@pytest.mark.parametrize(
    "changes", [(translated, with_other_ids), (translated, untagged), (untagged, with_other_ids)]
)
def test_the_rubric_and_the_hints_are_known_under_any_heading(name, changes):
    other = Assignment(name, changed(source(name).notebook, *changes))
    assert rubric_of(other) == rubric_of(source(name)) != {}
    assert hints_in(other.cells) == hints_in(source(name).cells) != {}


def test_a_rubric_with_translated_rows_gets_todays_points():
    notebook = copy.deepcopy(source("mastermind_codebreaker").notebook)
    rubric = cell(notebook, "evaluation")
    for old, new in {"Evaluation": "Evaluación", "Black pegs": "Negras", "Total": "Suma"}.items():
        rubric["source"] = rubric["source"].replace(old, new)
    cell(notebook, "black_pegs_hidden")["metadata"]["nbgrader"]["points"] = 10
    table = with_points(Assignment("mastermind_codebreaker", notebook), rubric)
    assert re.search(r"\| Negras \|.*\| 10 \|", table)
    assert re.search(r"Suma.*\| \*\*60\*\* \|", table)
    assert table.count("\n") == rubric["source"].count("\n")


def answered_in(name, kind, keeps_our_text):
    """Return a notebook in which black_pins is written in one of our text cells."""
    notebook = solved(NAME, black_pins=cell(released(NAME), "black_pins")["source"])
    ours = cell(notebook, name)["source"] + "\n\n" if keeps_our_text else ""
    notebook = edited(notebook, name, lambda _: ours + RIGHT["black_pins"])
    cell(notebook, name)["cell_type"] = kind
    return notebook


def test_an_answer_in_a_task_or_hint_cell_gets_its_marks(course):
    notebooks = {
        f"{name}_{kind}_{keeps_our_text}": answered_in(name, kind, keeps_our_text)
        for name in ("black_pins_task", "black_pins_hints_3")
        for kind in ("code", "markdown")
        for keeps_our_text in (True, False)
    }
    assert_full_marks_and_nobody_listed(grade(course, NAME, notebooks))


@pytest.mark.slow
def test_what_may_not_have_counted_is_listed(course):
    needs_a_helper = solved(
        NAME, black_pins="def black_pins(guess, code):\n    return same(guess, code)"
    )
    helper = RIGHT["black_pins"].replace("black_pins", "same")
    only_a_trial = solved(NAME, black_pins="print(black_pins(COLORS, COLORS))")
    cases = {
        "uses same, which is set only under Scratch Work": edited(
            needs_a_helper, "scratch", lambda _: helper
        ),
        "uses same, which is set only in a text cell": with_text(
            needs_a_helper, "black_pins", helper
        ),
        "only attempt at black_pins stands under Scratch Work": edited(
            only_a_trial, "scratch", lambda _: RIGHT["black_pins"]
        ),
        "only attempt at black_pins stands in a text cell": with_text(
            only_a_trial, "rules", f"Here's mine:\n{RIGHT['black_pins']}"
        ),
        "score_guess is written in more than one way": with_cell(solved(NAME), "board", EXPERIMENT),
        "a part of a function that was split": with_cell(solved(NAME), "rules", "    return count"),
    }
    results = grade(course, NAME, {f"case_{n}": upload for n, upload in enumerate(cases.values())})
    for number, words in enumerate(cases):
        assert words in " ".join(results[f"case_{number}"]["attention"])


def test_ordinary_scratch_work_lists_nobody(course):
    experiments = f"len = 3\nguess = create_code()\n{EXPERIMENT}\nprint(score_guess(guess, guess))"
    upload = with_text(
        edited(solved(NAME), "scratch", lambda _: experiments), "rules", "Note: x = 1"
    )
    assert_full_marks_and_nobody_listed(grade(course, NAME, {"experiments": upload}))


@pytest.mark.slow
def test_a_written_answer_beside_its_cell_is_to_be_marked_and_shown(course):
    task = by_hand("markdown", "reflect", "Say what was hardest.", task=True, locked=True)
    blank = rewrite_the_source(course, with_a_question, lambda cells: [task, *cells])
    assert cell(blank, "why")["source"] == STUB
    words = "Because each peg counts once"
    uploads = {
        "below": with_text(blank, "why", f"{words}, below."),
        "above": with_text(blank, "why_text", f"{words}, above."),
        "in_code": with_cell(blank, "why", f"# {words}, in_code."),
        "continued": with_text(
            edited(blank, "why", lambda _: "Well."), "why", f"{words}, continued."
        ),
        "task": with_text(edited(blank, "why", lambda _: "Well."), "reflect", f"{words}, task."),
    }
    far_away = with_text(blank, "rules", words)
    results = grade(course, NAME, {**uploads, "blank": blank, "far_away": far_away})
    pegboard(course, "marking", NAME)
    (sheet,) = course.root.glob("**/*-sheet-1.html")
    for student in uploads:
        assert ("reflect" if student == "task" else "why") in results[student]["to_mark"]
        assert results[student]["attention"] == []
        assert f"{words}, {student}." in text_of(feedback(course, student))
        assert f"{words}, {student}." in text_of(sheet.read_text("utf-8"))
    assert (losses(results["blank"]), results["blank"]["attention"]) == ({"why": 0}, [])
    assert words in results["far_away"]["attention"][0]


def test_a_magic_that_an_export_disguised_is_graded(course, tmp_path):
    def commented_by_colab(code):
        lines = (f"# {line}" for line in f"%%time\n{code}".split("\n"))
        return "\n".join(["# Commented out IPython magic to ensure Python compatibility.", *lines])

    def called_by_jupyter(code):
        return f"get_ipython().run_cell_magic('time', '', {code!r})"

    scripts = {
        "colab": SCRIPTS["colab_script"][1](
            edited(solved(NAME), "score_guess", commented_by_colab)
        ),
        "jupyter": SCRIPTS["jupyter_script"][1](
            edited(solved(NAME), "score_guess", called_by_jupyter)
        ),
    }
    imports = "import google.colab.files\nfrom google.colab.patches import cv2_imshow"
    notebooks = {"colab_modules": with_cell(solved(NAME), "rules", imports)}
    results = grade_files(course, tmp_path / "in", notebooks, scripts)
    assert_full_marks_and_nobody_listed(results)
    assert results["colab_modules"]["notes"] == []


@pytest.mark.slow
def test_code_that_needs_a_keyboard_is_listed_unless_the_tests_run_it(course):
    name = "mastermind_codebreaker"
    untried = {
        "uses_the_input": "name = input(); print(name + 1)",
        "on_two_lines": "name = input()\nprint(name + 1)",
        "uses_a_result": "count = user_guesses('RRRR')\nprint(count + '!')",
        "in_a_helper": "def greet():\n    print(input() + 1)\ngreet()",
    }
    tried = {
        "trial": "print(user_guesses('RRRR'))",
        "guard": "if __name__ == '__main__':\n    main()",
    }
    uploads = {
        key: with_cell(solved(name), "main", code) for key, code in (untried | tried).items()
    }
    results = grade(course, name, uploads)
    listed = {key for key, result in results.items() if "keyboard" in str(result["attention"])}
    assert listed == set(untried)
    assert not any(map(losses, results.values()))
