"""A score is worked out once, and the table, the pages, the sheets and the exports all say it."""

import json
import os
import re

import pytest

from pegboard.course.notebooks import save
from pegboard.reports.class_report import _distribution
from tests.grading.test_stale_marks import (
    CELL,
    DUE,
    NAME,
    configure,
    exported,
    mark_by_hand,
    set_due_date,
    stamp,
)
from tests.helpers import (
    feedback,
    formgrader,
    grade,
    grade_paths,
    nbgrader,
    pegboard,
    report,
    solved,
    submit,
    text_of,
    with_cell,
)
from tests.uploads.zips import write_zip

pytestmark = pytest.mark.slow
CODEBREAKER = "mastermind_codebreaker"
LATE = "2026-03-20 12:00:00 UTC"


@pytest.fixture
def strict(course):
    """A course in which late work gets 0."""
    configure(course, "c.LateSubmissionPlugin.penalty_method = 'zero'")
    set_due_date(course, DUE)
    return course


def pair_up(tmp_path, *members):
    path = tmp_path / "pairs.csv"
    path.write_text("group,student\n" + "".join(f"pair,{member}\n" for member in members))
    return path


def scores(results):
    return {student: each["score"] for student, each in results.items()}


@pytest.mark.parametrize(
    "names",
    [
        [
            f"RPS_{user}_attempt_2026-{time}_work.ipynb"
            for user, time in [
                ("1", "02-20-09-00-00"),
                ("2", "03-01-15-00-00"),
                ("3", "03-20-09-00-00"),
            ]
        ],
        [
            f"{user}-77 - Sample - {time} - work.ipynb"
            for user, time in [
                ("1", "Feb 20, 2026 900 AM"),
                ("2", "Mar 1, 2026 300 PM"),
                ("3", "Mar 20, 2026 900 AM"),
            ]
        ],
    ],
    ids=["blackboard", "brightspace"],
)
def test_the_time_of_an_attempt_counts_or_the_student_is_listed(strict, tmp_path, names):
    upload = write_zip(tmp_path / "class.zip", dict.fromkeys(names, json.dumps(solved(NAME))))
    results = grade_paths(strict, NAME, upload)
    assert scores(results) == {"1": 100, "2": 100, "3": 0}
    assert [bool(each["attention"]) for each in results.values()] == [False, True, False]
    assert "depends on the time zone of your LMS" in results["2"]["attention"][0]
    configure(strict, "c.Exchange.timezone = 'Asia/Tokyo'")
    assert [each["attention"] for each in grade_paths(strict, NAME).values()] == [[], [], []]
    configure(strict, "c.Exchange.timezone = 'Europe/London'")
    assert exported(strict) == {"1": "100", "2": "0", "3": "0"}


def test_a_policy_that_has_no_time_to_go_by_says_so(strict, tmp_path):
    said = pegboard(strict, "grade", NAME, save(solved(NAME), tmp_path / "undated.ipynb")).stderr
    assert "Your late policy was not applied to 1 of 1 uploads" in said


def test_a_late_zero_is_the_same_and_is_explained_everywhere(strict, tmp_path):
    name, why = CODEBREAKER, "50 of 50 points taken off as late"
    with formgrader(strict) as gradebook:
        gradebook.update_or_create_assignment(name, duedate=DUE)
    submit(strict, name, {"101": solved(name)})
    (strict.student_folder("submitted", "101", name) / "timestamp.txt").write_text(LATE)
    done = pegboard(strict, "grade", name, env=os.environ | {"COLUMNS": "200"})
    assert why in done.stdout
    assert (
        f"101: Late: 50 points were taken off. It was handed in at {LATE}, and was due at {DUE}."
        in done.stderr
    )
    page = text_of(feedback(strict, "101", name))
    assert why in page and "can rise" not in page
    assert why in report(strict, name)
    pegboard(strict, "marking", name)
    assert why in (strict.root / f"reports/marking/{name}-sheet-1.html").read_text("utf-8")
    pegboard(strict, "report")
    assert why in (strict.root / "reports/term-report.html").read_text("utf-8")
    template = tmp_path / "gradebook.csv"
    template.write_text(f"Student,ID,Section,{name} (1)\nPoints Possible,,,55\nlate,101,,\n")
    done = pegboard(
        strict, "export", name, "--to", "canvas", "--template", template, "--allow-unmarked"
    )
    assert why in done.stdout
    assert (strict.root / f"{name}-canvas.csv").read_text().endswith("late,101,,0.00\n")


