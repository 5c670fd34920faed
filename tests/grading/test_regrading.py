"""What a person entered survives a new run, and a run can be stopped at any moment."""

import csv
import datetime
import json
import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from pegboard.course.notebooks import save
from tests.helpers import (
    cell,
    cell_scores,
    edited,
    feedback,
    formgrader,
    grade_paths,
    pegboard,
    query,
    solved,
    submit,
)
from tests.sandbox.test_misbehaving import leftovers

NAME, BREAKER = "mastermind", "mastermind_codebreaker"
CELLS = 16  # that carry points, in one submission


@pytest.mark.slow
def test_readability_waits_for_a_person_and_their_mark_survives(course):
    submit(course, BREAKER, {"perfect": solved(BREAKER)})
    assert "to be marked" in pegboard(course, "grade", BREAKER).stdout
    assert "to be marked" in feedback(course, "perfect", BREAKER)
    assert "--allow-unmarked" in pegboard(course, "export", BREAKER, "--to", "csv", status=1).stderr
    pegboard(course, "export", BREAKER, "--to", "csv", "--allow-unmarked", "-o", "marks.csv")
    (row,) = csv.DictReader((course.root / "marks.csv").read_text().splitlines())
    assert (row["score"], row["readability"], row["to_mark"]) == ("50", "", "readability")

    with formgrader(course) as gradebook:
        grade = gradebook.find_grade("readability", BREAKER, BREAKER, "perfect")
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = 3, 0.5, False
        gradebook.find_comment("readability", BREAKER, BREAKER, "perfect").manual_comment = "<Nice>"
    result = grade_paths(course, BREAKER)["perfect"]
    assert (result["score"], result["to_mark"], result["attention"]) == (53.5, [], [])
    assert "53.5" in feedback(course, "perfect", BREAKER)
    assert "&lt;Nice&gt;" in feedback(course, "perfect", BREAKER)

    submit(course, BREAKER, {"perfect": edited(solved(BREAKER), "main", "# new\n{}".format)})
    result = grade_paths(course, BREAKER)["perfect"]
    assert result["score"] == 53.5
    assert "readability was given before the notebook changed" in result["attention"][0]
    assert "&lt;Nice&gt;" in feedback(course, "perfect", BREAKER)
    with formgrader(course) as gradebook:  # the Resolve button
        gradebook.find_grade("readability", BREAKER, BREAKER, "perfect").needs_manual_grade = False
    assert grade_paths(course, BREAKER)["perfect"]["attention"] == []
    pegboard(course, "export", BREAKER, "--to", "csv")


@pytest.mark.slow
def test_due_dates_extensions_and_the_late_policy(course):
    times = {"early": "2026-03-01 11:59:00 UTC", "late": "2026-03-01 07:30:00 -0500"}
    times["extended"] = times["late"]
    submit(course, NAME, dict.fromkeys(times, solved(NAME)))
    for student, text in times.items():
        (course.student_folder("submitted", student, NAME) / "timestamp.txt").write_text(text)
    assert {each["score"] for each in grade_paths(course, NAME).values()} == {100}
    with formgrader(course) as gradebook:
        gradebook.update_or_create_assignment(NAME, duedate="2026-03-01 12:00:00 UTC")
        gradebook.find_submission(NAME, "extended").extension = datetime.timedelta(hours=1)
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    results = grade_paths(course, NAME)
    assert {s: each["score"] for s, each in results.items()} == {
        "early": 100,
        "extended": 100,
        "late": 0,
    }
    with formgrader(course) as gradebook:
        late = gradebook.find_submission(NAME, "late")
        assert (late.total_seconds_late, late.late_submission_penalty) == (1800, 100)


@pytest.mark.slow
def test_a_second_run_grades_only_what_changed(course):
    submit(course, NAME, dict.fromkeys("abc", solved(NAME)))
    grade_paths(course, NAME)
    assert "3 unchanged since the last run, 0 to grade" in pegboard(course, "grade", NAME).stderr
    submit(course, NAME, {"b": solved(NAME, black_pins="")})
    done = pegboard(course, "grade", NAME, "--json")
    assert "2 unchanged since the last run, 1 to grade" in done.stderr
    assert [each["score"] for each in json.loads(done.stdout)] == [100, 90, 100]

    changed = edited(
        course.assignment(NAME).notebook,
        "input_color_examples",
        lambda text: text.replace("WHITE", "PINK"),
    )
    cell(changed, "input_color_hidden")["metadata"]["nbgrader"]["points"] = 18
    save(changed, course.source_path(NAME))
    assert [each["score"] for each in grade_paths(course, NAME).values()] == [110, 100, 110]


@pytest.fixture
def start(course, tmp_path):
    """Hand in a class, and return a function that starts grading it."""
    submit(course, NAME, {f"s{number}": solved(NAME) for number in range(60)})
    (tmp_path / "temporary").mkdir()

    def hear_ctrl_c():  # a test run in the background has it switched off
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return lambda preexec_fn=hear_ctrl_c: subprocess.Popen(
        [sys.executable, "-m", "pegboard", "grade", NAME, "--jobs", "1"],
        cwd=course.root,
        env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=preexec_fn,
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_whole_and_finishable(course):
    ((entered,),) = query(course, "SELECT count(*) FROM submitted_assignment")
    assert len(cell_scores(course)) == entered * CELLS
    assert all(score for score, _ in cell_scores(course).values())
    assert query(course, "PRAGMA integrity_check") == [("ok",)]
    assert [each["score"] for each in grade_paths(course, NAME).values()] == [100] * 60
    return entered


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ctrl_c", "kill"])
def test_an_interrupted_run_is_finished_by_the_same_command(course, start, tmp_path, how):
    process = start()
    wait_until(lambda: cell_scores(course))
    if how == "ctrl_c":
        os.killpg(process.pid, signal.SIGINT)
    else:
        process.kill()
    errors = process.communicate()[1]
    assert "Traceback" not in errors
    assert ("run the same command" in errors) == (how == "ctrl_c")
    wait_until(lambda: not leftovers(tmp_path / "temporary"))
    assert 0 < assert_whole_and_finishable(course) < 60


@pytest.mark.slow
def test_a_disk_that_fills_up(course, start):
    size = course.gradebook.stat().st_size + 100_000  # no file may grow past this

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    process = start(preexec_fn=limit)
    errors = process.communicate()[1]
    assert process.returncode == 1
    assert "gradebook.db cannot be used" in errors.splitlines()[-1]
    assert "Traceback" not in errors
    assert assert_whole_and_finishable(course) < 60


@pytest.mark.slow
def test_two_runs_at_once_take_turns(course, start):
    errors = [process.communicate()[1] for process in [start(), start()]]
    assert sum("Waiting for it to finish" in text for text in errors) == 1
    assert assert_whole_and_finishable(course) == 60
