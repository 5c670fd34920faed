"""A term of five assignments for 30 students, from Canvas's zips to its gradebook files."""

import csv
import json
import re
import zipfile

import pytest

from pegboard.course.notebooks import save
from tests.helpers import (
    cell,
    feedback,
    formgrader,
    nbgrader,
    pegboard,
    released,
    solved,
    source,
    text_of,
)
from tests.uploads.zips import write_zip

pytestmark = pytest.mark.slow
FIRST, SECOND, CONSOLE, BREAKER, ARENA = ORDER = (
    "rock_paper_scissors",
    "mastermind",
    "mastermind_console",
    "mastermind_codebreaker",
    "mastermind_arena",
)
IDS = [str(number) for number in range(101, 131)]
LEADS, PARTNER, RESUBMITS, EXTENDED, STOPS, SLIPS, LATE = IDS[:7]


def canvas_zip(course, name, notebooks, attachment=1000):
    files = {
        f"student{key}x_{key}_{attachment + int(key)}_{name}.ipynb": json.dumps(notebook)
        for key, notebook in notebooks.items()
    }
    return write_zip(course.root / f"{name}-{attachment}.zip", files)


def to_canvas(course, name):
    """Return each student's mark in the file for Canvas, where every assignment is worth 100."""
    lines = ["Student,ID," + ",".join(f"{each} ({n})" for n, each in enumerate(ORDER))]
    lines += ["Points Possible," + ",100" * 5, *(f"Student {key},{key},,,,," for key in IDS)]
    (course.root / "gradebook.csv").write_text("\n".join(lines))
    pegboard(course, "export", name, "--to", "canvas", "--template", "gradebook.csv")
    with (course.root / f"{name}-canvas.csv").open() as file:
        return {key: float(mark) for _, key, mark in [*csv.reader(file)][2:]}


def mark_readability(sheet, points):
    sheet.write_text(sheet.read_text().replace("readability,,", f"readability,{points},Read."))
    return re.findall(r"(?m)^\d+", sheet.read_text())


def test_a_term(course):
    roster = "".join(f"{key},Student,{key}th\n" for key in [*IDS, "999"])
    (course.root / "roster.csv").write_text(f"id,first_name,last_name\n{roster}")
    nbgrader(course, "db", "student", "import", "roster.csv")
    (course.root / "pairs.csv").write_text(f"group,student\nPair,{LEADS}\nPair,{PARTNER}\n")
    expected = {}
    for name in ORDER:
        absent = {PARTNER} if name == BREAKER else {STOPS} if name == ARENA else set()
        notebooks = {key: solved(name) for key in IDS if key not in absent}
        expected[name] = dict.fromkeys(notebooks, 100)
        if name == ARENA:
            notebooks[SLIPS], expected[name][SLIPS] = released(name), 0
        flags = ["--groups", "pairs.csv"] if name == BREAKER else []
        said = pegboard(course, "grade", name, canvas_zip(course, name, notebooks), *flags).stdout
        assert "110 (Student 110th)" in said
        assert "Marks that changed" not in said

    # A resubmission that is worse.
    worse = canvas_zip(course, SECOND, {RESUBMITS: solved(SECOND, score_guess="")}, 2000)
    change = "was 100, now 80, because of a new upload"
    assert f"{RESUBMITS}: {change}" in pegboard(course, "grade", SECOND, worse).stdout
    expected[SECOND][RESUBMITS] = 80

    # A change of points: 10 more for an exercise that one student has now left out.
    notebook = source(SECOND).read(course.source_path(SECOND)).notebook
    cell(notebook, "score_guess_hidden")["metadata"]["nbgrader"]["points"] += 10
    save(notebook, course.source_path(SECOND))
    said = pegboard(course, "report", SECOND).stderr
    assert said.count("was 100, now 110, because of new tests") == 29
    expected[SECOND][RESUBMITS] = round(100 * 80 / 110, 2)
    assert change in feedback(course, RESUBMITS, SECOND)

    # Two markers.
    pegboard(course, "marking", BREAKER, "--split", 2)
    sheets = sorted(course.root.glob("reports/marking/*.csv"))
    for sheet, points in zip(sheets, (5, 3), strict=True):
        students = mark_readability(sheet, points)
        assert len(students) in (14, 15)
        expected[BREAKER] |= dict.fromkeys(students, round(100 * (50 + points) / 55, 2))
    expected[BREAKER][PARTNER] = expected[BREAKER][LEADS]
    pegboard(course, "marking", BREAKER, "--load", *sheets)
    assert "Read." in feedback(course, PARTNER, BREAKER)

    # Two are late, and one of them has an extension.
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    for key in (EXTENDED, LATE):
        stamp = course.student_folder("submitted", key, CONSOLE) / "timestamp.txt"
        stamp.write_text("2026-03-02 12:00:00 UTC")
    with formgrader(course) as gradebook:
        gradebook.update_or_create_assignment(CONSOLE, duedate="2026-03-01 12:00:00 UTC")
    assert pegboard(course, "grade", CONSOLE).stdout.count("was 100, now 0") == 2
    with formgrader(course) as gradebook:
        gradebook.grant_extension(CONSOLE, EXTENDED, days=2)
    said = pegboard(course, "export", CONSOLE, "--to", "csv").stderr
    assert f"{EXTENDED}: was 0, now 100, because of a change of the due date, an extension" in said
    with (course.root / f"{CONSOLE}-csv.csv").open() as file:
        plain = {row["student"]: row["score"] for row in csv.DictReader(file)}
    assert plain == dict.fromkeys(IDS, "100") | {LATE: "0", "999": ""}

    expected[CONSOLE][LATE] = 0
    assert {name: to_canvas(course, name) for name in ORDER} == expected
    assert len(zipfile.ZipFile(course.root / f"{FIRST}-canvas-feedback.zip").namelist()) == 30

    pegboard(course, "report")
    page = (course.root / "reports/term-report.html").read_text("utf-8")
    named = {
        concern: re.findall(r"(\d+) \(Student", text_of(body))
        for concern, body in re.findall(r'(?s)<section id="(\w+)">(.*?)</section>', page)
    }
    assert len(named.pop("everyone")) == 31
    assert named == {"stopped": [STOPS], "slipping": [SLIPS], "low": [], "never": ["999"]}
    for target in re.findall('href="(.*?)"', page):
        assert (course.root / "reports" / target).is_file()
