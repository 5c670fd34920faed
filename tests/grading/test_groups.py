"""A group's upload gives every member the mark and the feedback."""

import csv
import zipfile

import pytest

from tests.helpers import feedback, formgrader, grade, grade_paths, pegboard, report, solved, submit
from tests.uploads.zips import scores

pytestmark = pytest.mark.slow
NAME = "rock_paper_scissors"
WRONG = solved(NAME, validate_choice="")


def groups(course, text):
    (course.root / "groups.csv").write_text(text, encoding="utf-8")
    return "--groups", "groups.csv"


def test_a_partner_follows_the_groups_upload_until_they_leave_it(course):
    flags = groups(course, "Student;Group\nA;One\nb;one \nc;")
    assert scores(grade(course, NAME, {"a": WRONG, "c": WRONG}, *flags)) == dict.fromkeys("abc", 85)
    assert scores(grade(course, NAME, {"a": solved(NAME)})) == {"a": 100, "b": 100}
    page = feedback(course, "b", NAME)
    assert "the upload of a counts for all" in page
    assert "was 85, now 100, because of a new upload" in page

    results = grade_paths(course, NAME, *groups(course, "group,student"))
    assert scores(results) == {"a": 100, "c": 85}
    assert not course.student_folder("feedback", "b", NAME).exists()


def test_nbgrader_writes_the_uploaders_feedback_and_we_the_partners(course):
    flags = groups(course, "group,student\n1,a\n1,b")
    results = grade(course, NAME, {"a": WRONG}, *flags, "--engine", "nbgrader")
    assert scores(results) == {"a": 85, "b": 85}
    told = ["the upload of a counts for all" in feedback(course, each, NAME) for each in "ab"]
    assert told == [False, True]


def test_copies_are_not_alike_and_different_uploads_are_listed(course):
    own = solved(NAME, validate_choice="def validate_choice(text):\n    return text[::-1] in 'ab'")
    uploads = {"a": own, "b": own, "c": WRONG, "d": solved(NAME), "e": {}, "f": WRONG}
    flags = groups(course, "group,student\n1,a\n1,b\n2,c\n2,d\n3,e\n3,f")
    results = grade(course, NAME, uploads, *flags)
    assert [results[each]["score"] for each in "cdef"] == [100, 100, 85, 85]
    assert [each for each in results if results[each]["attention"]] == list("cdef")
    assert "That of d scores best" in results["c"]["attention"][0]
    assert "a and b are alike" not in report(course, NAME)
    pegboard(course, "marking", NAME, "-o", ".")
    with (course.root / f"{NAME}-sheet-1.csv").open() as file:
        assert {line["student"] for line in csv.DictReader(file)} == set("adf")


def test_what_is_wrong_with_an_upload_that_does_not_count_is_told(course):
    grade(course, NAME, {"a": WRONG, "b": WRONG, "c": solved(NAME), "d": WRONG})
    pegboard(course, "marking", NAME)
    grade(course, NAME, {"b": {}})
    with formgrader(course) as gradebook:
        gradebook.find_comment("play_game", NAME, NAME, "d").manual_comment = "Nice."
    flags = groups(course, "group,student\n1,a\n1,b\n2,c\n2,d\n2,typo\n3,e")
    done = pegboard(course, "grade", NAME, *flags)
    assert "check that they are right: e, typo." in done.stderr
    assert "only one member in '3'" in done.stderr
    assert "a: About the upload of b: The latest upload was not used" in done.stdout
    assert "comments on the upload of d do not count" in done.stdout

    (course.root / "sheet-1.csv").write_text("student,row,points,comment\nd,play_game,3,")
    said = pegboard(course, "marking", NAME, "--load", "sheet-1.csv", status=1).stderr
    assert "The upload of c counts for the group" in said
    assert grade(course, NAME, {"own": WRONG}, "--student", "d")["c"]["score"] == 85


def test_a_comment_on_a_late_copy_does_not_make_it_count(course):
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    submit(course, NAME, {"a": WRONG, "b": WRONG})
    (course.student_folder("submitted", "b", NAME) / "timestamp.txt").write_text("2026-03-02")
    grade_paths(course, NAME, *groups(course, "group,student\n1,a\n1,b"))
    with formgrader(course) as gradebook:
        gradebook.update_or_create_assignment(NAME, duedate="2026-03-01 12:00:00 UTC")
        gradebook.find_comment("play_game", NAME, NAME, "b").manual_comment = "Nice."
    assert scores(grade_paths(course, NAME)) == {"a": 85, "b": 85}


TEMPLATES = {
    "canvas": "Student,ID,SIS Login ID,rock_paper_scissors (5)\n"
    "Points Possible,,,100\nA,1,a,\nB,2,b,",
    "moodle": "Identifier,Full name,Username,Grade,Maximum Grade\n"
    "Participant 1,A,a,,100\nParticipant 2,B,b,,100",
    "blackboard": "Last Name,First Name,Username,rock_paper_scissors [Total Pts: 100 Score] |5\n"
    "A,A,a,\nB,B,b,",
}


def test_every_export_has_every_member(course):
    grade(course, NAME, {"a": WRONG}, *groups(course, "group,student\n1,a\n1,b"))
    for lms, text in TEMPLATES.items():
        (course.root / "template.csv").write_text(text)
        pegboard(course, "export", NAME, "--to", lms, "--template", "template.csv")
        assert (course.root / f"{NAME}-{lms}.csv").read_text().count("85.00") == 2
    assert len(zipfile.ZipFile(course.root / f"{NAME}-moodle-feedback.zip").namelist()) == 2
    pegboard(course, "export", NAME, "--to", "csv")
    assert "b,B,85,100,graded" in (course.root / f"{NAME}-csv.csv").read_text()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("team,student\n1,a", "is not a CSV file with the columns group, student"),
        ("group,student\n1,a\n2,A", "has a in both 1 and 2"),
        ("group,student\n1,a\n1,../b", "which is no id"),
        ("group,student\n1,a\n1,1.23E+11", "a spreadsheet has rounded"),
        ("group,student\n1,a,b", "more cells than columns"),
        ("group,student\n1,x\n1,y", "names nobody who has handed in"),
    ],
)
def test_a_faulty_file_is_refused(course, text, fault):
    (course.root / "a.ipynb").write_text("{}")
    said = pegboard(course, "grade", NAME, "a.ipynb", *groups(course, text), status=1).stderr
    assert fault in said
