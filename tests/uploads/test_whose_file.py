"""Whose each file is, and which of a student's files counts."""

import json

import nbformat
import pytest
from nbconvert import ScriptExporter

from pegboard.course.notebooks import filled_in
from pegboard.gradebook.notes import Note
from pegboard.grading.prepare import todays_template
from pegboard.support.text import decode
from pegboard.uploads.collect import take_in
from pegboard.uploads.submissions import files_of, load
from tests.helpers import edited, grade_paths, pegboard, released, solved
from tests.repair.accidents import SCRIPTS
from tests.uploads.zips import NAME, scores, worth, write_zip, zipped

pytestmark = pytest.mark.slow
UNTOUCHED = json.dumps(released(NAME)).encode()
HELPERS = b"def alike(a, b):\n    return a == b\n"
IMPORTING = json.dumps(
    edited(solved(NAME), "black_pins", lambda text: f"import helpers\n{text}")
).encode()
OTHER_ANSWER = json.dumps(solved(NAME, black_pins="def black_pins(a, b):\n    return 9")).encode()
PROGRAM = """\
import random
secret = random.choice(["RED", "BLUE"])
mine = input("Your color? ")
if mine == secret:
    print("Right")
else:
    print("Wrong")
"""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def grade_zip(course, files):
    return grade_paths(course, NAME, write_zip(course.root.parent / "class.zip", files))


def listed(results):
    return {student for student, each in results.items() if each["attention"]}


def loaded(course, *paths, student=None):
    template = todays_template(course, course.assignment(NAME))
    students = take_in(course, NAME, paths, print, student)
    return {each: load(course, template, each) for each in students}


def test_an_untouched_release_never_beats_an_attempt(course):
    pair = {"mastermind-mine.ipynb": worth(100), "mastermind.ipynb": UNTOUCHED}
    files = {
        "canvas_101_9001_mastermind-mine.ipynb": worth(100),
        "canvas_101_9002_mastermind.ipynb": UNTOUCHED,
        "nested_102_9003_work.zip": zipped(pair),
        "blank_103_9004_mastermind.ipynb": UNTOUCHED,
        **{f"Moodle_11_assignsubmission_file/{name}": pair[name] for name in pair},
    }
    for name, content in pair.items():
        write(course.student_folder("submitted", "collected", NAME) / name, content)
    grade_zip(course, files)
    grade_paths(course, NAME, write_zip(course.root.parent / "own_zip.zip", pair))
    results = grade_paths(course, NAME)
    assert scores(results) == {"103": 0} | dict.fromkeys(
        ["101", "102", "11", "collected", "own_zip"], 100
    )
    assert not listed(results)


def test_blackboard_s_latest_attempt_counts(course):
    early, late = "attempt_2026-10-03-09-00-00", "attempt_2026-10-04-08-00-00"
    results = grade_zip(
        course,
        {
            f"lab_2_20231234_{late}_a.ipynb": worth(10),
            f"lab_2_20231234_{early}_b (2).ipynb": worth(50),
            f"lab_2_20231234_{early}.txt": b"Name: Tried Twice (20231234)\nAssignment: lab_2\n",
            f"lab_2_20231235_{early}_a.ipynb": worth(20),
            f"lab_2_text_only_{early}.txt": b"Name: Text Only (text_only)\nAssignment: lab_2\n",
            f"lab_2_then_pdf_{early}_a.ipynb": worth(30),
            f"lab_2_then_pdf_{late}_a.pdf": b"%PDF",
        },
    )
    assert scores(results) == {"20231234": 10, "20231235": 20, "text_only": None, "then_pdf": 30}
    assert results["20231234"]["name"] == "Tried Twice"
    assert listed(results) == {"text_only", "then_pdf"}


@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace_has_one_student_for_each_user_id(course, joint):
    results = grade_zip(
        course,
        {
            f"501-77 - Same Name - Oct 3, 2026 915 PM{joint}a.ipynb": worth(10),
            f"501-77 - Same Name - Oct 3, 2026 1015 AM{joint}a.ipynb": worth(50),
            f"502-77 - Same Name - 10 October, 2026 0915{joint}a - b.ipynb": worth(20),
            f"502-77 - Same Name - 9 October, 2026 2315{joint}a - b.ipynb": worth(50),
            "index.html": b"<html>",
        },
    )
    assert scores(results) == {"501": 10, "502": 20}
    assert not listed(results)


def test_a_folder_is_a_student_and_a_doubtful_choice_is_listed(course):
    files = {"twice/hw2.ipynb": worth(100), "twice/hw2_backup.ipynb": OTHER_ANSWER}
    results = grade_zip(course, files | {"once/homework.ipynb": worth(30)})
    assert scores(results) == {"twice": 100, "once": 30}
    assert listed(results) == {"twice"}
    assert "hw2_backup.ipynb came with it" in results["twice"]["attention"][0]