def test_an_adjustment_is_the_same_and_is_explained_everywhere(course, tmp_path):
    grade(course, NAME, {"101": solved(NAME)})
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("student,row,points,comment\n*,adjustment,2,\n101,adjustment,-10,The quiz.")
    pegboard(course, "marking", NAME, "--load", sheet)
    table = pegboard(course, "grade", NAME, env=os.environ | {"COLUMNS": "200"}).stdout
    assert "92 / 100" in table and "adjusted by -8" in table
    assert grade_paths(course, NAME)["101"]["adjustment"] == -8
    page = text_of(feedback(course, "101", NAME))
    assert "92 of 100" in page and "Adjustment: -10. The quiz." in page
    assert "Adjusted by -8." in report(course, NAME)
    pegboard(course, "marking", NAME)
    page = (course.root / f"reports/marking/{NAME}-sheet-1.html").read_text("utf-8")
    assert "92 of 100" in page and "adjusted by -8" in page
    assert exported(course) == {"101": "92"}
    with formgrader(course) as gradebook:
        assert gradebook.find_submission(NAME, "101").score == 92


def test_an_offset_in_a_timestamp_is_read_alike_by_both_commands(strict):
    submit(strict, NAME, {"early": solved(NAME), "late": solved(NAME)})
    stamp(strict, "early", "2026-03-01 19:00:00 +0900")
    stamp(strict, "late", "2026-03-01 08:00:00 -0500")
    nbgrader(strict, "autograde", NAME)
    with formgrader(strict) as gradebook:
        late = [gradebook.find_submission(NAME, s).total_seconds_late for s in ("early", "late")]
    assert late == [0, 3600]
    assert exported(strict) == {"early": "100", "late": "0"}


def test_partners_get_their_best_score_after_lateness(strict, tmp_path):
    submit(strict, NAME, {"on_time": solved(NAME, validate_choice=""), "late": solved(NAME)})
    stamp(strict, "on_time", "2026-02-28 12:00:00 UTC")
    stamp(strict, "late", LATE)
    results = grade_paths(strict, NAME, "--groups", pair_up(tmp_path, "on_time", "late"))
    assert scores(results) == {"late": 85, "on_time": 85}


def test_the_latest_choice_counts_for_a_group(course, tmp_path):
    better = save(solved(NAME), tmp_path / "better.ipynb")
    worse = save(solved(NAME, validate_choice=""), tmp_path / "worse.ipynb")
    pairs = pair_up(tmp_path, "first", "second")
    grade_paths(course, NAME, "--student", "first", better, "--groups", pairs)
    assert scores(grade_paths(course, NAME, "--student", "second", worse)) == {
        "first": 85,
        "second": 85,
    }
    assert scores(grade_paths(course, NAME, "--student", "first", better)) == {
        "first": 100,
        "second": 100,
    }


def test_a_doubt_about_the_partners_upload_is_listed(course, tmp_path):
    needs = "def determine_winner(a, b):\n    import no_such_library"
    uploads = {
        "counts": solved(NAME, get_player_name=""),
        "doubted": solved(NAME, determine_winner=needs),
    }
    results = grade(course, NAME, uploads, "--groups", pair_up(tmp_path, *uploads))
    attention = " ".join(results["counts"]["attention"])
    assert "About the upload of doubted: The code imports no_such_library" in attention


def test_marking_in_the_formgrader_reaches_the_pages_at_the_next_report(course):
    grade(course, NAME, {"deducted": solved(NAME), "blank": solved(NAME, validate_choice="")})
    mark_by_hand(course, "deducted", 1)
    mark_by_hand(course, "blank", 0)
    with formgrader(course) as gradebook:
        gradebook.find_comment("play_game", NAME, NAME, "blank").manual_comment = "A new comment."
    assert "hard-coded" not in report(course, NAME)
    page = feedback(course, "blank", NAME)
    assert "A new comment." in page and "Your marker gave 0 of 15." in page


