"""Ids and stored paths that work on every file system."""

import pytest

from tests.helpers import grade_paths, solved, submit
from tests.uploads.zips import NAME, scores, worth, write_zip

TAGGED = "ada-81a676"


@pytest.mark.slow
def test_names_that_differ_only_in_capitals_are_two_students(course, tmp_path):
    both = write_zip(tmp_path / "class.zip", {"ada.ipynb": worth(20), "Ada.ipynb": worth(10)})
    assert scores(grade_paths(course, NAME, both)) == {"Ada": 10, TAGGED: 20}
    late = write_zip(tmp_path / "late.zip", {"ada.ipynb": worth(30)})
    assert scores(grade_paths(course, NAME, late)) == {TAGGED: 30}
    assert scores(grade_paths(course, NAME)) == {"Ada": 10, TAGGED: 30}


def test_a_stored_id_is_kept(course, tmp_path):
    submit(course, NAME, {"ada": solved(NAME)})
    both = write_zip(tmp_path / "class.zip", {"ada.ipynb": worth(20), "Ada.ipynb": worth(10)})
    results = scores(grade_paths(course, NAME, both))
    assert results.pop("ada") == 20
    assert [(student[:4], score) for student, score in results.items()] == [("Ada-", 10)]


@pytest.mark.slow
def test_long_and_reserved_names_give_short_and_legal_paths(course, tmp_path):
    files = {f"{'long' * 50}.ipynb": worth(10), "con.ipynb": worth(20), "why?.ipynb": worth(30)}
    results = scores(grade_paths(course, NAME, write_zip(tmp_path / "class.zip", files)))
    assert {student[:-7]: score for student, score in results.items()} == {
        "long" * 15: 10,
        "_con": 20,
        "why_": 30,
    }
    for folder in course.folder("submitted").glob(f"*/{NAME}"):
        assert max(len(str(path.relative_to(folder))) for path in folder.rglob("*")) <= 30
