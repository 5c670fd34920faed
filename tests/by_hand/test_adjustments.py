"""The row `adjustment` and the student `*` change a score once, and alike everywhere."""

import csv
import shutil

import pytest

from pegboard.course.folder import Course
from pegboard.course.notebooks import save
from tests.grading.test_stale_marks import DUE, NAME, configure, set_due_date, stamp
from tests.helpers import (
    feedback,
    formgrader,
    grade,
    grade_paths,
    nbgrader,
    pegboard,
    report,
    solved,
    submit,
    text_of,
)

pytestmark = pytest.mark.slow
PARTLY = solved(NAME, validate_choice="")  # 85 of 100


@pytest.fixture(scope="module")
def graded(registered_course, tmp_path_factory):
    folder = shutil.copytree(registered_course.root, tmp_path_factory.mktemp("c") / "c")
    course = Course.open(folder)
    submit(course, NAME, {"full": solved(NAME), "partly": PARTLY, "unreadable": {}})
    grade_paths(course, NAME)
    return course


@pytest.fixture
def course(graded, tmp_path):
    return Course.open(shutil.copytree(graded.root, tmp_path / "course"))


def load(course, *lines, status=0):
    (course.root / "sheet.csv").write_text(
        "\n".join(["student,row,points,comment", *lines]), "utf-8"
    )
    done = pegboard(course, "marking", NAME, "--load", "sheet.csv", status=status)
    return done.stdout + done.stderr


def exported(course):
    pegboard(course, "export", NAME, "--to", "csv")
    with (course.root / f"{NAME}-csv.csv").open() as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores(course):
    return {student: row["score"] for student, row in exported(course).items()}