@pytest.mark.parametrize("top", [55, 100, 7, 0.5])
def test_the_chart_counts_each_score_under_its_true_label(top):
    for score in (top * step / 110 for step in range(111)):
        columns = _distribution([score], top)
        labels = [float(f"{round(start, 2):g}") for start, _ in columns]
        (counted,) = (label for label, (_, count) in zip(labels, columns, strict=True) if count)
        assert counted == max(label for label in labels if label <= score + 1e-9)


@pytest.mark.parametrize("dated", [True, False])
def test_the_term_is_in_the_order_of_its_dates(course, tmp_path, dated):
    # The last assignment of the course's own list was in fact the first of the term.
    first, last = "mastermind_arena", NAME
    for name, students, month in ((first, ["stayed", "left"], 1), (last, ["stayed", "joined"], 3)):
        files = {f"{student}.ipynb": json.dumps(solved(name)) for student in students}
        time = (2026, 6 - month if dated else month, 1, 12, 0, 0)
        grade_paths(course, name, write_zip(tmp_path / f"{name}.zip", files, time=time))
        if dated:
            with formgrader(course) as gradebook:
                gradebook.update_or_create_assignment(
                    name, duedate=f"2026-0{month}-01 12:00:00 UTC"
                )
    pegboard(course, "report")
    page = (course.root / "reports/term-report.html").read_text("utf-8")
    stopped = text_of(re.search('(?s)<section id="stopped">.*?</section>', page)[0])
    assert "left" in stopped and "joined" not in stopped


def test_extra_credit_counts_as_it_does_in_nbgrader(course):
    grade(course, CODEBREAKER, {"s": solved(CODEBREAKER)})
    for manual, total in ((None, 50), (4, 57)):
        with formgrader(course) as gradebook:
            found = gradebook.find_grade("readability", CODEBREAKER, CODEBREAKER, "s")
            found.extra_credit, found.manual_score = 3, manual
            gradebook.db.commit()
            assert gradebook.find_submission(CODEBREAKER, "s").score == total
        assert grade_paths(course, CODEBREAKER)["s"]["score"] == total


@pytest.mark.parametrize("place", ["another cell", "a module"])
def test_a_manual_mark_is_questioned_when_a_helper_changes(course, tmp_path, place):
    def hand_in(choices):
        helper = f"def choices():\n    return {choices}"
        code = "def validate_choice(text):\n    return text.strip().lower() in choices()"
        notebook = solved(NAME, validate_choice=code)
        own = helper if place == "another cell" else "from helper import choices"
        folder = save(with_cell(notebook, "set_up", own), tmp_path / f"s/{NAME}.ipynb").parent
        if place == "a module":
            (folder / "helper.py").write_text(helper)
        return grade_paths(course, NAME, "--student", "s", folder)["s"]

    hand_in(["rock"])
    mark_by_hand(course, "s", 5)
    result = hand_in(["rock", "paper", "scissors"])
    assert (
        f"The manual mark for {CELL} was given before the answer changed" in result["attention"][0]
    )
    pegboard(course, "marking", NAME)
    page = text_of((course.root / f"reports/marking/{NAME}-sheet-1.html").read_text("utf-8"))
    assert "return ['rock', 'paper', 'scissors']" in page
    assert "formgrader" not in page


def test_a_later_sheet_counts_only_what_is_left_to_mark(course):
    grade(course, CODEBREAKER, dict.fromkeys(["marked", "late"], solved(CODEBREAKER)))
    with formgrader(course) as gradebook:
        found = gradebook.find_grade("readability", CODEBREAKER, CODEBREAKER, "marked")
        found.manual_score, found.needs_manual_grade = 4, False
    assert "with 1 to mark" in pegboard(course, "marking", CODEBREAKER).stdout
    page = course.root / f"reports/marking/{CODEBREAKER}-sheet-1.html"
    assert "2 uploads, with 1 to mark" in page.read_text("utf-8")


def test_one_syntax_error_gives_one_note(course):
    broken = solved(NAME, validate_choice="def validate_choice(text)\n    return True")
    (note,) = grade(course, NAME, {"s": broken})["s"]["notes"]
    assert "SyntaxError in line 1" in note
