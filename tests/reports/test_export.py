import csv
import io
import json
import shutil
import zipfile

import nbformat
import pytest

from pegboard.course import Course
from tests.helpers import formgrader, grade_paths, pegboard
from tests.intake.zips import NAME, worth, write_zip

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Mastermind Arena (7),Mastermind (8),Current Score
,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Name, Same",101,007,first,A,1.00,,=1+1
"Name, Same",102,008,second,A,,3.00,
"Unreadable, Ünï",103,009,third,A,,4.00,
Excused,104,010,fourth,A,,EX,
Absent,105,011,fifth,A,,,
By Login,106,012,by_login@example.invalid,A,,,
"""
CANVAS_MARKS = ["2.00", "17.00", "4.00", "EX", "", "10.00"]
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Same Name,a@example.invalid,Submitted,,50.00,Yes,"Sunday, 1 March 2026",-,"two
lines"
Participant 12,Same Name,b@example.invalid,Submitted,,50.00,Yes,-,-,
Participant 101,Absent,c@example.invalid,No submission,,50.00,Yes,-,-,
"""


@pytest.fixture(scope="module")
def graded(registered_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    course = Course.open(shutil.copytree(registered_course.root, folder / "course"))
    canvas = {
        "namesame_101_1_mastermind.ipynb": worth(10),
        "namesame_102_2_mastermind.ipynb.txt": worth(85),
        "unreadable_103_3_mastermind.ipynb": b"",
        "excused_104_4_mastermind.ipynb": worth(20),
        "dropped_999_5_mastermind.ipynb": worth(30),
    }
    moodle = {
        "Same Name_11_assignsubmission_file/a.ipynb": worth(60),
        "=Same Name_12_assignsubmission_file/a.ipynb": worth(75),
    }
    (folder / "by_login.ipynb").write_bytes(worth(50))
    zips = write_zip(folder / "canvas.zip", canvas), write_zip(folder / "moodle.zip", moodle)
    grade_paths(course, NAME, *zips, folder / "by_login.ipynb")
    return course


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def as_csv(table, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(table)
    return text.getvalue()


def export(course, folder, lms, template, *flags, **options):
    (folder / "template.csv").write_bytes(template)
    arguments = "--to", lms, "--template", folder / "template.csv", "-o", folder / "marks.csv"
    done = pegboard(course, "export", NAME, *arguments, *flags, **options)
    written = b"" if done.returncode else (folder / "marks.csv").read_bytes()
    return done, written.decode("utf-8-sig")


def with_marks(template, column, marks):
    table = rows(template)
    for row, mark in zip(table[-len(marks) :], marks, strict=True):
        row[column] = mark
    return table


def test_canvas_gets_scaled_marks_and_nothing_else_changes(graded, tmp_path):
    done, written = export(graded, tmp_path, "canvas", CANVAS.encode())
    assert rows(written) == with_marks(CANVAS, 6, CANVAS_MARKS)
    assert "Marks that replace others (1):\n  Name, Same (102): 3 becomes 17.00" in done.stdout
    assert "without a submission, left as they were (1):\n  Absent (105)" in done.stdout
    assert "without a student (3):\n  11 Same Name\n  12 =Same Name\n  999 dropped" in done.stdout
    assert "Unreadable uploads, left as they were (1):\n  Unreadable, Ünï (103)" in done.stdout
    with zipfile.ZipFile(tmp_path / "marks-feedback.zip") as archive:
        notebooks = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    assert {
        name: each["cells"][0]["source"].split("\n")[0] for name, each in notebooks.items()
    } == {
        "namesame_101_1_mastermind.ipynb": "# Mastermind: 10 of 100",
        "namesame_102_2_mastermind.ipynb.txt.ipynb": "# Mastermind: 85 of 100",
        "unreadable_103_3_mastermind.ipynb": "# Mastermind: not graded",
    }
    for notebook in notebooks.values():
        nbformat.validate(notebook)


@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-8-sig", {}), ("cp1252", {"quoting": csv.QUOTE_ALL}), ("utf-16", {"delimiter": "\t"})],
)
def test_a_gradebook_saved_again_by_excel(graded, tmp_path, encoding, options):
    resaved = CANVAS.replace("20.00", "20")
    template = as_csv([*rows(resaved), [""] * 8], **options).encode(encoding)
    assert rows(export(graded, tmp_path, "canvas", template)[1]) == with_marks(
        resaved, 6, CANVAS_MARKS
    )


def test_semicolons_get_decimal_commas(graded, tmp_path):
    template = as_csv(rows(CANVAS), delimiter=";").replace(".00", ",00")
    written = rows(export(graded, tmp_path, "canvas", template.encode())[1], ";")
    assert [row[6] for row in written[3:]] == [mark.replace(".", ",") for mark in CANVAS_MARKS]


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (CANVAS.replace("Mastermind (8)", "Week 3 (8)"), "no column for mastermind. Give --column"),
        (CANVAS.replace("Mastermind Arena", "mastermind"), "several columns"),
        (CANVAS.replace(",101,", ",1.01E+14,"), "which a spreadsheet has rounded"),
        (CANVAS.replace("20.00", ""), "gives no Points Possible"),
        (CANVAS.replace("Points Possible", ""), "has no row named Points Possible"),
        (MOODLE, "is not a Canvas gradebook export"),
    ],
)
def test_a_doubtful_template_is_refused(graded, tmp_path, template, words):
    assert words in export(graded, tmp_path, "canvas", template.encode(), status=1)[0].stderr
    assert not (tmp_path / "marks.csv").exists()


