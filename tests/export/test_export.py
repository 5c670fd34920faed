import csv
import io
import json
import shutil
import zipfile

import nbformat
import pytest

from pegboard.course.folder import Course
from tests.helpers import formgrader, grade_paths, pegboard, query, solved
from tests.uploads.zips import NAME, worth, write_zip, zipped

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
FOR_CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Mastermind (8)
    Points Possible,,,,,20.00
"Name, Same",101,007,first,A,2.00
"Name, Same",102,008,second,A,17.00
By Login,106,012,by_login@example.invalid,A,10.00
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Same Name,a@example.invalid,Submitted,,50.00,Yes,"Sunday, 1 March 2026",-,"two
lines"
Participant 12,Same Name,b@example.invalid,Submitted,,50.00,Yes,-,-,
Participant 101,Absent,c@example.invalid,No submission,,50.00,Yes,-,-,
"""
TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 7,Blue One,Submitted,Team Blue,,100.00,-
Participant 8,Red One,Submitted,Team_Red,,100.00,-
Participant 9,Red Two,Submitted,Team_Red,,100.00,-
Participant 10,Idle One,No submission,Team Idle,,100.00,-
Participant 11,No Team,Submitted,Default group,,100.00,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Total [Total Pts: up to 30 Score]\
 |1","Mastermind [Total Pts: 20 Score] |22","Mastermind Arena [Total Pts: 10 Score] |23"
"Underscore","With","de_login","001","2026-10-03 21:15:00","3.00","Needs Grading","3.00"
"Underscore","Without","login","002","2026-10-03 21:15:00","","",""
"Login","By","by_login","003","","","",""
"""


@pytest.fixture(scope="module")
def graded(registered_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    course = Course.open(shutil.copytree(registered_course.root, folder / "course"))
    canvas = {
        "namesame_101_1_mastermind.ipynb": worth(10),
        "namesame_102_2_mastermind.ipynb.json": worth(85),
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


def for_moodle(template, *marks):
    """The first rows with their marks, and without the last column: the feedback comments."""
    header, *body = rows(template)
    return [header[:-1], *([*r[:4], m, *r[5:-1]] for r, m in zip(body, marks, strict=False))]


def feedback_zip(folder):
    with zipfile.ZipFile(folder / "marks-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas_gets_scaled_marks_and_no_cell_that_could_undo_another(graded, tmp_path):
    done, written = export(graded, tmp_path, "canvas", CANVAS.encode())
    assert rows(written) == rows(FOR_CANVAS)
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
        "namesame_102_2_mastermind.ipynb.json": "# Mastermind: 85 of 100",
        "unreadable_103_3_mastermind.ipynb": "# Mastermind: not graded",
    }
    for notebook in notebooks.values():
        nbformat.validate(notebook)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-8-sig", {}), ("cp1252", {"quoting": csv.QUOTE_ALL}), ("utf-16", {"delimiter": "\t"})],
)
def test_a_gradebook_saved_again_by_excel(graded, tmp_path, encoding, options):
    resaved = CANVAS.replace("20.00", "20")
    template = as_csv([*rows(resaved), [""] * 8], **options).encode(encoding)
    assert rows(export(graded, tmp_path, "canvas", template)[1]) == rows(
        FOR_CANVAS.replace("20.00", "20")
    )


def test_semicolons_get_decimal_commas(graded, tmp_path):
    template = as_csv(rows(CANVAS), delimiter=";").replace(".00", ",00")
    written = rows(export(graded, tmp_path, "canvas", template.encode())[1], ";")
    assert [row[5] for row in written[2:]] == ["2,00", "17,00", "10,00"]


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (CANVAS.replace("Mastermind (8)", "Week 3 (8)"), "no column for mastermind. Give --column"),
        (CANVAS.replace("Mastermind Arena", "mastermind"), "several columns"),
        (CANVAS.replace(",101,", ",1.01E+14,"), "which a spreadsheet has rounded"),
        (CANVAS.replace("20.00", ""), "gives no Points Possible"),
        (CANVAS.replace("Points Possible", ""), "has no row named Points Possible"),
        (CANVAS.replace("20.00", '"1,000"'), "gives the maximum as 1,000"),
        (MOODLE, "is not a Canvas gradebook export"),
    ],
)
def test_a_doubtful_template_is_refused(graded, tmp_path, template, words):
    assert words in export(graded, tmp_path, "canvas", template.encode(), status=1)[0].stderr
    assert not (tmp_path / "marks.csv").exists()


