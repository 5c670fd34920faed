"""Whose each upload is. No student's marks may ever reach another."""

import random
import resource
import shutil
import struct
import unicodedata
import zipfile

import pytest

from pegboard.course.notebooks import save
from tests.helpers import grade_paths, pegboard, solved
from tests.repair.accidents import damaged
from tests.uploads.zips import NAME, scores, worth, write_zip, zipped

pytestmark = pytest.mark.slow


def test_a_canvas_zip_and_a_late_second_one(course, tmp_path):
    first = {
        "samename_101_9001_mastermind.ipynb": worth(10),
        "samename_102_9002_Copy of mastermind (1).ipynb": worth(20),
        "samename_102_9003_mastermind.pdf": b"%PDF",
        "любоеимя_103_9004_hw_1_2.ipynb": worth(30),
        "twice_104_9005_mastermind.ipynb": worth(10),
        "twice_104_9006_mastermind-1.ipynb": worth(50),
        "nested_105_9007_work.zip": zipped({"work/mastermind.ipynb": worth(60), "work/a.txt": b""}),
        "onlylink_106_link.html": b'<meta http-equiv="Refresh" content="0; url=x">',
        "LATE_anon_Ab3dE_9008_mastermind.ipynb": worth(75),
    }
    first = write_zip(tmp_path / "submissions.zip", first)
    results = grade_paths(course, NAME, first)
    expected = {"101": 10, "102": 20, "103": 30, "104": 50, "105": 60, "106": None, "Ab3dE": 75}
    assert scores(results) == expected
    assert results["103"]["name"] == "любоеимя"
    assert "2 uploads; the latest" in results["104"]["notes"][0]
    assert "only a link" in results["106"]["notes"][0]

    late = {"samename_LATE_101_9100_mastermind.ipynb": worth(100), "twice_104_9101_new.ipynb": b"{"}
    results = grade_paths(course, NAME, write_zip(tmp_path / "late.zip", late))
    assert scores(results) == {"101": 100, "104": 50}
    assert "marked this upload as late" in results["101"]["notes"][0]
    assert "The latest upload was not used" in results["104"]["attention"][0]
    assert scores(grade_paths(course, NAME, first)) == expected | {"101": 100}


def test_a_moodle_zip_in_each_of_its_layouts(course, tmp_path):
    files = {
        "Same Name_11_assignsubmission_file/mastermind.ipynb": worth(10),
        "Same Name_12_assignsubmission_file_/mastermind.ipynb": worth(20),
        "任何名字_13_assignsubmission_file_mastermind.ipynb": worth(30),
        "Participant_14_assignsubmission_file/mastermind (1).ipynb": worth(50),
        "Participant_14_assignsubmission_file/mastermind.ipynb": worth(10),
        "Text Only_15_assignsubmission_onlinetext/onlinetext.html": b"<p>see my drive</p>",
    }
    late = {"Same Name_11_assignsubmission_file/mastermind.ipynb": worth(100)}
    late = write_zip(tmp_path / "late.zip", late, time=(2026, 3, 2, 9, 0, 0))
    results = grade_paths(course, NAME, late, write_zip(tmp_path / "moodle.zip", files))
    assert scores(results) == {"11": 100, "12": 20, "13": 30, "14": 50, "15": None}


