"""Marking sheets go out to markers, and come back as nbgrader's manual marks."""

import csv
import re
import shutil

import pytest

from pegboard.course.folder import Course
from pegboard.course.notebooks import save, solutions
from pegboard.gradebook.results import read_results
from pegboard.release.build import release
from tests.helpers import (
    cell,
    feedback,
    formgrader,
    grade,
    grade_paths,
    pegboard,
    query,
    solved,
    source,
    text_of,
)

pytestmark = pytest.mark.slow

NAME = "mastermind_codebreaker"
HEADER = "student,row,points,comment\n"
EDITED = solutions(source(NAME))["main"] + "\n# <script>second version</script>"


@pytest.fixture(scope="module")
def graded(registered_course, tmp_path_factory):
    course = Course.open(
        shutil.copytree(registered_course.root, tmp_path_factory.mktemp("c") / "c")
    )
    grade(course, NAME, dict.fromkeys(["007", "=a", "b"], solved(NAME)))
    pegboard(course, "marking", NAME, "--split", 2)
    return course


@pytest.fixture
def course(graded, tmp_path):
    return Course.open(shutil.copytree(graded.root, tmp_path / "course"))


def load(course, status=0, **sheets):
    for name, text in sheets.items():
        (course.root / f"{name}.csv").write_text(text, encoding="utf-8")
    files = [f"{name}.csv" for name in sheets]
    return pegboard(course, "marking", NAME, "--load", *files, status=status)


def manual_marks(course):
    return query(course, "SELECT manual_score FROM grade WHERE manual_score IS NOT NULL")


def test_each_marker_gets_a_page_and_a_csv(course):
    folder, shared_out = course.root / "reports/marking", []
    for number in (1, 2):
        with (folder / f"{NAME}-sheet-{number}.csv").open() as file:
            header, *lines = csv.reader(file)
        assert header == HEADER.strip().split(",")
        shared_out.append(lines)
    assert shared_out == [
        [["007", "readability", "", ""], ["b", "readability", "", ""]],
        [["'=a", "readability", "", ""]],
    ]
    page = text_of((folder / f"{NAME}-sheet-2.html").read_text("utf-8"))
    assert page.count("def main") == 1  # of one student. The quiz may show another function again
    assert "3: can be followed with some effort" in page
    assert "50 of 55" in page
    assert "def input_combination" not in page


def test_the_formgrader_and_the_feedback_agree_with_what_was_loaded(course):
    comment = "Try:\n```\nif x:\n    y = a*b*c\n```\nand `__init__` <img src=x>"
    said = load(
        course,
        one=f'{HEADER}7,Readability,0,\nb,readability,"4,5","{comment}"\nb,main,,Short.\n',
        two=f"{HEADER}b,readability,4.5,\nb,execution,3,Needs a repair.\nb,check_guess,,'=) Good",
    )
    assert "b: was 50, now 52.5, because of marking by a person." in said.stderr
    assert "Still to be marked (1): =a" in said.stdout
    with formgrader(course) as gradebook:
        assert gradebook.find_submission(NAME, "b").score == 52.5
        assert not gradebook.find_submission(NAME, "007").needs_manual_grade
        assert gradebook.find_comment("main", NAME, NAME, "b").manual_comment == "Short."
    page = feedback(course, "b", NAME)
    parts = {
        text_of(each).split()[0]: " ".join(text_of(re.sub("<(pre|div)", r" <\1", each)).split())
        for each in re.findall(r'(?s)<div class="split">(.*?)</section>', page)
    }
    assert "=) Good def check_guess" in parts["check_guess"]
    assert "Short. def main" in parts["main"]
    assert parts["Execution"].endswith(
        "3 of 5 Your marker gave 3 of 5. The tests alone gave 5. Your marker wrote: Needs a repair."
    )
    assert "if x:\n    y = a*b*c\n" in text_of(page)
    assert "<code>__init__</code> &lt;img" in page
    zero = " ".join(text_of(feedback(course, "007", NAME)).split())
    assert "Your marker gave 0 of 5. The points for this part: 5: clear names" in zero

    grade(course, NAME, {"b": solved(NAME, main=EDITED)})
    pegboard(course, "marking", NAME)
    said = load(course, **{"sheet-3": f"{HEADER}b,execution,,Runs now."}).stdout
    assert "on execution for b, which was: Needs a repair." in said
    assert feedback(course, "b", NAME).count("about an earlier upload") == 3
    page = feedback(course, "b", NAME)
    assert ("Runs now." in page, "Needs a repair" in page, "__init__" in page) == (
        True,
        False,
        True,
    )


