"""A note's audience is in its record, whatever its words are."""

from pegboard.gradebook.database import Marks
from pegboard.gradebook.results import result_of
from pegboard.grading.stored import Stored
from pegboard.uploads.store import Upload
from tests.helpers import grade_paths, source

NAME = "mastermind"


def test_a_student_reads_the_cause_and_the_instructor_the_advice_too(course, tmp_path):
    upload = tmp_path / "formgrader. Ask for help.ipynb"
    upload.write_bytes(b"%PDF")
    cause = f"{upload.name} is a PDF, not a notebook."
    result = grade_paths(course, NAME, upload, "--student", "ada")["ada"]
    assert result["notes"] == result["attention"] == [f"{cause} Ask for the .ipynb file again."]
    for suffix in (".html", ".ipynb"):
        path = course.student_folder("feedback", "ada", NAME) / f"{NAME}{suffix}"
        assert cause in path.read_text("utf-8")
        assert "file again" not in path.read_text("utf-8")


def test_notes_of_the_first_release_and_reviews_are_for_the_instructor_alone():
    record = {"notes": ["Repaired.", "Two files. Ask if."], "attention": ["Two files. Ask if."]}
    kept = {"pegboard": {"review": ["Look at this."], "doubts": ["No numpy. Grade it again."]}}
    cell = {"cell_type": "code", "source": "", "metadata": {}, "outputs": [{"metadata": kept}]}
    result = result_of(source(NAME), Stored("ada", Marks(), record), [cell])
    assert result.attention == ["Two files. Ask if.", "Look at this.", "No numpy. Grade it again."]
    assert result.notes == ["Repaired.", *result.attention]
    assert not any(note.text for note in result.all_notes)


def test_a_refusal_of_the_first_release_equals_today_s():
    then = {"filename": "a", "refused": "is too large. Ask for it again."}
    assert Upload(**then) == Upload("a", refused="is too large.", advice="Ask for it again.")
