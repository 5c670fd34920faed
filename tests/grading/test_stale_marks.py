"""No mark is shown or exported that today's files, tests and dates would not give."""

import csv
import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from pegboard.course.notebooks import save
from pegboard.uploads.timestamps import UnclearTime, utc_time
from tests.helpers import (
    cell,
    edited,
    feedback,
    formgrader,
    grade,
    grade_paths,
    nbgrader,
    pegboard,
    query,
    report,
    solved,
    source,
    submit,
    text_of,
    with_cell,
)

pytestmark = pytest.mark.slow
NAME, CELL = "rock_paper_scissors", "validate_choice_hidden"  # it is worth 12
DUE = "2026-03-01 12:00:00 UTC"


def set_points(course, points):
    notebook = course.assignment(NAME).notebook
    cell(notebook, CELL)["metadata"]["nbgrader"]["points"] = points
    save(notebook, course.source_path(NAME))


def mark_by_hand(course, student, score, name=CELL):
    with formgrader(course) as gradebook:
        found = gradebook.find_grade(name, NAME, NAME, student)
        found.manual_score, found.needs_manual_grade = score, False


def set_due_date(course, due):
    with formgrader(course) as gradebook:
        gradebook.update_or_create_assignment(NAME, duedate=due)


def configure(course, line):
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(f"{line}\n")


def stamp(course, student, text):
    (course.student_folder("submitted", student, NAME) / "timestamp.txt").write_text(text)