@pytest.mark.parametrize(
    "layout",
    [
        {"a.ipynb": "a", "b.ipynb": "b"},
        {"class/a.ipynb": "a", "class/b.ipynb": "b"},
        {"mastermind/a.ipynb": "a", "mastermind/b.ipynb": "b"},
        {"a/mastermind.ipynb": "a", "b/Copy of mastermind (1).ipynb": "b"},
        {"class\\a\\hw.ipynb": "a", "class\\b\\hw.ipynb": "b"},
        {"submitted/a/mastermind/mastermind.ipynb": "a", "submitted/b/mastermind/final.ipynb": "b"},
        {"one/a.ipynb": "a", "one/b.ipynb": "b", "two/c.ipynb": "c"},
        {"one/a.ipynb": "one-a", "one/b.ipynb": "b", "two/a.ipynb": "two-a"},
        {"one/s_1.ipynb": "s_1", "one/s_2.ipynb": "s_2", "two/s_3.ipynb": "s_3"},
        {"one/a.py": "a", "one/b.py": "b", "two/c.py": "c"},
        {"one/a/hw.ipynb": "one-a", "one/b/hw.ipynb": "one-b", "two/c/hw.ipynb": "two"},
        {"one/a/mastermind/hw.ipynb": "one-a", "two/a/mastermind/hw.ipynb": "two-a"},
        {"hw_1_2_a.ipynb": "hw_1_2_a", "hw_1_2_b.ipynb": "hw_1_2_b"},
        {"mastermind.ipynb": "mastermind", "mastermind (1).ipynb": "mastermind (1)"},
    ],
)
def test_plain_layouts_keep_students_apart(course, tmp_path, layout):
    marks = dict(zip(layout, (10, 20, 30), strict=False))
    archive = write_zip(tmp_path / "class.zip", {path: worth(marks[path]) for path in layout})
    assert scores(grade_paths(course, NAME, archive)) == {layout[p]: marks[p] for p in layout}


def test_names_from_macos_and_windows_are_the_same_student(course, tmp_path):
    for number, raw in enumerate([unicodedata.normalize("NFD", "café").encode(), b"caf\x82"], 1):
        placeholder = "x" * len(raw)
        content = zipped({f"{placeholder}.ipynb": worth(10 * number), "other.ipynb": worth(30)})
        path = tmp_path / f"{number}.zip"
        path.write_bytes(content.replace(f"{placeholder}.ipynb".encode(), raw + b".ipynb"))
        assert scores(grade_paths(course, NAME, path)) == {"café": 10 * number, "other": 30}


def test_a_loose_file_saved_again_counts_whatever_it_held_before(course, tmp_path):
    path = tmp_path / "student.ipynb"
    for score in (10, 100, 10):
        path.write_bytes(worth(score))
        assert scores(grade_paths(course, NAME, path)) == {"student": score}


def test_an_instructors_correction_in_submitted_counts_and_is_kept(course, tmp_path):
    (path := tmp_path / "student.ipynb").write_bytes(worth(10))
    grade_paths(course, NAME, path)
    folder = course.student_folder("submitted", "student", NAME)
    corrected = save(solved(NAME), folder / f"{NAME}.ipynb").read_bytes()
    assert (
        scores(grade_paths(course, NAME))
        == scores(grade_paths(course, NAME, path))
        == {"student": 100}
    )
    path.write_bytes(worth(20))
    assert scores(grade_paths(course, NAME, path)) == {"student": 20}
    assert corrected in [each.read_bytes() for each in folder.rglob("*.ipynb")]


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def claiming(content, size):
    """Make every member of a zip state this unpacked size."""
    parts = content.split(b"PK\x01\x02")
    stated = [part[:20] + struct.pack("<I", size) + part[24:] for part in parts[1:]]
    return b"PK\x01\x02".join([parts[0], *stated])


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: zipped({f"{n}.ipynb": b"" for n in range(20_001)}), "20,000 members"),
        (lambda: claiming(zipped({"a.ipynb": b"", "b.ipynb": b""}), 3_000_000_000), "5 GB"),
        (lambda: zipped({"a.ipynb": b"{}"})[:40], "cut off"),
    ],
)
def test_a_zip_past_a_limit_is_refused(course, tmp_path, content, limit):
    (path := tmp_path / "huge.zip").write_bytes(content())
    errors = pegboard(course, "grade", NAME, path, status=1, preexec_fn=capped).stderr
    assert errors.count("\n") == 1
    assert "huge.zip" in errors
    assert limit in errors
    assert not course.folder("submitted").exists()