def test_the_column_can_be_named(graded, tmp_path):
    template = CANVAS.replace("Mastermind (8)", "Week 3 (8)")
    written = export(graded, tmp_path, "canvas", template.encode(), "--column", "Week 3")[1]
    assert rows(written) == rows(FOR_CANVAS.replace("Mastermind", "Week 3"))


def test_moodle_and_its_feedback_zip(graded, tmp_path):
    # Participant 101 must not get the marks of Canvas's user 101.
    done, written = export(graded, tmp_path, "moodle", MOODLE.encode("utf-8-sig"))
    assert 'upload the worksheet first, and tick "Allow updating records' in done.stdout
    assert rows(written) == for_moodle(MOODLE, "30.00", "37.50")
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
    assert rows(written) == for_moodle(f"{header}\n{body}", "30,00", "37,50")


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


def test_canvas_s_not_assigned_is_left_like_excused(graded, tmp_path):
    written = export(graded, tmp_path, "canvas", CANVAS.replace("EX", "N/A").encode())[1]
    assert rows(written) == rows(FOR_CANVAS)


@pytest.mark.parametrize("name", ["Иванов", "Иванов, Иван Петрович"])
def test_a_template_in_windows_1251(graded, tmp_path, name):
    template = CANVAS.replace("Ünï", "Uni").replace("Name, Same", name).encode("cp1251")
    done, written = export(graded, tmp_path, "canvas", template)
    assert rows(written) == rows(FOR_CANVAS.replace("Name, Same", name))
    assert "template.csv is not Unicode, and was read as cp1251" in done.stdout


def test_too_little_windows_1251_to_tell_is_refused(graded, tmp_path):
    template = CANVAS.replace("Ünï", "Ли").encode("cp1251")
    errors = export(graded, tmp_path, "canvas", template, status=1)[0].stderr
    assert "template.csv is not Unicode" in errors


@pytest.mark.slow
def test_canvas_feedback_is_of_the_type_and_name_of_the_latest_attachment(course, tmp_path):
    script = b"def black_pins(guess, code):\n    return 0"
    first = {
        "zip_101_1_work.zip": zipped({"a.ipynb": worth(10)}),
        "script_102_2_game.py": script,
        "again_103_3_first.ipynb": worth(20),
        "pdf_105_5_printed.pdf": b"%PDF",
    }
    late = write_zip(tmp_path / "late.zip", {"again_103_9_cut_off.ipynb": b"{"})
    grade_paths(course, NAME, write_zip(tmp_path / "first.zip", first), late)
    done, _ = export(course, tmp_path, "canvas", CANVAS.encode())
    files = feedback_zip(tmp_path)
    with zipfile.ZipFile(io.BytesIO(files.pop("zip_101_1_work.zip"))) as archive:
        assert b'"score">10 ' in archive.read("mastermind-feedback.html")
    returned = files.pop("script_102_2_game.py")
    compile(returned, "game.py", "exec")
    assert returned.startswith(b"# Mastermind: ")
    assert script in returned
    assert list(files) == ["again_103_9_cut_off.ipynb"]
    assert "yourself (1):\n  105 pdf" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "header", [TEAMS.split("\n")[0], "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Bewertet"]
)
def test_every_member_of_a_moodle_team_gets_its_mark(course, tmp_path, header):
    files = {
        "Team Red_7_assignsubmission_file/a.ipynb": worth(10),
        "Team Blue_8_assignsubmission_file/a.ipynb": worth(20),
        "Team Gone_10_assignsubmission_file/a.ipynb": worth(30),
        "Default group_assignsubmission_file/a.ipynb": worth(50),
    }
    grade_paths(course, NAME, write_zip(tmp_path / "teams.zip", files))
    template = "\n".join([header, *TEAMS.split("\n")[1:]])
    done, written = export(course, tmp_path, "moodle", template.encode())
    assert {row[1]: row[4] for row in rows(written)[1:]} == {
        "Blue One": "20.00",
        "Red One": "10.00",
        "Red Two": "10.00",
        "No Team": "50.00",
    }
    assert "without a student (1):\n  10 Team Gone" in done.stdout
    pages = {name.split("_assign")[0]: page for name, page in feedback_zip(tmp_path).items()}
    assert pages.keys() == {"Team Red_7", "Team Blue_8"}
    assert b'"score">10 ' in pages["Team Red_7"]