def rows_in(course):
    with (course.root / f"{NAME}-csv.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def exported(course):
    pegboard(course, "export", NAME, "--to", "csv")
    return {student: row["score"] for student, row in rows_in(course).items()}


def refusal(course):
    return pegboard(course, "export", NAME, "--to", "csv", status=1).stderr.splitlines()[-1]


@pytest.mark.parametrize("then", ["export", "report", "grade"])
def test_a_change_of_points_reaches_everyone_whatever_is_run_next(course, then):
    grade(course, NAME, {"first": solved(NAME)})
    set_points(course, 17)
    if then == "export":
        assert exported(course) == {"first": "105"}
    elif then == "report":
        assert "mean 105 of 105" in text_of(report(course, NAME))
    else:
        assert list(grade(course, NAME, {"late": solved(NAME)})) == ["late"]
    assert '"score">105 ' in feedback(course, "first", NAME)


def test_a_manual_mark_above_the_new_points_holds_the_export(course):
    grade(course, NAME, {"above": solved(NAME), "below": solved(NAME)})
    mark_by_hand(course, "above", 11)
    mark_by_hand(course, "below", 5)
    set_points(course, 6)
    assert f"above: The manual mark for {CELL} is 11, but the cell is now worth only 6" in refusal(
        course
    )
    results = grade_paths(course, NAME)
    assert "worth only 6" in results["above"]["attention"][0]
    assert "given before the cell's points changed" in results["below"]["attention"][0]
    mark_by_hand(course, "above", 5.5)
    assert exported(course) == {"above": "93.5", "below": "93"}


def test_a_manual_mark_is_questioned_only_when_its_own_answer_changes(course):
    grade(course, NAME, {"same": solved(NAME), "changed": solved(NAME)})
    for student in ("same", "changed"):
        mark_by_hand(course, student, 5)
    other = next(name for name in source(NAME).max_scores if name != "validate_choice")
    again = {
        student: edited(solved(NAME), answer, "# new\n{}".format)
        for student, answer in {"same": other, "changed": "validate_choice"}.items()
    }
    results = grade(course, NAME, again)
    assert results["same"]["attention"] == []
    assert "given before the answer changed" in results["changed"]["attention"][0]


def test_the_report_has_todays_penalties(course):
    configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    submit(course, NAME, {"s": solved(NAME)})
    stamp(course, "s", "2026-03-01 22:00:00 JST")
    set_due_date(course, DUE)
    (note,) = grade_paths(course, NAME)["s"]["notes"]
    assert note.endswith(
        f"handed in at 2026-03-01 13:00:00 UTC (2026-03-01 22:00:00 JST), and was due at {DUE}."
    )
    set_due_date(course, "2026-03-02 12:00:00 UTC")
    assert "mean 100 of 100" in text_of(report(course, NAME))
    assert "Late" not in feedback(course, "s", NAME)


def test_an_unreadable_upload_that_was_mended_and_graded_by_nbgrader(course):
    assert grade(course, NAME, {"s": {}})["s"]["status"] == "unreadable"
    submit(course, NAME, {"s": solved(NAME)})
    nbgrader(course, "autograde", NAME, "--force")
    assert exported(course) == {"s": "100"}


@pytest.mark.parametrize("loss", ["deleted", "emptied", "made_anew"])
def test_the_loss_of_the_gradebook_is_noticed_and_can_be_undone(course, registered_course, loss):
    grade(course, NAME, {"s": solved(NAME)})
    mark_by_hand(course, "s", 2)
    assert exported(course) == {"s": "90"}
    course.gradebook.unlink()
    if loss != "deleted":
        course.gradebook.write_bytes(
            registered_course.gradebook.read_bytes() * (loss == "made_anew")
        )
    for command in (["grade", NAME], ["release", NAME], ["report", NAME]):
        assert "is gone or has been emptied" in pegboard(course, *command, status=1).stderr
    assert '"score">90 ' in feedback(course, "s", NAME)
    shutil.copy(re.search("copy (.*) over it", refusal(course))[1], course.gradebook)
    assert exported(course) == {"s": "90"}


def test_a_loss_is_noticed_where_no_backup_was_kept(course):
    grade(course, NAME, {"s": solved(NAME)})
    shutil.rmtree(course.root / ".pegboard")
    course.gradebook.unlink()
    assert "Restore it from a copy of your own" in refusal(course)
    shutil.rmtree(course.folder("autograded"))
    assert exported(course) == {"s": "100"}


def test_deleted_folders(course):
    wrong = solved(NAME, validate_choice="def validate_choice(text): return 'my own code'")
    grade(course, NAME, {"kept": wrong, "gone": wrong})
    page = feedback(course, "kept", NAME)
    shutil.rmtree(course.folder("autograded"))
    assert exported(course) == {"kept": "85", "gone": "85"}
    assert feedback(course, "kept", NAME) == page
    shutil.rmtree(course.folder("submitted") / "gone")
    assert "gone: The upload is gone from submitted/" in refusal(course)
    shutil.rmtree(course.folder("autograded"))
    assert "gone: The upload is gone from submitted/" in refusal(course)
    shutil.rmtree(course.folder("autograded") / "gone")
    assert exported(course) == {"kept": "85", "gone": ""}
    shutil.rmtree(course.folder("autograded"))
    assert exported(course) == {"kept": "85", "gone": ""}


def test_autograded_is_only_a_drawing_of_the_gradebook(course):
    notebooks = {
        "wrong": solved(NAME, validate_choice="def validate_choice(text): return text[9]"),
        "doubted": solved(NAME, validate_choice="import no_such_library\nvalidate_choice = 0"),
        "own_cell": with_cell(solved(NAME), "validate_choice", "print('my own')\n1 / 0"),
    }
    results = grade(course, NAME, notebooks)
    assert "which the grader does not have" in results["doubted"]["attention"][0]
    assert "IndexError" in results["wrong"]["exercises"]["validate_choice"]["message"]
    drawn = {student: course.graded_notebook(student, NAME).read_bytes() for student in notebooks}
    pages = {student: feedback(course, student, NAME) for student in notebooks}

    shutil.rmtree(course.folder("autograded"))
    shutil.rmtree(course.folder("feedback"))
    again = pegboard(course, "grade", NAME, "--json")
    assert "3 unchanged since the last run, 0 to grade." in again.stderr
    assert json.loads(again.stdout) == list(results.values())
    for student in notebooks:
        assert course.graded_notebook(student, NAME).read_bytes() == drawn[student]
        assert feedback(course, student, NAME) == pages[student]


def test_force_grades_what_is_unchanged(course):
    grade(course, NAME, {"s": solved(NAME)})
    query(course, "UPDATE grade SET auto_score = 0")
    assert grade_paths(course, NAME, "--force")["s"]["score"] == 100


@pytest.mark.parametrize(
    ("text", "course_zone", "utc"),
    [
        ("2026-06-01 14:00:00.000000 CEST", "UTC", "12:00"),
        ("2026-06-01 05:00:00 PDT", "UTC", "12:00"),
        ("2026-06-01 21:00:00 JST", "UTC", "12:00"),
        ("2026-06-01 05:00:00 America/Los_Angeles", "UTC", "12:00"),
        ("2026-06-01 07:00:00 -0500", "Asia/Tokyo", "12:00"),
        ("2026-06-01 07:00:00 UTC-5", "UTC", "12:00"),
        ("2026-06-01 09:00:00 -03", "America/Sao_Paulo", "12:00"),
        ("2026-06-01T12:00:00Z", "Asia/Tokyo", "12:00"),
        ("June 1, 2026 9:00 PM", "Asia/Tokyo", "12:00"),
        ("2026-06-01 17:30:00 IST", "Asia/Kolkata", "12:00"),
        ("2026-06-01 17:30:00 IST", "UTC", "is used in several time zones"),
        ("2026-06-01 17:30:00 Moon/Base", "UTC", "is no known time zone"),
        ("last Tuesday or so", "UTC", "holds no date"),
    ],
)
def test_a_time_is_resolved_or_refused(text, course_zone, utc):
    if utc == "12:00":
        assert utc_time(text, course_zone) == datetime(2026, 6, 1, 12)
    else:
        with pytest.raises(UnclearTime, match=utc):
            utc_time(text, course_zone)


@pytest.mark.parametrize("engine", ["pegboard", "nbgrader"])
def test_lateness_does_not_depend_on_the_machines_time_zone(course, engine):
    times = {"early": "2026-03-01 20:00:00 JST", "late": "2026-03-01 05:00:00 America/Los_Angeles"}
    times["unclear"] = "2026-03-01 08:00:00 CST"
    configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    submit(course, NAME, dict.fromkeys(times, solved(NAME)))
    set_due_date(course, DUE)
    for student, text in times.items():
        stamp(course, student, text)
    results = grade_paths(
        course, NAME, "--engine", engine, env=os.environ | {"TZ": "Asia/Shanghai"}
    )
    assert [each["score"] for each in results.values()] == [100, 0, 100]
    assert "CST, which is used in several time zones" in results["unclear"]["attention"][0]
    configure(course, "c.Exchange.timezone = 'America/Chicago'")
    assert exported(course) == {"early": "100", "late": "0", "unclear": "0"}


def test_a_locked_gradebook_is_named(course):
    grade(course, NAME, {"s": solved(NAME)})
    with closing(sqlite3.connect(course.gradebook)) as viewer:
        viewer.execute("BEGIN IMMEDIATE")
        assert "is locked by another program" in refusal(course)
