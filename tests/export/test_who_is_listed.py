"""Each person has one row, and one whom the instructor has left out has none."""

import csv
import io
import json

import pytest

from pegboard.export import moodle
from pegboard.export.fill import fill
from pegboard.export.spreadsheet import marks_csv
from pegboard.gradebook.results import Result
from pegboard.support.errors import PegboardError
from pegboard.support.tables import as_csv, read_columns
from tests.helpers import formgrader, grade_paths, nbgrader, pegboard, solved, source, text_of
from tests.uploads.zips import NAME, scores, worth, write_zip

FIRST = "rock_paper_scissors"


def exported(course):
    pegboard(course, "export", NAME, "--to", "csv")
    with (course.root / f"{NAME}-csv.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: (row["name"], row["score"]) for row in csv.DictReader(file)}


def term_report(course):
    pegboard(course, "report")
    return text_of((course.root / "reports/term-report.html").read_text("utf-8"))


@pytest.mark.slow
def test_a_moodle_partner_without_an_upload_has_one_row(course, tmp_path):
    with formgrader(course) as gradebook:
        gradebook.update_or_create_student("login", first_name="By", last_name="Login")
    first = json.dumps(solved(FIRST)).encode()
    names = {11: "Has Upload", 12: "By Login", 13: "By Name", 14: "By Number", 15: "Has Left"}
    files = {f"{name}_{key}_assignsubmission_file/a.ipynb": first for key, name in names.items()}
    grade_paths(course, FIRST, write_zip(tmp_path / "first.zip", files))
    (tmp_path / "groups.csv").write_text("group,student\n1,21\n1,login\n1,By Name\n1,14")
    files = {"Has Upload_21_assignsubmission_file/a.ipynb": worth(10)}
    files["Works Alone_31_assignsubmission_file/a.ipynb"] = worth(20)
    second = write_zip(tmp_path / "second.zip", files)
    grade_paths(course, NAME, second, "--groups", tmp_path / "groups.csv")

    assert exported(course) == {
        "21": ("Has Upload", "10"),
        "login": ("By Login", "10"),
        "By Name": ("", "10"),
        "14": ("By Number", "10"),
        "31": ("Works Alone", "20"),
        "15": ("Has Left", ""),
    }
    page = term_report(course)
    assert [name for name in names.values() if page.count(name) != page.count("Has Upload")] == [
        "Has Left"
    ]

    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 23,By Name,,100"
    )
    pegboard(course, "export", NAME, "--to", "moodle", "--template", tmp_path / "sheet.csv")
    assert "By Name,10.00" in (course.root / f"{NAME}-moodle.csv").read_text()


def test_an_absent_namesake_keeps_their_row():
    results = [Result("11", 100, name="Same Name", lms="moodle", lms_name="Same Name")]
    roster = dict.fromkeys(["11", "first", "second"], "Same Name")
    assert marks_csv(source(NAME), results, roster).count(b"no submission") == 2


@pytest.mark.slow
def test_a_removed_student_stays_out_until_a_new_upload(course, tmp_path):
    files = {"stays.ipynb": worth(10), "dropout.ipynb": worth(20)}
    download = write_zip(tmp_path / "class.zip", files)
    (tmp_path / "groups.csv").write_text("group,student\n1,dropout\n1,partner")
    grade_paths(course, NAME, download, "--groups", tmp_path / "groups.csv")
    nbgrader(course, "db", "student", "remove", "dropout", "--force")
    assert exported(course) == {"stays": ("", "10"), "partner": ("", "")}
    assert "of dropout, who is not graded" in (course.root / f"{NAME}-csv.csv").read_text()
    done = pegboard(course, "grade", NAME, download)
    assert "dropout was removed from the gradebook, and is not graded" in done.stderr
    assert "dropout" not in term_report(course)

    done = pegboard(course, "grade", NAME, write_zip(download, {"dropout.ipynb": worth(30)}))
    assert "is back in it because of a new upload" in done.stderr
    assert exported(course)["dropout"] == ("", "30")