def test_hidden_names_and_missing_extensions_are_graded(course):
    files = {
        ". Mononym_102_assignsubmission_file_/a.ipynb": worth(10),
        "No Extension_103_assignsubmission_file_/mastermind": worth(20),
        "No Extension_103_assignsubmission_file_/older.py": HELPERS,
        "Only Extension_104_assignsubmission_file_/.ipynb": worth(30),
    }
    assert scores(grade_zip(course, files)) == {"102": 10, "103": 20, "104": 30}
    files = {"bare": worth(10), "dotted/.ipynb": worth(20), "photo.png": b"\x89PNG"}
    assert scores(grade_zip(course, files)) == {"bare": 10, "dotted": 20}
    errors = pegboard(course, "grade", NAME, course.root.parent / "class.zip").stderr
    assert "Left out, as neither notebooks nor code: photo.png" in errors


def test_a_second_file_named_for_the_assignment_is_refused(course, tmp_path):
    first = write(tmp_path / "first/mastermind.ipynb", worth(10))
    second = write(tmp_path / "second/mastermind.ipynb", worth(20))
    assert "--student ID" in pegboard(course, "grade", NAME, first, second, status=1).stderr
    assert not course.folder("submitted").exists()
    assert scores(grade_paths(course, NAME, first)) == {"mastermind": 10}
    assert "--student ID" in pegboard(course, "grade", NAME, second, status=1).stderr
    assert scores(grade_paths(course, NAME, second, "--student", "second")) == {"second": 20}
    assert scores(grade_paths(course, NAME, first)) == {"mastermind": 10}


@pytest.mark.parametrize(
    ("filename", "student"),
    [
        ("alone_101_9001_mastermind.ipynb", "101"),
        ("alone_101_9001_2026_hw.ipynb", "101"),
        ("group_1_101_9001_mastermind.ipynb", "101"),
        ("group_1_LATE_101_9001_mastermind.ipynb", "101"),
        ("red_12_101_9001_mastermind.ipynb", "101"),
        ("hw_1_2_someone.ipynb", "hw_1_2_someone"),
        ("mastermind_2_20231234_a.ipynb", "mastermind_2_20231234_a"),
        ("dated_2026_10_03.ipynb", "dated_2026_10_03"),
    ],
)
def test_one_file_with_a_canvas_name(course, tmp_path, filename, student):
    assert take_in(course, NAME, [write(tmp_path / filename, worth(10))], print) == [student]


def test_a_notebook_too_large_to_read_is_kept_when_an_upload_comes(course, tmp_path):
    folder = course.student_folder("submitted", "large", NAME)
    write(folder / f"{NAME}.ipynb", bytes(51_000_000))
    results = grade_paths(course, NAME, write(tmp_path / "large.ipynb", worth(10)))
    assert (scores(results), listed(results)) == ({"large": 10}, set())
    assert 51_000_000 in [path.stat().st_size for path in folder.rglob("*.ipynb")]


def test_a_program_without_functions_is_listed_and_its_student_is_told(course):
    blank = released(NAME)
    notebooks = {
        "in_an_answer": filled_in(blank, {"play_mastermind": PROGRAM}),
        "in_scratch": edited(blank, "scratch", lambda _: PROGRAM),
        "experiment": edited(blank, "scratch", lambda _: "print(1 + 1)"),
        "solved_too": edited(solved(NAME), "scratch", lambda _: PROGRAM),
    }
    files = {f"{name}.ipynb": json.dumps(each).encode() for name, each in notebooks.items()}
    results = grade_zip(course, files | {"script.py": PROGRAM.encode()})
    assert listed(results) == {"in_an_answer", "in_scratch", "script"}
    for student in listed(results):
        page = (course.student_folder("feedback", student, NAME) / f"{NAME}.html").read_text(
            "utf-8"
        )
        assert "code must stand in the functions" in page
        assert "Ask if" not in page


def test_a_later_program_does_not_pass_for_a_module(course):
    grade_zip(course, {"again_101_9001_a.ipynb": worth(10)})
    results = grade_zip(course, {"again_101_9002_game.py": PROGRAM.encode()})
    assert "The latest upload was not used: again_101_9002" in results["101"]["attention"][0]


def test_our_examples_in_an_exported_script_are_not_the_student_s_errors(course):
    notebook = solved(NAME)
    files = {
        "jupyter.py": ScriptExporter().from_notebook_node(nbformat.from_dict(notebook))[0].encode(),
        "colab.py": SCRIPTS["colab_script"][1](notebook),
    }
    for result in grade_zip(course, files).values():
        assert result["score"] == 100
        assert [note for note in result["notes"] if "crashed" in note or "copied" in note] == []


