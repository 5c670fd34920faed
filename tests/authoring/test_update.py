"""`init --update`, against a later release that the test makes up."""

import json
from fnmatch import fnmatch

import pytest

from pegboard.authoring import starter
from pegboard.authoring.originals import RECORD_FILE, fingerprint
from pegboard.authoring.starter import FileChange, create_course, update_course
from pegboard.course.cells import new_cell, new_notebook
from pegboard.support.errors import PegboardError
from tests.authors_page import marks

NOTEBOOK = "source/a/a.ipynb"


def notebook(source="x = 1", points=2):
    return new_notebook([new_cell("code", source, "one", marks("Autograded tests", "t", points))])


def as_bytes(content):
    return json.dumps(content).encode()


@pytest.fixture
def packaged(monkeypatch, tmp_path):
    """The files of the installed release. A course has been made from them in `tmp_path`."""
    files = dict.fromkeys(["nbgrader_config.py", "a.py", "b.py", "c.py", "d.py", "e.py"], b"old\n")
    files[NOTEBOOK] = as_bytes(notebook())
    monkeypatch.setattr(starter, "_packaged_files", lambda: files)
    create_course(tmp_path)
    return files


def test_each_kind_of_file(packaged, tmp_path):
    (tmp_path / "a.py").write_bytes(b"old\r\n")  # as git checks it out on Windows
    for name in ("b.py", "c.py", "mine.py"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "d.py").unlink()
    del packaged["e.py"]
    packaged.update(dict.fromkeys(["a.py", "b.py", "d.py", "f.py", "mine.py"], b"new"))
    listed = {
        "b.py": FileChange.BOTH_EDITED,
        "mine.py": FileChange.BOTH_EDITED,
        "c.py": FileChange.EDITED,
        "d.py": FileChange.DELETED,
        "e.py": FileChange.DROPPED,
    }
    assert update_course(tmp_path) == listed | {
        "a.py": FileChange.REPLACED,
        "f.py": FileChange.ADDED,
    }
    assert {path.stem: path.read_text() for path in tmp_path.glob("?.py")} == {
        "a": "new",
        "b": "mine",
        "c": "mine",
        "e": "old\n",
        "f": "new",
    }
    assert update_course(tmp_path) == listed

    packaged.update({"a.py": b"newer", "f.py": b"newer"})
    create_course(tmp_path)  # without --update: it must not forget what was never edited
    changes = update_course(tmp_path)
    assert (changes["a.py"], changes["f.py"]) == (FileChange.REPLACED, FileChange.REPLACED)


def opened_run_and_saved():
    saved = notebook(["x ", "= 1"], points=2.0)
    output = {"output_type": "stream", "name": "stdout", "text": "1"}
    saved["cells"][0].update(id="other", execution_count=3, outputs=[output])
    saved["cells"][0]["metadata"]["scrolled"] = True
    saved["cells"].append(new_cell("code", "", "made-by-shift-enter"))
    saved["metadata"]["language_info"]["version"] = "3.12.1"
    saved["metadata"]["kernelspec"]["display_name"] = "Python 3 (ipykernel)"
    return saved


def with_another_kernel():
    saved = notebook()
    saved["metadata"]["kernelspec"]["name"] = "course-environment"
    return saved


def test_a_fingerprint_that_courses_have_stored_still_holds():
    assert fingerprint(NOTEBOOK, as_bytes(notebook())) == "659cf69277042093a513cb88"


@pytest.mark.parametrize(
    ("saved", "change"),
    [
        (opened_run_and_saved(), FileChange.REPLACED),
        (notebook("x = 2"), FileChange.BOTH_EDITED),
        (notebook(points=3), FileChange.BOTH_EDITED),
        (with_another_kernel(), FileChange.BOTH_EDITED),
        ("no notebook", FileChange.BOTH_EDITED),
    ],
)
def test_what_counts_as_an_edit_of_a_notebook(packaged, tmp_path, saved, change):
    (tmp_path / NOTEBOOK).write_bytes(as_bytes(saved))
    packaged[NOTEBOOK] = as_bytes(notebook("x = 9"))
    assert update_course(tmp_path) == {NOTEBOOK: change}
    assert ((tmp_path / NOTEBOOK).read_bytes() == as_bytes(saved)) == (
        change is FileChange.BOTH_EDITED
    )


@pytest.mark.parametrize(
    ("record", "words"),
    [("<<<<<<< HEAD", "is damaged"), ('{"version": "99.0.0", "files": {}}', "newer Pegboard 99")],
)
def test_a_record_that_cannot_be_used_stops_it(packaged, tmp_path, record, words):
    (tmp_path / RECORD_FILE).write_text(record)
    packaged["a.py"] = b"new"
    with pytest.raises(PegboardError, match=words):
        update_course(tmp_path)
    assert (tmp_path / "a.py").read_text() == "old\n"


def test_there_must_be_a_course(tmp_path):
    with pytest.raises(PegboardError, match="no course to update"):
        update_course(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_git_keeps_the_record(tmp_path):
    create_course(tmp_path)
    ignored = (tmp_path / ".gitignore").read_text().splitlines()
    assert (tmp_path / RECORD_FILE).exists()
    assert not any(fnmatch(RECORD_FILE, pattern.strip("/")) for pattern in ignored)