def test_the_column_can_be_named(graded, tmp_path):
    template = CANVAS.replace("Mastermind (8)", "Week 3 (8)")
    written = export(graded, tmp_path, "canvas", template.encode(), "--column", "Week 3")[1]
    assert rows(written) == with_marks(template, 6, CANVAS_MARKS)


def test_moodle_and_its_feedback_zip(graded, tmp_path):
    # Participant 101 must not get the marks of Canvas's user 101.
    written = export(graded, tmp_path, "moodle", MOODLE.encode("utf-8-sig"))[1]
    assert rows(written) == with_marks(MOODLE, 4, ["30.00", "37.50", ""])
    with zipfile.ZipFile(tmp_path / "marks-feedback.zip") as archive:
        pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
        assert (
            archive.namelist()[0] == "Same Name_11_assignsubmission_file_/mastermind-feedback.html"
        )
    assert '"score">60 ' in pages["11"]
    assert '"score">75 ' in pages["12"]


def test_a_maximum_that_a_spreadsheet_wrote_with_an_exponent(graded, tmp_path):
    template = MOODLE.replace("50.00", "5.0E+01")
    assert rows(export(graded, tmp_path, "moodle", template.encode())[1])[1][4] == "30.00"


def test_a_translated_moodle_worksheet(graded, tmp_path):
    header = "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar"
    body = (
        MOODLE.split("\n", 1)[1]
        .replace("Participant ", "Teilnehmer/in")
        .replace("50.00", '"50,00"')
    )
    written = export(graded, tmp_path, "moodle", f"{header}\n{body}".encode())[1]
    assert rows(written) == with_marks(f"{header}\n{body}", 4, ["30,00", "37,50", ""])


def test_the_plain_csv_has_blanks_not_zeros_and_no_formulas(graded, tmp_path):
    with formgrader(graded) as gradebook:
        gradebook.update_or_create_student("@absent")
    pegboard(graded, "export", NAME, "--to", "csv", "-o", tmp_path / "marks.csv")
    text = (tmp_path / "marks.csv").read_text("utf-8-sig")
    table = {row["student"]: row for row in csv.DictReader(text.splitlines())}
    assert (table["102"]["score"], table["102"]["play_mastermind"]) == ("85", "0")
    assert (table["103"]["score"], table["103"]["status"]) == ("", "unreadable")
    assert (table["'@absent"]["score"], table["'@absent"]["status"]) == ("", "no submission")
    assert table["12"]["name"] == "'=Same Name"


def test_another_class_s_gradebook_is_refused(graded, tmp_path):
    strangers = CANVAS.replace(",10", ",70").replace("by_login@", "other@").encode()
    done, _ = export(graded, tmp_path, "canvas", strangers, status=1)
    assert "template.csv lists none of the students graded for mastermind" in done.stderr
    assert not (tmp_path / "marks.csv").exists()
