"""A note's audience is in its record, whatever its words are."""

from pegboard.gradebook.notes import Note
from pegboard.gradebook.old_records import converted
from pegboard.grading.executed_notebooks import read_executed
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


def test_notes_of_the_first_release_are_for_the_instructor_alone():
    old = {"notes": ["Repaired.", "Two files. Ask if."], "attention": ["Two files. Ask if."]}
    assert converted(old).notes == [
        Note(advice="Repaired."),
        Note(advice="Two files. Ask if.", needs_person=True),
    ]


def test_reviews_and_doubts_in_an_older_graded_notebook_are_for_the_instructor_alone():
    findings = {"status": "wrong", "review": ["Look."], "doubts": ["No numpy. Grade it again."]}
    card = {"data": {"text/plain": "❌ f: 0 of 5\n  f(1)"}, "metadata": {"pegboard": findings}}
    cell = {"cell_type": "code", "source": "", "metadata": {}, "outputs": [card]}
    (graded,) = read_executed(None, [cell], source(NAME))
    assert graded.run.reason == "❌ f: 0 of 5\n  f(1)"
    assert graded.run.reviews == ["Look."]
    assert graded.run.doubts == [Note(advice="No numpy. Grade it again.", needs_person=True)]


def test_a_refusal_of_the_first_release_equals_today_s():
    then = {"filename": "a", "refused": "is too large. Ask for it again."}
    assert Upload(**then) == Upload("a", refused="is too large.", advice="Ask for it again.")