@pytest.mark.slow
def test_a_partner_given_by_number_is_known_once_the_worksheet_was_seen(course, tmp_path):
    first = json.dumps(solved(FIRST)).encode()
    names = {11: "Has Upload", 12: "The Partner"}
    files = {f"{name}_{key}_assignsubmission_file/a.ipynb": first for key, name in names.items()}
    grade_paths(course, FIRST, write_zip(tmp_path / "first.zip", files))
    (tmp_path / "groups.csv").write_text("group,student\n1,21\n1,22")
    files = {"Has Upload_21_assignsubmission_file/a.ipynb": worth(10)}
    second = write_zip(tmp_path / "second.zip", files)
    grade_paths(course, NAME, second, "--groups", tmp_path / "groups.csv")
    (tmp_path / "sheet.csv").write_text(
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 22,The Partner,,100"
    )
    pegboard(course, "export", NAME, "--to", "moodle", "--template", tmp_path / "sheet.csv")
    assert exported(course) == {"21": ("Has Upload", "10"), "22": ("The Partner", "10")}
    assert "Stopped handing in (0)" in term_report(course)


@pytest.mark.slow
def test_an_excluded_student_gets_no_mark(course, tmp_path):
    files = {"stays.ipynb": worth(10), "auditor.ipynb": worth(20)}
    grade_paths(course, NAME, write_zip(tmp_path / "class.zip", files))
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.CourseDirectory.student_id_exclude = 'auditor,tutor'\n")
    download = write_zip(tmp_path / "class.zip", files | {"tutor.ipynb": worth(30)})
    assert scores(grade_paths(course, NAME, download)) == {"stays": 10}
    assert "tutor is in c.CourseDirectory" in pegboard(course, "grade", NAME).stderr
    assert list(exported(course)) == ["stays"]
    assert "auditor" not in term_report(course)


ENGLISH = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)"
TRANSLATED = "ID,Name,Bewertung,Bestwertung,Änderbar,Bewertet"


@pytest.mark.parametrize(
    ("header", "yes", "no", "written"),
    [
        (ENGLISH, "Yes", "No", ["1", "3"]),
        (TRANSLATED, "Ja", "Nein", ["1", "3"]),
        (TRANSLATED, "はい", "いいえ", ["1", "2", "3"]),
    ],
)
def test_a_grade_that_moodle_will_not_change_is_named(tmp_path, header, yes, no, written):
    students = {"1": ("Open", yes), "2": ("Locked", no), "3": ("Open Too", yes)}
    lines = [f"Participant {key},{name},,100,{lock},-" for key, (name, lock) in students.items()]
    (tmp_path / "sheet.csv").write_text("\n".join([header, *lines]), encoding="utf-8")
    results = [Result(key, 100, lms="moodle", lms_name=name) for key, (name, _) in students.items()]
    filled = fill(moodle.read_template(tmp_path / "sheet.csv", None), results)
    assert list(filled.written) == written
    ((remark, named),) = filled.remarks.items()
    assert "cannot be changed" in remark
    assert named == ["Locked (2)"]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("text", ["a;=1+1", 'a;"=1+1', "a; @b", "a\t+1", "a\n-1", "=1;=2"])
def test_no_separator_makes_a_formula_of_a_student_s_text(tmp_path, text, delimiter):
    content = as_csv(["student", "name"], [{"student": "1", "name": text}])
    for row in csv.reader(io.StringIO(content.decode(), newline=""), delimiter=delimiter):
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in row)
    (tmp_path / "sheet.csv").write_bytes(content)
    assert read_columns(tmp_path / "sheet.csv", "student", "name") == [["1", text]]


@pytest.mark.parametrize(("comment", "encoding"), [("Dobře", "cp1250"), ("Słabo", "cp1250")])
def test_a_sheet_whose_letters_depend_on_the_country_is_refused(tmp_path, comment, encoding):
    (tmp_path / "sheet.csv").write_text(f"student;comment\n1;{comment}", encoding=encoding)
    with pytest.raises(PegboardError, match=f"not Unicode.*{comment}.*Save it as CSV UTF-8"):
        read_columns(tmp_path / "sheet.csv", "student", "comment")


def test_a_sheet_with_only_windows_punctuation_is_read(tmp_path):
    comment = "It\u2019s \u201cfine\u201d"
    (tmp_path / "sheet.csv").write_text(f"student,comment\n1,{comment}", encoding="cp1252")
    assert read_columns(tmp_path / "sheet.csv", "student", "comment") == [["1", comment]]