def test_adjustments_add_up_survive_regrading_and_reach_those_who_come_later(course):
    lines = "*,adjustment,+2,A typo of ours.", "partly,Adjustment,\N{MINUS SIGN}3.5,<b>Quiz</b>"
    said = load(course, *lines, "partly,adjustment bonus,1,")
    assert "partly: was 85, now 84.5, because of an adjustment." in said
    assert "Marks that changed" not in load(course, *lines)
    submit(course, NAME, {"later": PARTLY})
    grade_paths(course, NAME, "--force")
    assert scores(course) == {"full": "102", "later": "87", "partly": "84.5", "unreadable": ""}
    page = feedback(course, "partly", NAME)
    assert "Adjustment: -3.5. &lt;b&gt;Quiz" in page and "Adjustment: +2. A typo of ours." in page
    assert "A typo of ours." in feedback(course, "later", NAME, "ipynb")
    assert "A typo" not in feedback(course, "unreadable", NAME)

    nbgrader(course, "export")
    with (course.root / "grades.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == NAME]
    theirs = {row["student_id"]: float(row["score"]) for row in rows}
    assert [theirs[student] for student in ("full", "later", "partly")] == [102, 87, 84.5]

    said = load(course, "partly,adjustment,-100,", "*,adjustment,clear,")
    assert "Replaced the adjustment for partly, which was: Adjustment: -3.5." in said
    assert scores(course) == {"full": "100", "later": "85", "partly": "0", "unreadable": ""}


def test_extra_credit_from_the_formgrader_is_kept_apart(course):
    load(course, "full,adjustment,-4,")
    with formgrader(course) as gradebook:
        grades = gradebook.find_submission_notebook(NAME, NAME, "full").grades
        (with_the_copy,) = (grade for grade in grades if grade.extra_credit)
        with_the_copy.extra_credit += 1
    assert scores(course)["full"] == "97"
    load(course, "full,adjustment,0,")
    assert scores(course)["full"] == "101"
    with formgrader(course) as gradebook:
        assert gradebook.find_submission(NAME, "full").score == 101


def test_an_adjustment_comes_after_the_late_penalty_and_is_one_partners_own(course, tmp_path):
    configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    set_due_date(course, DUE)
    stamp(course, "full", "2026-03-20 12:00:00 UTC")
    (tmp_path / "pairs.csv").write_text("group,student\npair,partly\npair,partner")
    grade_paths(course, NAME, "--groups", tmp_path / "pairs.csv")
    said = load(course, "full,adjustment,40,", "partner,adjustment,-5,")
    assert "The adjustment for partner is not for partly." in said
    assert "full: was 0, now 40, because of an adjustment." in said
    assert scores(course) == {"full": "40", "partly": "85", "partner": "80", "unreadable": ""}
    with formgrader(course) as gradebook:
        late = gradebook.find_submission(NAME, "full")
        assert late.score - late.late_submission_penalty == 40


def test_a_whole_mark_counts_only_while_there_is_no_readable_upload(course, tmp_path):
    assert "pegboard roster" in load(course, "absent,adjustment,50,", status=1)
    (tmp_path / "roster.csv").write_text("id,first_name,last_name\nabsent,Hands In,Nothing")
    pegboard(course, "roster", tmp_path / "roster.csv")
    said = load(
        course, "absent,adjustment,50,Oral exam.", "unreadable,adjustment,70,", "*,adjustment,1,"
    )
    assert "absent: was not graded, now 51, because of an adjustment." in said
    assert scores(course) == {"absent": "51", "full": "101", "partly": "86", "unreadable": "71"}
    page = text_of(feedback(course, "absent", NAME))
    assert "51 of 100" in page and "Mark given by a person: 50. Oral exam." in page
    assert "could not be read" not in page
    assert "4 graded" in report(course, NAME)
    pegboard(course, "report")
    assert ">71</a>" in (course.root / "reports/term-report.html").read_text("utf-8")
    template = tmp_path / "canvas.csv"
    template.write_text(
        f"Student,ID,SIS Login ID,Section,{NAME} (1)\nPoints Possible,,,,100\nA,1,absent,,"
    )
    pegboard(course, "export", NAME, "--to", "canvas", "--template", template)
    assert (course.root / f"{NAME}-canvas.csv").read_text().endswith("51.00\n")

    upload = save(PARTLY, tmp_path / "again.ipynb")
    result = grade_paths(course, NAME, "--student", "unreadable", upload)["unreadable"]
    assert result["score"] == 86
    assert "was given while there was no readable upload" in result["attention"][0]
    assert "absent has no mark any more." in load(course, "absent,adjustment,clear,")
    assert exported(course)["absent"]["status"] == "no submission"
    assert not course.student_folder("feedback", "absent", NAME).exists()


def test_everyone_gets_full_marks_for_a_faulty_test_until_that_is_taken_back(course):
    load(course, "partly,validate_choice,,Your own comment.")
    line = "*,validate_choice,15,Our test was faulty."
    load(course, line)
    load(course, "full,validate_choice,10,", line)
    grade(course, NAME, {"later": PARTLY})
    assert scores(course) == {"full": "95", "later": "100", "partly": "100", "unreadable": ""}
    assert "Our test was faulty." in feedback(course, "later", NAME)
    assert "Your own comment.\n\nOur test was faulty.<" in feedback(course, "partly", NAME)

    load(course, "*,validate_choice,clear,")
    grade(course, NAME, {"last": PARTLY})
    assert list(scores(course).values()) == ["100", "85", "85", "85", ""]
    page = feedback(course, "partly", NAME)
    assert "Your own comment." in page and "faulty" not in page


def test_each_faulty_adjustment_is_named(course):
    faults = {
        "full,adjustment,101,": "out of range. Give -100 to 100.",
        "partly,adjustment,--2,": "'--2' are no plain number",
        "partly,adjustment,-2,5": "the comment is only the number 5",
        "*,adjustment,3,": "it gives 3, but sheet.csv gives 2",
        "unreadable,play_game,3,": "give the whole mark in the row adjustment",
    }
    said = load(course, "*,adjustment,2,", *faults, status=1)
    assert [fault for fault in faults.values() if fault not in said] == []
    assert scores(course)["full"] == "100"
