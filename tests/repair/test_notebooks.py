"""A student's marks depend on the code that they wrote, not on what happened to the file."""

import json
import random

import nbformat
import pytest

from pegboard.course.notebooks import save, solutions
from pegboard.demo.sample import sample_class
from tests.helpers import (
    cell_scores,
    edited,
    feedback,
    grade,
    grade_paths,
    losses,
    nbgrader,
    released,
    solved,
    source,
    submit,
)
from tests.repair.accidents import ALONE, IN_THE_CODE, SAVED_AS, SCRIPTS, TO_THE_CELLS, damaged

NAME = "mastermind"
ITS_MARKS = {"score_guess": 12}


def work():
    """Not a perfect one, so that neither a lost nor a gained mark goes unseen."""
    return solved(NAME, **sample_class()["pegs_counted_twice"])


def hand_in(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def every_accident():
    accidents = IN_THE_CODE | TO_THE_CELLS | ALONE
    files = {
        f"{name}.ipynb": json.dumps(happen(work())).encode() for name, happen in accidents.items()
    }
    rescratched = IN_THE_CODE["redefined_in_scratch"](work())
    return files | {
        name + end: encode(rescratched) for name, (end, encode) in (SAVED_AS | SCRIPTS).items()
    }


@pytest.mark.slow
def test_each_accident_keeps_the_marks_and_the_original(course, tmp_path):
    files = every_accident()
    results = grade_paths(course, NAME, hand_in(tmp_path / "uploads", files))
    assert {s: losses(each) for s, each in results.items()} == {
        name.partition(".")[0]: ITS_MARKS for name in files
    }
    for name, content in files.items():
        folder = course.student_folder("submitted", name.partition(".")[0], NAME)
        assert content in [path.read_bytes() for path in folder.glob(".pegboard/*")]
        nbformat.validate(nbformat.read(folder / f"{NAME}.ipynb", 4))
        assert "HIDDEN TESTS" not in (folder / f"{NAME}.ipynb").read_text()
    repaired = {*TO_THE_CELLS, *ALONE, *SCRIPTS} - {"saved_by_colab"}
    repaired |= {
        name for name in IN_THE_CODE if name.startswith(("dupl", "answer_as", "helper", "split"))
    }
    assert [student for student in sorted(repaired) if not results[student]["notes"]] == []
    assert results["clean"]["notes"] == results["saved_by_colab"]["notes"] == []
    for step in ("autograded", "feedback"):
        shared = course.student_folder(step, "saved_by_colab", NAME).iterdir()
        assert not any(b"PRIVATE_NAME" in path.read_bytes() for path in shared)


@pytest.mark.slow
def test_any_mix_of_accidents_keeps_the_marks(course, tmp_path):
    chance, files, mixes = random.Random(6), {}, {}
    for number in range(60):
        mixes[f"s{number}"], ending, files[f"s{number}"] = damaged(work(), chance)
        files[f"s{number}{ending}"] = files.pop(f"s{number}")
    results = grade_paths(course, NAME, hand_in(tmp_path / "uploads", files))
    assert results.keys() == mixes.keys()
    assert [mixes[s] for s, each in results.items() if losses(each) != ITS_MARKS] == []


@pytest.mark.slow
def test_stock_nbgrader_grades_what_intake_wrote_and_repairs_for_itself(course, tmp_path):
    grade_paths(course, NAME, hand_in(tmp_path / "uploads", every_accident()))
    raw = IN_THE_CODE["duplicated_answer"](work()), TO_THE_CELLS["metadata_lost"](work())
    submit(course, NAME, {f"collected_{n}": notebook for n, notebook in enumerate(raw)})
    grade_paths(course, NAME)
    ours = cell_scores(course)
    nbgrader(course, "autograde", NAME, "--force")
    assert cell_scores(course) == ours


def test_what_costs_marks_is_named(course):
    right = solutions(source(NAME))
    shadowing = right["create_code"].replace("[]", "list()") + "\nlist = [1]"
    in_scratch = edited(released(NAME), "scratch", lambda _: right["black_pins"])
    results = grade(
        course,
        NAME,
        {
            "syntax_error": solved(
                NAME, black_pins="def black_pins(guess, code):\n    if a = b: pass"
            ),
            "shadowing": solved(NAME, create_code=shadowing),
            "in_scratch": in_scratch,
            "last_counts": IN_THE_CODE["duplicated_answer"](
                solved(NAME, one_round="def one_round(c): 1")
            ),
        },
    )
    assert losses(results["syntax_error"]) == {"black_pins": 0}
    assert "in line 2" in results["syntax_error"]["exercises"]["black_pins"]["message"]
    assert "if a = b: pass" in results["syntax_error"]["notes"][0]
    assert losses(results["shadowing"]) == {"create_code": 5}  # one small mistake
    assert "A variable named list hides" in results["shadowing"]["notes"][0]
    assert results["in_scratch"]["score"] == 0
    assert (
        "only attempt at black_pins stands under Scratch" in results["in_scratch"]["attention"][0]
    )
    assert losses(results["last_counts"]) == {"one_round": 0}


@pytest.mark.slow
def test_a_syntax_error_in_a_script_costs_one_exercise(course, tmp_path):
    broken = solved(NAME, black_pins="def black_pins(guess, code):\n    return (1 +")
    files = {name + end: encode(broken) for name, (end, encode) in SCRIPTS.items()}
    results = grade_paths(course, NAME, hand_in(tmp_path / "uploads", files))
    assert [losses(each) for each in results.values()] == [{"black_pins": 0}] * 3
    assert not any("kit.values" in feedback(course, student) for student in results)


def test_an_unreadable_file_is_never_a_zero(course, tmp_path):
    causes = {
        "page.html": (b"<!DOCTYPE html><html>def f(): pass</html>", "an HTML page"),
        "printed.pdf": (b"%PDF-1.7", "a PDF"),
        "link.url": (b"[InternetShortcut]\nURL=https://example.invalid", "only a link"),
        "empty.ipynb": (b"", "is empty"),
        "cut_off.ipynb": (json.dumps(work()).encode()[:9000], "cut off"),
        "other_json.ipynb": (b'{"a": 1}', "not a notebook"),
        "noise.ipynb": (random.Random(0).randbytes(500), "neither a notebook nor Python"),
        "unrelated.py": (b"def hello(): pass", "none of the functions of mastermind"),
        "other.ipynb": (json.dumps(solved("mastermind_console")).encode(), "mastermind_console"),
        "many_cells.ipynb": (
            json.dumps({"cells": [{"source": ""}] * 2001}).encode(),
            "2,000 cells",
        ),
    }
    uploads = hand_in(tmp_path / "uploads", {name: each[0] for name, each in causes.items()})
    save(work(), uploads / "fine.ipynb")
    hand_in(uploads, {"fine.html": b"<html>", "fine.pdf": b"%PDF"})
    save({}, uploads / ".ipynb_checkpoints/fine-checkpoint.ipynb")
    save({}, uploads / "__MACOSX/._fine.ipynb")
    results = grade_paths(course, NAME, uploads)
    fine = results.pop("fine")
    assert (fine["score"], fine["notes"]) == (92, [])
    assert len(results) == len(causes)
    for name, (_, cause) in causes.items():
        result = results[name.partition(".")[0]]
        assert (result["status"], result["score"]) == ("unreadable", None)
        assert result["notes"][0].startswith(name)
        assert cause in result["notes"][0]


def test_assignments_that_share_a_function_name_are_told_apart(course):
    results = grade(course, "mastermind_console", {"s": solved("mastermind_codebreaker")})
    assert "mastermind_codebreaker" in results["s"]["notes"][0]