def test_moodle_gets_no_mark_above_its_maximum(course, tmp_path):
    files = {"Same Name_11_assignsubmission_file/a.ipynb": worth(100)}
    grade_paths(course, NAME, write_zip(tmp_path / "moodle.zip", files))
    query(course, "UPDATE grade SET extra_credit = 4 WHERE id = (SELECT min(id) FROM grade)")
    done, written = export(course, tmp_path, "moodle", MOODLE.encode())
    assert rows(written) == for_moodle(MOODLE, "50.00")
    assert "lowered to it (1):\n  Same Name (11): 52" in done.stdout


@pytest.mark.slow
def test_blackboard_in_both_of_its_forms(course, tmp_path):
    # Alone and without a receipt, this name does not tell where the title ends.
    files = {"lab_2_de_login_attempt_2026-10-03-21-15-00_a.ipynb": worth(10)}
    (tmp_path / "by_login.ipynb").write_bytes(worth(50))
    grade_paths(course, NAME, write_zip(tmp_path / "bb.zip", files), tmp_path / "by_login.ipynb")
    for template in (
        BLACKBOARD.encode("utf-8-sig"),
        as_csv(rows(BLACKBOARD), delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
    ):
        assert rows(export(course, tmp_path, "blackboard", template)[1]) == [
            [*rows(BLACKBOARD)[0][:4], "Mastermind [Total Pts: 20 Score] |22"],
            ["Underscore", "With", "de_login", "001", "2.00"],
            ["Login", "By", "by_login", "003", "10.00"],
        ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("template", "words"),
    [
        (BLACKBOARD.replace(" |22", "").replace(" |23", ""), "with its column ids"),
        (BLACKBOARD.replace("20 Score", "20 Letter"), "does not take points"),
        (BLACKBOARD.replace("20 Score", "1,000 Score"), "gives the maximum as 1,000"),
    ],
)
def test_a_doubtful_blackboard_template_is_refused(graded, tmp_path, template, words):
    assert words in export(graded, tmp_path, "blackboard", template.encode(), status=1)[0].stderr


@pytest.mark.slow
def test_control_characters_are_spelled_out_in_every_file(course, tmp_path):
    answer = "raise ValueError('a\\x1b[2J\\x00\\u202e')\ndef black_pins(g, c): pass  # \u202e\x1b"
    notebook = json.dumps(solved(NAME, black_pins=answer)).encode()
    files = {"Turned\u202e\x1b_11_assignsubmission_file/a.ipynb": notebook}
    grade_paths(course, NAME, write_zip(tmp_path / "moodle.zip", files))
    pegboard(course, "export", NAME, "--to", "csv", "-o", tmp_path / "marks.csv")
    pegboard(course, "report", NAME)
    page = course.student_folder("feedback", "11", NAME) / f"{NAME}.html"
    cells = json.loads(page.with_suffix(".ipynb").read_bytes())["cells"]
    paths = page, tmp_path / "marks.csv", course.root / f"reports/{NAME}.html"
    for text in ["".join(c["source"] for c in cells), *(p.read_text("utf-8") for p in paths)]:
        assert not {"\x1b", "\0", "\u202e"} & set(text)
        assert "\\u202e" in text