def test_every_fault_is_named_and_nothing_is_half_loaded(course):
    faults = {
        "b,readability,6,": "6 points are out of range",
        "b,execution,-1,": "-1 points are out of range",
        "nobody,readability,3,": "'nobody', row 'readability': no graded student",
        "b,style,3,": "no such row",
        "b,main,3,": "no points of its own",
        "b,correctness,3-May,": "'3-May' are no plain number",
        "b,black_pegs,3,5": "the comment is only the number 5",
        "b,white_pegs,,#NAME?": "a spreadsheet has made #NAME?",
        "007,readability,4,": "it gives 4, but one.csv gives 5",
    }
    said = load(
        course,
        status=1,
        one=f"{HEADER}007,readability,5,Good",
        two=HEADER + "\n".join(faults),
        three=f"{HEADER}b,readability,3,Good, but long",
        four="name,mark\nb,3",
        **{"mastermind-sheet-1": HEADER},
    ).stderr
    expected = [
        *faults.values(),
        "three.csv has more cells than columns",
        "four.csv is not a CSV",
        "is a sheet of mastermind.",
    ]
    assert [each for each in expected if each not in said] == []
    assert manual_marks(course) == []
    assert query(course, "SELECT * FROM comment WHERE manual_comment IS NOT NULL") == []


def test_a_sheet_of_an_earlier_answer_is_refused_even_after_a_new_one_was_made(course):
    grade(course, NAME, {"b": solved(NAME, main=EDITED)})
    line = f"{HEADER}b,readability,5,"
    assert "the answer has changed since sheet 1" in load(course, 1, renamed=line).stderr
    pegboard(course, "marking", NAME)
    assert "<script" not in (course.root / f"reports/marking/{NAME}-sheet-3.html").read_text(
        "utf-8"
    )
    assert "the answer has changed" in load(course, 1, **{"my-sheet-1": line}).stderr
    assert "name the file for it: sheet-3.csv" in load(course, 1, renamed=line).stderr
    assert manual_marks(course) == []
    load(course, **{f"{NAME}-sheet-3 (done)": line})
    assert manual_marks(course) == [(5,)]


def test_a_change_of_points_scales_the_levels_and_outdates_the_sheets(course):
    notebook = course.assignment(NAME).notebook
    cell(notebook, "readability")["metadata"]["nbgrader"]["points"] = 2
    save(notebook, course.source_path(NAME))
    assert "| 1.2: can be followed with some effort | 2 |" in release(course, NAME).read_text(
        "utf-8"
    )
    said = load(course, 1, one=f"{HEADER}b,readability,2,").stderr
    assert "the row's points have changed since sheet 1" in said


def test_points_for_an_exercise_are_its_whole_score(course):
    name = "rock_paper_scissors"
    grade(course, name, {"s": solved(name, validate_choice="")})
    (course.root / "a.csv").write_text(f"{HEADER}s,validate_choice,14,\ns,play_game,1,")
    pegboard(course, "marking", name, "--load", "a.csv")
    exercises = grade_paths(course, name, "--force")["s"]["exercises"]
    assert [exercises[each]["score"] for each in ("validate_choice", "play_game")] == [14, 1]


def test_a_record_with_the_sample_calls_of_an_earlier_release_still_opens(course):
    old = '"run": {"sample_calls": [{"function": "f", "call": "f()", "typed": [], "gives": ""}], '
    change = """UPDATE pegboard_record SET record = replace(record, '"run": {"', ?)"""
    query(course, change, old + '"')
    assert all(
        "sample_calls" in text for (text,) in query(course, "SELECT record FROM pegboard_record")
    )
    results = read_results(course, course.assignment(NAME))
    assert [result.score for result in results] == [50, 50, 50]