def test_a_member_past_a_limit_is_refused_and_the_rest_is_graded(course, tmp_path):
    path = write_zip(
        tmp_path / "class.zip",
        {
            "fine.ipynb": worth(10),
            "../x.ipynb": worth(20),
            f"{tmp_path}/absolute.ipynb": worth(20),
            "deep.zip": zipped({"inner.zip": zipped({"a.ipynb": worth(20)})}),
        },
    )
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("huge.ipynb", bytes(50_000_001))
    results = grade_paths(course, NAME, path, preexec_fn=capped)
    assert scores(results) == {"fine": 10, "deep": None, "huge": None}
    assert "limit of 50 MB" in results["huge"]["notes"][0]
    assert "one nested zip" in results["deep"]["notes"][0]
    assert "'../x.ipynb' points outside" in pegboard(course, "grade", NAME, path).stderr
    assert [*tmp_path.rglob("x*"), *tmp_path.rglob("absolute*")] == []


def test_a_class_of_300_with_a_tenth_damaged(course, tmp_path):
    chance = random.Random(300)
    files = {f"student_{1000 + n}_{5000 + n}_mastermind.ipynb": worth(100) for n in range(270)}
    for n in range(270, 297):
        _, ending, content = damaged(solved(NAME), chance)
        files[f"student_{1000 + n}_{5000 + n}_Copy of mastermind{ending}"] = content
    for n, content in enumerate([b"", b"%PDF", worth(100)[:5000]], 297):
        files[f"student_{1000 + n}_{5000 + n}_mastermind.ipynb"] = content
    summary = pegboard(course, "grade", NAME, write_zip(tmp_path / "submissions.zip", files)).stdout
    assert "297 graded, with a mean of 100.0" in summary
    ending = summary.splitlines()[-4:]
    assert ending[0] == "Needs a person (3):"
    assert [line.split(":")[0].strip() for line in ending[1:]] == ["1297", "1298", "1299"]


def test_the_wrong_download_is_refused_before_anything_is_stored(course, tmp_path):
    path = write_zip(tmp_path / "submissions.zip", {f"s{n}.ipynb": worth(10) for n in range(2)})
    late = write_zip(tmp_path / "late.zip", {"late_101_9001_mastermind.ipynb": worth(10)})
    for download in (path, late):
        errors = pegboard(course, "grade", "mastermind_console", download, status=1).stderr
        assert f"{download.name} holds work for mastermind." in errors
    assert not course.folder("submitted").exists()
    grade_paths(course, NAME, path)
    returned = {
        f"s{n}.ipynb": p.read_bytes()
        for n, p in enumerate(course.folder("feedback").rglob("*.ipynb"))
    }
    errors = pegboard(course, "grade", NAME, write_zip(path, returned), status=1).stderr
    assert "holds Pegboard's own feedback" in errors


def test_a_file_graded_by_mistake_can_be_taken_back(course, tmp_path):
    (tmp_path / "real.ipynb").write_bytes(worth(10))
    (tmp_path / "gradebook.csv").write_text("Student,ID")
    grade_paths(course, NAME, tmp_path / "real.ipynb", tmp_path / "gradebook.csv")
    shutil.rmtree(course.folder("submitted") / "gradebook")
    pegboard(course, "export", NAME, "--to", "csv", "-o", tmp_path / "marks.csv")
    assert [row[:5] for row in (tmp_path / "marks.csv").read_text().splitlines()[1:]] == ["real,"]


def test_a_damaged_list_of_uploads_stops_only_its_own_student(course, tmp_path):
    upload = write_zip(tmp_path / "all.zip", {"hit.ipynb": worth(10), "spared.ipynb": worth(20)})
    grade_paths(course, NAME, upload)
    folder = course.student_folder("submitted", "hit", NAME)
    (folder / ".pegboard/uploads.json").write_text('{"uploads": [')
    results = grade_paths(course, NAME, upload)
    assert (results["hit"]["score"], results["spared"]["score"]) == (None, 20)
    assert "uploads.json" in results["hit"]["attention"][0]
    folder.rename(tmp_path / "moved away")
    assert grade_paths(course, NAME, upload)["hit"]["score"] == 10