def test_the_instructor_s_choice_counts_over_the_lms_and_keeps_its_identity(course, tmp_path):
    download = write_zip(tmp_path / "canvas.zip", {"emailed_101_9001_a.ipynb": worth(50)})
    grade_paths(course, NAME, download)
    write(course.student_folder("submitted", "101", NAME) / f"{NAME}.ipynb", worth(30))
    emailed = write(tmp_path / "mastermind.ipynb", worth(10))
    assert scores(grade_paths(course, NAME, emailed, "--student", "101")) == {"101": 10}
    results = grade_paths(course, NAME, download)
    assert (scores(results), listed(results)) == ({"101": 10}, set())
    assert loaded(course)["101"].lms == {
        "lms": "canvas",
        "name": "emailed",
        "filename": "emailed_101_9001_a.ipynb",
    }
    results = grade_zip(course, {"emailed_101_9002_b.ipynb": worth(20)})
    assert scores(results) == {"101": 10}
    assert "9002_b.ipynb came after" in results["101"]["attention"][0]
    results = grade_paths(course, NAME, tmp_path / "class.zip", "--student", "101")
    assert (scores(results), listed(results)) == ({"101": 20}, set())


def test_student_is_refused_for_a_class_or_a_path(course, tmp_path):
    files = {"one_101_9001_a.ipynb": worth(10), "two_102_9002_a.ipynb": worth(20)}
    download = write_zip(tmp_path / "canvas.zip", files)
    for student, words in {"101": "uploads of 2 students", "../up": "cannot name a folder"}.items():
        done = pegboard(course, "grade", NAME, download, "--student", student, status=1)
        assert words in done.stderr
    assert not course.folder("submitted").exists()


@pytest.mark.parametrize(
    ("notebook", "module"),
    [
        ("101/hw.ipynb", "101/helpers.py"),
        ("101.ipynb", "helpers.py"),
        ("sent/101/mastermind/mastermind.ipynb", "sent/101/mastermind/helpers.py"),
        ("user_101_9001_a.ipynb", "user_101_9002_helpers-1.py"),
        ("User_101_assignsubmission_file_a.ipynb", "User_101_assignsubmission_file_helpers.py"),
        (
            "t_101_attempt_2026-10-03-09-00-00_a.ipynb",
            "t_101_attempt_2026-10-03-09-00-00_helpers.py",
        ),
        (
            "101-7 - User - Oct 3, 2026 915 PM - a.ipynb",
            "101-7 - User - Oct 3, 2026 915 PM - helpers.py",
        ),
    ],
)
@pytest.mark.parametrize("nested", [False, True])
def test_a_module_comes_with_its_notebook(course, tmp_path, notebook, module, nested):
    files = {notebook: IMPORTING, module: HELPERS}
    if nested:
        inner = zipped({"work/a.ipynb": IMPORTING, "work/helpers.py": HELPERS})
        files = {notebook.replace(".ipynb", ".zip"): inner}
    submissions = loaded(course, write_zip(tmp_path / "class.zip", files))
    assert {s: each.modules for s, each in submissions.items()} == {"101": {"helpers.py": HELPERS}}
    assert submissions["101"].notes == [Note("The notebook can import: helpers.py.")]
    assert (course.student_folder("submitted", "101", NAME) / "helpers.py").read_bytes() == HELPERS
    assert HELPERS in [path.read_bytes() for path in files_of(course, NAME, "101")] or nested


def test_modules_follow_the_latest_upload_and_a_correction(course, tmp_path):
    folder, copy = "User_11_assignsubmission_file", course.folder("submitted") / "11" / NAME

    def hand_in(day, files):
        files = {f"{folder}/{name}": content for name, content in files.items()}
        download = write_zip(tmp_path / "moodle.zip", files, time=(2026, 3, day, 0, 0, 0))
        return loaded(course, download)["11"].modules

    hand_in(1, {"a.ipynb": worth(10), "helpers.py": HELPERS, "random.py": b"x = 1"})
    assert hand_in(2, {"a.ipynb": IMPORTING, "helpers.py": HELPERS}) == {"helpers.py": HELPERS}
    assert [path.name for path in copy.glob("*.py")] == ["helpers.py"]
    write(copy / "helpers.py", b"corrected = True")
    for _ in range(2):
        submission = loaded(course)["11"]
        assert (submission.modules, [note for note in submission.notes if note.needs_person]) == (
            {"helpers.py": b"corrected = True"},
            [],
        )


@pytest.mark.parametrize(
    "text", ["print('🎉⚫⚪⚫⚪→←')", "# coding: latin-1\nx = 'é'", "\x1b[0m\x07", ""]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_read_as_something_else(text, encoding):
    assert decode(text.encode(encoding)) == text
